// The first screen: something new, or cards and nights from before.

import { writtenDate } from "./dates.js";
import { takeDraft } from "./draft.js";
import { onChosen } from "./files.js";
import { changeHosting } from "./play.js";
import { warnings } from "./runs.js";
import { act, agrees, alone, shown, stated, tell, turns, upload } from "./server.js";
import { adopt, change, go, hasUnsavedWork, known, startAfresh, work } from "./work.js";
import { onPress, rowButton } from "../shared/controls.js";
import { ask } from "../shared/dialog.js";
import { byId, drawOnChange, element, hasChanged, isolated, setText } from "../shared/dom.js";
import { download } from "../shared/download.js";
import { tr, trCount } from "../shared/language.js";

/** @typedef {import("./work.js").Details} Details */

const beginListing = turns();

function mayDiscardWork() {
  const detail = work.event
    ? tr("You changed a bingo, and did not go on to save the changes.")
    : tr("You began some cards, and have not made them yet.");
  return !hasUnsavedWork() || agrees(tr("Discard your unfinished work?"), detail, tr("Discard it"));
}

// Resolves to whether that bingo is now the one in hand.
/** @param {string} event */
async function takeUp(event) {
  if (event === work.event) return true;
  const reply = await act("open", { event });
  if (!reply.ok || !(await mayDiscardWork())) return false;
  startAfresh();
  adopt(reply);
  return true;
}

/** @param {Details} what */
async function open({ event }) {
  if (await takeUp(event)) go("games");
}

/** @param {Details} what */
async function copy({ event }) {
  const [bingo, made] = await Promise.all([act("open", { event }), act("draft", { event })]);
  if (!bingo.ok || !made.ok || !(await mayDiscardWork())) return;
  startAfresh();
  takeDraft(made.draft);
  const games = bingo.games.map((game) => ({ ...game, cards: "" }));
  change({ guests: String(bingo.guests), paper: bingo.paper, games, areGamesEdited: true });
  go("cards");
}

// Its bingo comes too, for printing spares, unless that would cost unfinished work.
async function visitSession() {
  const hasCards = known.hosting && !known.hosting.is_just_calling;
  if (hasCards && !hasUnsavedWork()) await takeUp(known.hosting.event);
  go("play", { isVisit: true });
}

/** @param {Details} what */
async function resume({ event, night }) {
  if (await changeHosting("start", { event, night })) await visitSession();
}

async function justCall() {
  /** @type {Record<string, number>} */
  const games = {
    [tr("90 balls")]: 90,
    [tr("75 balls")]: 75,
    [tr("80 balls")]: 80,
    [tr("30 balls")]: 30,
  };
  const chosen = await ask({
    heading: tr("How many balls are your cards for?"),
    detail: tr(
      "Tickets of three rows use 90. Cards of 5 by 5 use 75, 4 by 4 use 80, and 3 by 3 use 30.",
    ),
    field: { label: tr("Title for the board, if you want one"), value: "" },
    answers: Object.keys(games),
  });
  if (
    chosen &&
    (await changeHosting("just_call", { balls: games[chosen.answer], title: chosen.text }))
  ) {
    await visitSession();
  }
}

/** @param {Details} what */
async function exportFile(what) {
  const { ok, file, filename } = await act("export", what);
  if (ok) download(file, filename);
}

/** @param {Details} what */
async function remove(what) {
  if (!(await act("delete", what, tr("Delete for good"))).ok) return;
  if (!what.night && what.event === work.event) {
    startAfresh();
    change({ isBegun: false });
  }
  await show();
  byId("new").focus();
}

const importFiles = alone(async (/** @type {File[]} */ files) => {
  const brought = [];
  for (const file of files) brought.push(...(shown(await upload("import", file)).brought ?? []));
  tell(brought.map(stated).join(" "));
  await show();
});

/** @typedef {[text: string, spoken: string, action: (what: Details) => unknown]} Offer */

/** @param {(Offer | false)[]} offers @param {Details} what */
function buttons(offers, what, className = "") {
  return offers.filter(Boolean).map((/** @type {Offer} */ [text, spoken, action]) => {
    const made = rowButton(
      text,
      spoken,
      alone(() => action(what)),
    );
    return Object.assign(made, { className });
  });
}

