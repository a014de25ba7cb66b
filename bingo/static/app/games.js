// Step 2: guests, paper and the programme. Leaving it deals the cards.

import { onChosen } from "./files.js";
import { cardsInHand, fitGames, mindingPaper, party, savePlan } from "./plan.js";
import { act, agrees, alone, request, upload } from "./server.js";
import { adopt, change, fillControls, known, tieControls, work } from "./work.js";
import { button, onPress } from "../shared/controls.js";
import { byId, setChildren } from "../shared/dom.js";
import { download } from "../shared/download.js";
import { ProgrammeEditor } from "../shared/programme.js";

const section = byId("games");

const editor = new ProgrammeEditor(byId("editor"), {
  estimate: () => request("estimate", { ...cardsInHand(), ...party() }),
  onEdit() {
    if (editor.isEdited) change({ games: editor.games, areGamesEdited: true });
  },
});

async function useReady({ games }) {
  const detail = "The games and prizes that are here will be lost.";
  const isOwn = editor.isEdited || !isReady(work.games);
  if (isOwn && !(await agrees("Replace your games?", detail, "Replace them"))) return;
  change({ games, areGamesEdited: true });
  show();
}

const withoutCards = (games) => JSON.stringify(games.map((game) => ({ ...game, cards: "" })));

const isReady = (games) =>
  known.cards.ready.some((ready) => withoutCards(ready.games) === withoutCards(games));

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

const importProgramme = alone(async ([file]) => {
  const detail = `The games in ${file.name} take the place of these.`;
  if (!(await agrees("Replace your games?", detail, "Replace them"))) return;
  const { event } = work;
  const reply = await mindingPaper((answer) => upload("import", file, { event, ...answer }));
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
