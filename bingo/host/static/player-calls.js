// The top of the phone: the current call, the ones before it, and what is being played for.

import { callName, callToken } from "./calls.js";
import { byId, drawOnChange, element, setText } from "./dom.js";
import { fitTexts } from "./fit.js";
import { drawPattern } from "./pattern.js";

const EARLIER_CALLS = 4;
const WORD_SIZES = [12, 34];

const fit = () => fitTexts([...byId("current").querySelectorAll(".fitted")], ...WORD_SIZES);

export function drawCallList(target, night, calls) {
  drawOnChange(target, [calls, night.letters], () =>
    calls.map((label) => callToken(label, night, "li")),
  );
}

function currentCall(label, night) {
  if (label === undefined) return element("div", "ready", "Ready");
  if (night.pools) return callToken(label, night, "div");
  const word = element("span", "fitted", label);
  word.dir = "auto";
  return element("div", "called-word", word);
}

export function drawCalls({ night, game, prizes }) {
  const [current, ...earlier] = [...game.calls].reverse();
  const prize = prizes.list[prizes.current];
  byId("now").classList.toggle("words", !night.pools);
  const look = [current, night.letters];
  if (drawOnChange(byId("current"), look, () => [currentCall(current, night)])) fit();
  setText(byId("spoken"), current === undefined ? game.name : callName(current, night));
  drawOnChange(byId("progress"), [game.name, game.calls.length], () => [
    element("bdi", "", game.name),
    element("span", "", game.calls.length ? `, call ${game.calls.length}` : ""),
  ]);
  drawCallList(byId("recent"), night, earlier.slice(0, night.pools ? EARLIER_CALLS : 2));
  drawPattern(byId("pattern"), night, prize);
  byId("pattern").classList.toggle("wide", night.columns > night.rows);
  setText(byId("prize"), prize.title);
}

new ResizeObserver(fit).observe(byId("current"));
