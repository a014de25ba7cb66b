// The top of the phone: the current call, the ones before it, and what is being played for.

import {
  answeredToken,
  callToken,
  hasPictures,
  HIDDEN,
  hiddenPrompt,
  latestCall,
  lookOf,
  spokenCall,
} from "../shared/calls.js";
import { countDownIn } from "../shared/countdown.js";
import { byId, drawOnChange, element, setText } from "../shared/dom.js";
import { fitTexts } from "../shared/fit.js";
import { tr } from "../shared/language.js";
import { drawPattern } from "../shared/pattern.js";

const EARLIER_CALLS = { balls: 4, pictures: 4, words: 2, clues: 0, none: 0 };
const [SMALLEST, LARGEST] = [11, 44];
// A call of more characters than this takes the room of the earlier ones.
const LONG_CALL = 40;
const LONG_PRIZE = 14;
const LARGEST_MESSAGE = 24;

/** @param {Label} label */
const isLong = (label) => typeof label === "string" && label.length > LONG_CALL;
const fit = () => fitTexts([...byId("current").querySelectorAll(".fitted")], SMALLEST, LARGEST);
const fitMessage = () => fitTexts([...byId("break-message").children], SMALLEST, LARGEST_MESSAGE);
const countDown = countDownIn(byId("countdown"));

/** @param {View.Night} night */
export function kindOfCalls(night) {
  if (night.rules.hide_calls || !night.has_calls) return "none";
  if (night.pools) return "balls";
  if (night.has_clues) return "clues";
  return hasPictures(night) ? "pictures" : "words";
}

/**
 * @param {Element} target
 * @param {View.Night} night
 * @param {Label[]} calls
 * @param {Label[]} answers
 */
export function drawCallList(target, night, calls, answers = []) {
  drawOnChange(target, [calls, answers, lookOf(night)], () =>
    calls.map((label, index) => answeredToken(label, answers[index], night, "li")),
  );
}

/** @param {ReturnType<typeof latestCall>} call @param {State} state */
function currentCall({ label, answer }, { night, game: { song, count } }) {
  if (label === undefined) return element("div", "ready", tr("Ready"));
  if (label === HIDDEN && !night.pools) {
    const prompt = [
      hiddenPrompt(night),
      " ",
      element("span", "byline", tr("Call {number}", { number: count })),
    ];
    return element("div", "called-word unrevealed", element("span", "fitted", ...prompt));
  }
  if (night.pools || hasPictures(night)) return callToken(label, night, "div");
  const text = element("span", "fitted", song?.title ?? label);
  text.dir = "auto";
  if (song?.artist) text.append(" ", element("bdi", "byline", song.artist));
  // If the two must be cut short, it is the end of a long clue that goes and never its answer.
  if (answer && isLong(label)) text.prepend(element("bdi", "answer", answer), " ");
  else if (answer) text.append(" ", element("bdi", "answer below", answer));
  return element("div", "called-word", text);
}

/** @param {State} state */
export function drawInterval(state) {
  const { message = "", next = "" } = state.interval;
  byId("interval").hidden = !next;
  countDown(state);
  const text = element("p", "fitted", element("bdi", "", message), element("small", "", next));
  if (drawOnChange(byId("break-message"), [message, next], () => [text])) fitMessage();
}

/** @param {State} state */
export function drawCalls(state) {
  const { night, game, prizes, interval } = state;
  const current = latestCall(game);
  const kind = kindOfCalls(night);
  const prize = prizes.list[prizes.current];
  byId("play").dataset.calls = interval.next ? "interval" : kind;
  byId("play").classList.toggle("songs", night.has_songs);
  byId("now").classList.toggle("words", kind === "words");
  byId("now").classList.toggle(
    "long",
    kind === "words" && (night.has_songs || isLong(current.label)),
  );
  const look = [current, game.count, game.song, lookOf(night)];
  if (drawOnChange(byId("current"), look, () => [currentCall(current, state)])) fit();
  setText(byId("spoken"), spokenCall(game, night));
  drawOnChange(byId("progress"), [game.name, game.count], () => {
    const name = element("bdi", "", game.name);
    if (!game.count) return [name];
    return [name, " ", element("span", "", tr("Call {number}", { number: game.count }))];
  });
  const earlier = game.calls.slice(0, -1).reverse();
  drawCallList(byId("recent"), night, earlier.slice(0, EARLIER_CALLS[kind]));
  drawPattern(byId("pattern"), night, prize);
  byId("pattern").style.setProperty("--wideness", night.columns / night.rows);
  byId("pattern").classList.toggle("wide", night.columns > night.rows);
  byId("now").classList.toggle("long-prize", prize.title.length > LONG_PRIZE);
  setText(byId("prize"), prize.title);
}

// The pattern has the height that its name leaves.
new ResizeObserver(([{ contentRect }]) =>
  requestAnimationFrame(() =>
    byId("pattern").style.setProperty("--name", `${contentRect.height}px`),
  ),
).observe(byId("prize"));
new ResizeObserver(fit).observe(byId("current"));
new ResizeObserver(fitMessage).observe(byId("break-message"));
