// The first screen: something new, or cards and nights from before.

import { takeDraft } from "./draft.js";
import { onChosen } from "./files.js";
import { changeHosting } from "./play.js";
import { warnings } from "./runs.js";
import { act, agrees, alone, shown, stated, tell, turns, upload } from "./server.js";
import { adopt, change, go, hasUnsavedWork, known, startAfresh, work } from "./work.js";
import { button, onPress } from "../shared/controls.js";
import { ask } from "../shared/dialog.js";
import { byId, drawOnChange, element, hasChanged, isolated, setText } from "../shared/dom.js";
import { download } from "../shared/download.js";

/** @typedef {import("./work.js").Details} Details */

const beginListing = turns();

function mayDiscardWork() {
  const detail = work.event
    ? "You changed a bingo, and did not go on to save the changes."
    : "You began some cards, and have not made them yet.";
  return !hasUnsavedWork() || agrees("Discard your unfinished work?", detail, "Discard it");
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
  const games = { "90 balls": 90, "75 balls": 75, "80 balls": 80, "30 balls": 30 };
  const chosen = await ask({
    heading: "How many balls are your cards for?",
    detail:
      "Tickets of three rows use 90. Cards of 5 by 5 use 75, 4 by 4 use 80, and 3 by 3 use 30.",
    answers: Object.keys(games),
  });
  if (chosen && (await changeHosting("just_call", { balls: games[chosen.answer] }))) {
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
  if (!(await act("delete", what, "Delete for good")).ok) return;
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

/**
 * @param {Record<string, (what: Details) => unknown>} actions
 * @param {Details} what @param {string} name @param {string} className
 */
function buttons(actions, what, name, className) {
  return Object.entries(actions).map(([text, action]) => {
    const made = button(
      text,
      alone(() => action(what)),
      className,
    );
    made.setAttribute("aria-label", `${text} ${name}`);
    return made;
  });
}

/** @param {View.ListedNight["status"]} status @param {boolean} canOpen */
function nightActions(status, canOpen) {
  const reading = {
    Report: (/** @type {Details} */ what) => go("report", what),
    Export: exportFile,
  };
  if (status === "damaged") return { Delete: remove };
  if (status === "running") return reading;
  return { ...(canOpen && { Resume: resume }), ...reading, Delete: remove };
}

/** @param {View.ListedNight} night */
function nightTitle({ date, status }) {
  if (status === "damaged") return "Session of an unknown date";
  if (status === "running") return `Session of ${date} (running)`;
  return status === "interrupted" ? `Session of ${date} (interrupted)` : `Session of ${date}`;
}

/** @param {View.ListedBingo} bingo @param {View.ListedNight} listed */
function nightRow({ event, title, can_open }, listed) {
  const { night, date, status, fault } = listed;
  const about = element("p", "", nightTitle(listed));
  const name = fault ? `the damaged session of ${title}` : `the session of ${title}, ${date}`;
  return element(
    "div",
    "row night",
    element("div", "", about, ...warnings(fault ? [fault] : [])),
    ...buttons(nightActions(status, can_open), { event, night }, name, "small"),
  );
}

/** @param {View.ListedBingo} summary */
function eventItem(summary) {
  const { event, title, kind, cards, deck, date, faults, can_open, nights } = summary;
  const isDealt = !summary.is_just_calling;
  const dealt = isDealt ? [cards && `${cards} cards`, deck && `deck ${deck}`] : [];
  const about = [date, kind, ...dealt].filter(Boolean);
  const actions = {
    ...(can_open && isDealt && { Open: open, Copy: copy }),
    ...(can_open && { Export: exportFile }),
    Delete: remove,
  };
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
    element("div", "row", heading, ...buttons(actions, { event }, title, "")),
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
    const { title, date } = interrupted;
    setText(byId("interrupted-title"), `${isolated(title)} (${date}) was interrupted`);
  }
  byId("carry-on").hidden = !work.isBegun;
  byId("running").hidden = !hosting;
  byId("just-call").hidden = byId("just-call-hint").hidden = Boolean(hosting);
  if (hosting) setText(byId("running-title"), `${isolated(hosting.title)} is running`);
  setText(byId("folder"), `Kept on this computer, in ${library.folder}`);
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
