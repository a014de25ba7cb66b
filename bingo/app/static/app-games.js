// Step 2: guests, paper and the programme. Leaving it deals the cards.

import { draft } from "./app-cards.js";
import { onChosen } from "./app-files.js";
import { act, agrees, alone, request, shown, upload, warn } from "./app-server.js";
import { adopt, change, fillControls, known, tieControls, work } from "./app-work.js";
import { button, onPress } from "./controls.js";
import { byId, setChildren } from "./dom.js";
import { download } from "./download.js";
import { ProgrammeEditor } from "./programme.js";

const section = byId("games");
const source = () => (work.event ? { event: work.event } : { draft: draft() });
const party = (games) => ({ guests: Number(work.guests), paper: work.paper, games });

// Whether the cards that the saved games name no longer suit the party.
function isPaperOutdated() {
  if (!work.saved) return false;
  const { paper, games } = work.saved;
  const isResized = (game) =>
    game.cards && !games.some((was) => was.cards === game.cards && was.per_book === game.per_book);
  const isReplaced = work.games.every((game) => !game.cards) && paper !== "none";
  const isTooFew = Number(work.guests) > work.books;
  return isTooFew || paper !== work.paper || isReplaced || work.games.some(isResized);
}

const gamesToSend = () =>
  isPaperOutdated() ? work.games.map((game) => ({ ...game, cards: "" })) : work.games;

const editor = new ProgrammeEditor(byId("editor"), {
  estimate: () => request("estimate", { ...source(), ...party(gamesToSend()) }),
  onEdit() {
    if (editor.isEdited) change({ games: editor.games, areGamesEdited: true });
  },
});

// Games planned for other cards may name patterns that these lack.
function fitGames() {
  const names = known.cards.patterns.map(({ name }) => name);
  const fits = ({ prizes }) => prizes.every(({ pattern }) => names.includes(pattern));
  const shape = JSON.stringify([names, known.cards.sample.night.strip]);
  const isNew = !work.event && shape !== work.shape;
  if (isNew && !(work.areGamesEdited && work.games.every(fits))) {
    if (work.areGamesEdited) warn("Your games did not suit these cards, so they start afresh.");
    change({ games: known.cards.ready[0].games, areGamesEdited: false });
  }
  change({ shape });
}

async function useReady({ paper, games }) {
  const detail = "The games and prizes that are here will be lost.";
  const isOwn = editor.isEdited || !isReady(work.games);
  if (isOwn && !(await agrees("Replace your games?", detail, "Replace them"))) return;
  change({ games, areGamesEdited: true, paper: work.paper === "none" ? "none" : paper });
  show();
}

const isReady = (games) =>
  known.cards.ready.some((ready) => JSON.stringify(ready.games) === JSON.stringify(games));

function show() {
  fitGames();
  fillControls(section);
  byId("editor").dataset.paper = work.paper;
  byId("programme-files").hidden = !work.event;
  section.querySelector("[name=guests]").max = known.library.limits.guests;
  const offer = (ready) => button(ready.name, () => useReady(ready));
  const focused = [...byId("ready").children].indexOf(document.activeElement);
  setChildren(byId("ready"), known.cards.ready.map(offer));
  byId("ready").children[focused]?.focus();
  editor.load(work.games, known.cards.patterns);
}

// Resolves to whether the plan is on disk as it is on the page.
export async function savePlan() {
  fitGames();
  const { guests, paper, games, saved } = work;
  if (JSON.stringify(saved) === JSON.stringify({ guests, paper, games })) return true;
  if (isPaperOutdated() && saved.paper !== "none") {
    const detail = "This hands the cards out differently, so print any paper again.";
    if (!(await agrees("Change the paper?", detail, "Change it"))) return false;
  }
  const reply = await act(work.event ? "plan" : "create", { ...source(), ...party(gamesToSend()) });
  if (reply.ok) adopt(reply, { guests, paper });
  return reply.ok;
}

const importProgramme = alone(async ([file]) => {
  const detail = `The games in ${file.name} take the place of these. Any paper may need printing again.`;
  if (!(await agrees("Replace your games?", detail, "Replace them"))) return;
  const reply = shown(await upload("import", file, { event: work.event }));
  if (!reply.ok) return;
  adopt(reply);
  show();
});

tieControls(section, () => {
  byId("editor").dataset.paper = work.paper;
  editor.refresh();
});
onChosen("programme-file", importProgramme);
onPress(
  byId("export-programme"),
  alone(async () => {
    if (!(await savePlan())) return;
    show();
    const reply = await act("export", { event: work.event, file: "programme" });
    if (reply.ok) download(reply.file, reply.filename);
  }),
);

export const games = {
  show,
  draw: () => (byId("already-running").hidden = !work.event || known.hosting?.event !== work.event),
  onward: () => ({
    label: work.event ? "Next" : "Make the cards",
    view: work.paper === "none" ? "play" : "print",
  }),
};
