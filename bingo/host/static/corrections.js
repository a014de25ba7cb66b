// The game's calls in order, any of which can be changed, removed or given one before it.

import { act, tell } from "./actions.js";
import { callName, drawBallTable } from "./calls.js";
import { button, changeDetector, steadyRows } from "./controls.js";
import { ask } from "./dialog.js";
import { byId, element, isolated, setText } from "./dom.js";

const CHANGE = "Change it";
const INSERT = "Insert before it";
const REMOVE = "Remove it";

async function correct(link, place) {
  const { night, game } = link.state;
  const was = game.calls[place - 1];
  const name = isolated(callName(was, night));
  const chosen = await ask({
    heading: `Call ${place} was ${name}`,
    detail: "Type what it should have been, or a call that was missed just before it.",
    field: { label: night.pools ? "Ball" : "Word", value: "", list: "words" },
    answers: [CHANGE, INSERT, REMOVE],
  });
  if (!chosen) return;
  const { answer, text } = chosen;
  const change = { label: answer === REMOVE ? null : text, insert: answer === INSERT };
  const reply = await act(
    link,
    { type: "correct", game: game.number, place, was, ...change },
    { yes: "Correct the call", about: `Call ${place} was not corrected: ` },
  );
  if (!reply.ok) return;
  if (answer === REMOVE) return tell(`Call ${place}, ${name}, was removed.`);
  const now = isolated(callName(link.state.game.calls[place - 1], night));
  tell(`Call ${place} is now ${now}, ${answer === INSERT ? "before" : "not"} ${name}.`);
}

export function setUpCorrections(link) {
  const list = byId("calls");
  const hasChanged = changeDetector();
  const drawRows = steadyRows(
    list,
    ({ place }) => place,
    ({ place }) => {
      const label = element("bdi");
      const press = button(element("small", "", place), () => correct(link, place));
      press.append(label);
      function update({ text, name }) {
        setText(label, text);
        press.setAttribute("aria-label", `Call ${place}: ${name}`);
      }
      return { row: element("li", "", press), update };
    },
  );

  byId("by-number").onchange = ({ target }) => {
    list.hidden = byId("calls-hint").hidden = target.checked;
    byId("ball-table").hidden = !target.checked;
  };

  return ({ night, game }) => {
    if (!hasChanged([game.calls, night.letters])) return;
    list.classList.toggle("of-words", !night.pools);
    byId("by-number-label").hidden = !night.pools;
    if (night.pools) drawBallTable(byId("ball-table"), night, game.calls);
    drawRows(
      game.calls.map((label, index) => ({
        place: index + 1,
        text: String(label),
        name: callName(label, night),
      })),
    );
    if (!list.matches(":hover")) list.scrollTop = list.scrollHeight;
  };
}
