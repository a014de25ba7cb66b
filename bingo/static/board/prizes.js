// The prizes: those that come in turn, or a tile for each of those that go in any order.

import { fitList } from "./fit.js";
import { element, sentence } from "../shared/dom.js";
import { drawPattern } from "../shared/pattern.js";

// A ticket's picture is wide, and its prize's name says as much.
const MOST_TICKETS_PICTURED = 6;

/** @param {string} className @param {string} text */
export const paragraph = (className, text) => element("p", className, element("bdi", "", text));

/** @param {View.Prize} prize */
export const prizeLines = ({ title, reward, description }) => [
  paragraph("prize-title", title),
  paragraph("reward", reward),
  paragraph("description", sentence(description)),
];

/** @param {HTMLElement} target @param {View.Prize[]} prizes */
export const drawPrizes = (target, prizes) =>
  fitList(target, prizes, {
    line: (prize, index) => element("li", "", ...prizeLines(prize).slice(0, index ? 2 : 3)),
  });

// They are kept, so that a redraw does not send a pattern back to its first shape.
/** @type {HTMLElement[]} */
const pictures = [];

/** @param {View.Session} session @param {View.Prize} prize @param {number} index */
function tile(session, prize, index) {
  const [title, reward] = prizeLines(prize);
  if (prize.won_by)
    return element(
      "li",
      "gone",
      element("p", "prize-title", element("s", "", ...title.childNodes)),
      paragraph("won-by", sentence(prize.won_by)),
    );
  pictures[index] = pictures[index] ?? element("div");
  drawPattern(pictures[index], session, prize);
  return element("li", "", title, element("div", "offer", pictures[index], reward));
}

// A prize keeps its place when it is won. The style sheet says how many may stand in a row.
/** @param {HTMLElement} target @param {View.Session} session @param {View.Prize[]} prizes */
export function drawTiles(target, session, prizes) {
  const most = Number(getComputedStyle(target).getPropertyValue("--most-across"));
  const rows = Math.ceil(prizes.length / most);
  target.style.setProperty("--across", `${Math.ceil(prizes.length / rows)}`);
  target.classList.toggle("crowded", session.blanks && prizes.length > MOST_TICKETS_PICTURED);
  fitList(target, prizes, { line: (prize, index) => tile(session, prize, index) });
}
