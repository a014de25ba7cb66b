// The first screen: something new, or cards and nights from before.

import { onChosen } from "./app-files.js";
import { changeHosting } from "./app-play.js";
import { act, agrees, alone, shown, turns, upload } from "./app-server.js";
import { adopt, change, go, known, startAfresh, work } from "./app-work.js";
import { button, onPress } from "./controls.js";
import { byId, drawOnChange, element, isolated, setText } from "./dom.js";
import { download } from "./download.js";

const beginListing = turns();

// A draft that holds nothing typed or dropped is not worth a question.
async function mayLeaveDraft() {
  const lists = Object.values(work.lists);
  const hasContent =
    work.pictures.length || work.areGamesEdited || lists.some(({ items }) => items.length);
  const detail = "The cards that you began, and have not made yet, will be lost.";
  return work.event || !hasContent || agrees("Leave what you began?", detail, "Leave it behind");
}

async function reopen({ event }) {
  const reply = await act("open", { event });
  if (!reply.ok || !(await mayLeaveDraft())) return;
  startAfresh();
  adopt(reply);
  go("games");
}

async function resume(night) {
  if (await changeHosting("start", night)) go("play");
}

async function exportFile(what) {
  const { ok, file, filename } = await act("export", what);
  if (ok) download(file, filename);
}

async function remove(what) {
  if (!(await act("delete", what, "Delete for good")).ok) return;
  if (!what.night && what.event === work.event) {
    startAfresh();
    change({ isBegun: false });
  }
  await show();
  byId("new").focus();
}

const importFiles = alone(async (files) => {
  for (const file of files) shown(await upload("import", file));
  await show();
});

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

function nightRow({ event, title }, { night, date }) {
  const isRunning = known.hosting?.event === event && known.hosting.night === night;
  const report = (what) => go("report", what);
  const actions = isRunning
    ? { Report: report, Export: exportFile }
    : { Resume: resume, Report: report, Export: exportFile, Delete: remove };
  return element(
    "div",
    "row night",
    element("span", "", `Night of ${date}${isRunning ? " (running)" : ""}`),
    ...buttons(actions, { event, night }, `the night of ${title}, ${date}`, "small"),
  );
}

function eventItem(summary) {
  const { event, title, kind, cards, deck, date, fault, nights } = summary;
  const about = fault ?? `${date} · ${kind} · ${cards} cards · deck ${deck}`;
  const actions = fault ? { Delete: remove } : { Open: reopen, Export: exportFile, Delete: remove };
  const heading = element(
    "div",
    "",
    element("h3", "", element("bdi", "", title)),
    element("p", fault ? "warning" : "quiet", about),
  );
  return element(
    "li",
    "panel",
    element("div", "row", heading, ...buttons(actions, { event }, title, "")),
    ...nights.map((night) => nightRow(summary, night)),
  );
}

function recentNight() {
  const recent = known.library.events.flatMap(({ event, title, nights }) =>
    nights.filter((night) => night.is_recent).map((night) => ({ ...night, event, title })),
  );
  return recent.sort((a, b) => b.date.localeCompare(a.date))[0];
}

function draw() {
  const { library, hosting } = known;
  const recent = !hosting && recentNight();
  byId("interrupted").hidden = !recent;
  if (recent)
    setText(
      byId("interrupted-title"),
      `${isolated(recent.title)} stopped at ${recent.date.slice(-5)}`,
    );
  byId("carry-on").hidden = !work.isBegun;
  byId("running").hidden = !hosting;
  setText(byId("running-title"), `${isolated(hosting?.title ?? "A night")} is running`);
  setText(byId("folder"), `Kept on this computer, in ${library.folder}`);
  const running = [hosting?.event, hosting?.night];
  drawOnChange(byId("events"), [library.events, running], () => library.events.map(eventItem));
}

async function show() {
  const isLatest = beginListing();
  const library = await act("library");
  if (!library.ok || !isLatest()) return;
  known.library = library;
  draw();
}

onChosen("import", importFiles);
onPress(byId("go-running"), () => go("play"));
onPress(
  byId("resume-recent"),
  alone(() => resume(recentNight())),
);
onPress(byId("carry-on"), () => go(work.step));
onPress(
  byId("new"),
  alone(async () => {
    if (!(await mayLeaveDraft())) return;
    startAfresh();
    go("cards");
  }),
);

export const home = { show, draw, onDrop: importFiles };
