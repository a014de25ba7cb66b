// Step 4: starting the night, the way to its pages, and its report.

import { act, agrees, alone, request, turns } from "./app-server.js";
import { fillControls, go, known, place, redraw, tieControls, work } from "./app-work.js";
import { onPress } from "./controls.js";
import { ask } from "./dialog.js";
import { byId, counted, drawOnChange, element, setText } from "./dom.js";
import { download } from "./download.js";
import { setUpNetwork } from "./network.js";

const RESUME = "Resume it";

const section = byId("play");
const beginAsking = turns();

export async function watchHosting() {
  const isLatest = beginAsking();
  const { ok, hosting } = await request("status");
  if (!ok || !isLatest()) return;
  known.hosting = hosting;
  redraw();
}

export async function changeHosting(action, fields) {
  const reply = await act(action, fields);
  beginAsking();
  if (reply.ok) known.hosting = reply.hosting;
  redraw();
  return reply.ok;
}

const drawNetwork = setUpNetwork(byId("network"), (wish) => changeHosting("network", wish));

// After a flat battery, the obvious button must not lead to game 1 again.
async function whatToStart() {
  const { event, sold, phones, self_marked } = work;
  const afresh = { event, sold, books: work.saved.paper === "books", phones, self_marked };
  const { ok, nights } = await act("open", { event });
  if (!ok) return null;
  if (!nights[0]?.is_recent) return afresh;
  const chosen = await ask({
    heading: "Carry on with the last night?",
    detail: `These cards were played on ${nights[0].date}. A new night begins at game 1, and the last one keeps its report.`,
    answers: [RESUME, "Start a new night"],
  });
  return chosen && (chosen.answer === RESUME ? { event, night: nights[0].night } : afresh);
}

async function start() {
  const wish = await whatToStart();
  if (wish && (await changeHosting("start", wish))) byId("open-caller").focus();
}

async function end() {
  const { event, night } = known.hosting;
  const detail = "The caller’s page, the board and the phones stop. You can resume it from Home.";
  if (!(await agrees("End the night?", detail, "End it"))) return;
  if (await changeHosting("stop")) go("report", { event, night });
}

function draw() {
  const { hosting } = known;
  byId("before").hidden = Boolean(hosting) || !work.saved;
  byId("during").hidden = !hosting;
  const waiting = work.saved ? "Ready to play?" : "The night has ended";
  setText(byId("play-heading"), hosting ? `${hosting.title} is running` : waiting);
  if (!hosting) return;
  const { caller_url, board_url, notes, players, network } = hosting;
  byId("open-caller").href = caller_url;
  byId("open-board").href = board_url;
  drawOnChange(byId("night-notes"), notes, () => notes.map((note) => element("li", "", note)));
  setText(byId("players"), players ? `${counted(players, "guest")} joined.` : "");
  drawNetwork(network);
}

function show() {
  fillControls(section);
  byId("sold").hidden = byId("sold-hint").hidden = work.saved?.paper === "none" && !work.sold;
  setText(
    byId("sold-label"),
    `Which ${work.saved?.paper === "books" ? "books" : "paper cards"} were handed out?`,
  );
}

function onward() {
  return work.saved && !known.hosting && { label: "Start the night", action: start };
}

async function showReport() {
  const asked = place();
  setText(byId("report-text"), "");
  const { ok, text } = await act("report", asked);
  if (ok && place().night === asked.night) setText(byId("report-text"), text);
}

tieControls(section);
onPress(byId("end"), alone(end));
for (const button of document.querySelectorAll("[data-format]")) {
  onPress(button, async () => {
    const { ok, text, filename } = await act("report", {
      ...place(),
      format: button.dataset.format,
    });
    if (ok) download(new Blob([text]), filename);
  });
}

export const play = { show, draw, onward };
export const report = { show: showReport, onward: () => ({ label: "Finish", view: "home" }) };
