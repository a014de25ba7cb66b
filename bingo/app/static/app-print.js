// Step 3: the PDF, which is drawn while the page stays free.

import { act, request, shown, turns } from "./app-server.js";
import { change, fillControls, known, redraw, tieControls, work } from "./app-work.js";
import { onPress } from "./controls.js";
import { byId, element, setChildren, setText } from "./dom.js";
import { download } from "./download.js";

const POLL_EVERY = 200;

const section = byId("print");
const beginPrint = turns();

function job() {
  const { event, only, caller, instructions, name_line, sign } = work;
  const books = work.saved.paper === "books";
  const layout = books ? { collate: work.collate } : { per_page: Number(work.per_page) || null };
  return {
    event,
    books,
    only,
    caller,
    instructions,
    name_line,
    sign,
    paper: work.paper_size,
    ...layout,
  };
}

// `work.printing` is the print under way, and `work.printed` the last one that was downloaded.
const description = () => JSON.stringify([job(), work.saved]);
const isPrinted = () => work.printed?.description === description();

function draw() {
  const { printing, printed } = work;
  let status = "Press Download the PDF. Then open it, and print it at actual size.";
  if (isPrinted())
    status = `Done. Look for ${printed.filename} in your downloads, and print it at actual size.`;
  if (printing) status = "Drawing the cards…";
  setText(byId("print-status"), status);
  byId("printing").hidden = !printing;
  byId("print-again").hidden = Boolean(printing) || !isPrinted();
  const lines = printing?.summary ?? (isPrinted() ? printed.summary : []);
  setChildren(
    byId("print-summary"),
    lines.map((line) => element("li", "", line)),
  );
}

function settle(changes) {
  change({ printing: null, ...changes });
  if (work.saved) draw();
  redraw();
}

async function follow() {
  const isLatest = beginPrint();
  const { printing } = work;
  const isWanted = () => isLatest() && work.printing === printing;
  while (isWanted()) {
    let reply = await request("progress", printing);
    if (reply.is_finished) reply = await request("pdf", printing);
    if (!isWanted()) return;
    if (!shown(reply).ok) return settle();
    if (reply.file) {
      download(reply.file, reply.filename);
      return settle({ printed: { ...printing, filename: reply.filename } });
    }
    Object.assign(byId("progress"), { max: reply.total, value: reply.done });
    await new Promise((done) => setTimeout(done, POLL_EVERY));
  }
}

async function start() {
  const asked = { event: work.event, description: description() };
  const { ok, print, summary } = await act("print", job());
  if (!ok) return;
  byId("progress").value = 0;
  settle({ printing: { ...asked, print, summary } });
  follow();
}

function spares() {
  const { guests, paper, games } = work.saved;
  if (work.books <= Number(guests)) return "";
  const all = paper === "books" ? `Books 1-${work.books}` : `Cards ${games[0].cards}`;
  return `${all} can all be played, so print a few spares for latecomers.`;
}

function show() {
  const isBooks = work.saved.paper === "books";
  change({ paper_size: work.paper_size || known.library.paper });
  fillControls(section);
  setText(byId("only-label"), isBooks ? "Which books" : "Which cards");
  section.querySelector("[name=only]").placeholder = "All";
  setText(byId("spares"), spares());
  byId("per-page").hidden = isBooks;
  byId("collate").hidden = byId("book-print").hidden = !isBooks;
  draw();
  if (work.printing) follow();
}

function onward() {
  if (work.printing || isPrinted()) return { label: "Next: play" };
  return { label: "Download the PDF", action: start, canSkip: true };
}

tieControls(section, () => {
  draw();
  redraw();
});
onPress(byId("print-again"), start);
onPress(byId("cancel"), () => {
  settle();
  byId("next").focus();
  act("cancel");
});

export const print = { show, onward };
