// The game's calls in order, any of which can be changed, removed or given one before it.

import { act, tell } from "./actions.js";
import { canReveal, reveal, shownAnswer } from "./answers.js";
import { callName, drawBallTable, hasPictures } from "../shared/calls.js";
import { button, changeDetector, setEnabled, steadyRows } from "../shared/controls.js";
import { ask } from "../shared/dialog.js";
import { byId, element, isolated, sentence, setText } from "../shared/dom.js";
import { callNouns } from "./items.js";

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
    field: { label: sentence(callNouns(night).one), value: "", list: "words" },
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
  if (reply.swapped_with)
    return tell(`Call ${place} is now ${now}, and call ${reply.swapped_with} is ${name}.`);
  tell(`Call ${place} is now ${now}, ${answer === INSERT ? "before" : "not"} ${name}.`);
}

function callRow(link, place) {
  const { night } = link.state;
  const label = element("bdi");
  const picture = Object.assign(element("img"), { alt: "" });
  const answer = Object.assign(element("strong", "answer"), { dir: "auto" });
  const press = button(element("small", "", place), () => correct(link, place), "call");
  const revealer = button("Reveal", () => reveal(link, place), "small");
  const row = element("li", "", press);
  revealer.setAttribute("aria-label", `Reveal answer ${place}`);
  if (hasPictures(night)) press.append(picture);
  press.append(label);
  if (night.has_clues) {
    press.append(answer);
    row.append(revealer);
  }

  function update(call) {
    const name =
      callName(call.label, night) + (call.answer === null ? "" : `, answer ${call.answer}`);
    if (hasPictures(night)) picture.src = night.pictures[call.label];
    setText(label, String(call.label));
    setText(answer, call.answer ?? "");
    setEnabled(revealer, call.canReveal);
    press.setAttribute("aria-label", `Call ${place}: ${name}`);
  }
  return { row, update };
}

export function setUpCorrections(link) {
  const list = byId("calls");
  const hasChanged = changeDetector();
  const haveCallsChanged = changeDetector();
  const drawRows = steadyRows(
    list,
    ({ place }) => place,
    ({ place }) => callRow(link, place),
  );

  byId("by-number").onchange = ({ target }) => {
    list.hidden = byId("calls-hint").hidden = target.checked;
    byId("ball-table").hidden = !target.checked;
  };

  return (state) => {
    const { night, game } = state;
    const calls = game.calls.map((label, index) => ({
      place: index + 1,
      label,
      answer: shownAnswer(state, index + 1),
      canReveal: canReveal(state, index + 1),
    }));
    if (!hasChanged([calls, night.letters])) return;
    list.classList.toggle("of-words", !night.pools);
    list.classList.toggle("of-clues", night.has_clues);
    list.classList.toggle("of-pictures", hasPictures(night));
    byId("by-number-label").hidden = !night.pools;
    if (night.pools) drawBallTable(byId("ball-table"), night, game.calls);
    drawRows(calls);
    if (haveCallsChanged(game.calls) && !list.matches(":hover")) list.scrollTop = list.scrollHeight;
  };
}
