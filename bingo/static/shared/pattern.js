// The little card that shows what wins, taking the prize's shapes in turn.

import { drawOnChange, element } from "./dom.js";

/** @typedef {Pick<View.Prize, "title" | "description" | "shapes">} Pictured */
/** @typedef {Pick<View.CardFormat, "rows" | "columns">} Grid */

const SHAPE_EVERY = 1400;

/** @type {Map<HTMLElement, {format: Grid, prize: Pictured, turn: number}>} */
const shown = new Map();

/** @param {HTMLElement} target */
function drawShape(target) {
  const { format, prize, turn } = shown.get(target);
  const shape = prize.shapes[turn % prize.shapes.length];
  drawOnChange(target, [format.rows, format.columns, shape], () =>
    Array.from({ length: format.rows * format.columns }, (_, cell) =>
      element("span", shape.includes(cell) ? "needed" : ""),
    ),
  );
}

// Give `target` a width: its height follows from the grid.
/** @param {HTMLElement} target @param {Grid} format @param {Pictured} prize */
export function drawPattern(target, format, prize) {
  const before = shown.get(target);
  const isSame = before && before.prize.title === prize.title;
  shown.set(target, { format, prize, turn: isSame ? before.turn : 0 });
  target.classList.add("pattern");
  target.style.setProperty("--columns", `${format.columns}`);
  target.setAttribute("role", "img");
  target.setAttribute("aria-label", `${prize.title}: ${prize.description}`);
  drawShape(target);
}

setInterval(() => {
  for (const [target, showing] of shown) {
    showing.turn += 1;
    if (target.isConnected) drawShape(target);
    else shown.delete(target);
  }
}, SHAPE_EVERY);