/** @param {View.ListedBingo} bingo @param {View.ListedNight} night @returns {(Offer | false)[]} */
function nightOffers({ title, can_open }, { date, status }) {
  if (status === "damaged") {
    return [[tr("Delete"), tr("Delete the damaged session of {title}", { title }), remove]];
  }
  const named = { title, date: writtenDate(date) };
  const isOver = status !== "running";
  return [
    isOver &&
      can_open && [tr("Resume"), tr("Resume the session of {title}, {date}", named), resume],
    [
      tr("Report"),
      tr("Report on the session of {title}, {date}", named),
      (what) => go("report", what),
    ],
    [tr("Export"), tr("Export the session of {title}, {date}", named), exportFile],
    isOver && [tr("Delete"), tr("Delete the session of {title}, {date}", named), remove],
  ];
}

/** @param {View.ListedNight} night */
function nightTitle({ date, status }) {
  if (status === "damaged") return tr("Session of an unknown date");
  const when = { date: writtenDate(date) };
  if (status === "running") return tr("Session of {date} (running)", when);
  if (status === "interrupted") return tr("Session of {date} (interrupted)", when);
  return tr("Session of {date}", when);
}

/** @param {View.ListedBingo} bingo @param {View.ListedNight} listed */
function nightRow(bingo, listed) {
  const { night, fault } = listed;
  return element(
    "div",
    "row night",
    element("div", "", element("p", "", nightTitle(listed)), ...warnings(fault ? [fault] : [])),
    ...buttons(nightOffers(bingo, listed), { event: bingo.event, night }, "small"),
  );
}

/** @param {View.ListedBingo} summary */
function eventItem(summary) {
  const { event, title, kind, cards, deck, date, faults, can_open, nights } = summary;
  const isDealt = !summary.is_just_calling;
  const about = [
    writtenDate(date),
    kind,
    isDealt && cards && trCount("{count:,} card", "{count:,} cards", cards),
    isDealt && deck && tr("deck {deck}", { deck }),
  ].filter(Boolean);
  /** @type {(Offer | false)[]} */
  const offers = [
    can_open && isDealt && [tr("Open"), tr("Open {title}", { title }), open],
    can_open && isDealt && [tr("Copy"), tr("Copy {title}", { title }), copy],
    can_open && [tr("Export"), tr("Export {title}", { title }), exportFile],
    [tr("Delete"), tr("Delete {title}", { title }), remove],
  ];
  const heading = element(
    "div",
    "",
    element("h3", "", element("bdi", "", title)),
    element("p", "quiet", about.join(" · ")),
    ...warnings(faults),
  );
  return element(
    "li",
    "panel",
    element("div", "row", heading, ...buttons(offers, { event })),
    ...nights.map((night) => nightRow(summary, night)),
  );
}

const interruptedNight = () =>
  known.library.events
    .flatMap(({ event, title, nights }) => nights.map((night) => ({ ...night, event, title })))
    .find(({ status }) => status === "interrupted");

function draw() {
  const { library, hosting } = known;
  if (hasChanged(home, hosting?.night ?? null)) show();
  const interrupted = !hosting && interruptedNight();
  byId("interrupted").hidden = !interrupted;
  if (interrupted) {
    const named = { title: isolated(interrupted.title), date: writtenDate(interrupted.date) };
    setText(byId("interrupted-title"), tr("{title} ({date}) was interrupted", named));
  }
  byId("carry-on").hidden = !work.isBegun;
  byId("running").hidden = !hosting;
  byId("just-call").hidden = byId("just-call-hint").hidden = Boolean(hosting);
  if (hosting)
    setText(byId("running-title"), tr("{title} is running", { title: isolated(hosting.title) }));
  setText(byId("folder"), tr("Kept on this computer, in {folder}", { folder: library.folder }));
  byId("no-events").hidden = library.events.length > 0;
  drawOnChange(byId("events"), library.events, () => library.events.map(eventItem));
}

async function show() {
  const isLatest = beginListing();
  const library = await act("library");
  if (!library.ok || !isLatest()) return;
  known.library = library;
  draw();
}

onChosen("import", importFiles);
onPress(byId("just-call"), alone(justCall));
onPress(byId("go-running"), alone(visitSession));
onPress(
  byId("resume-interrupted"),
  alone(() => resume(interruptedNight())),
);
onPress(byId("carry-on"), () => go(work.step));
onPress(
  byId("new"),
  alone(async () => {
    if (!(await mayDiscardWork())) return;
    startAfresh();
    go("cards");
  }),
);

export const home = { show, draw, onDrop: importFiles };
