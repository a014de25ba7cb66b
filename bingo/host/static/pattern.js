// The little card that shows what wins, cycling through the pattern's shapes.

import { byId, drawOnChange, element } from "./dom.js";

const SHAPE_EVERY = 1400;

let shown = null;
let turn = 0;

function drawShape() {
  const { size, pattern } = shown;
  const shape = pattern.shapes[turn % pattern.shapes.length];
  const target = byId("pattern");
  target.style.setProperty("--size", size);
  target.setAttribute("role", "img");
  target.setAttribute("aria-label", `Pattern ${pattern.name}: ${pattern.description}`);
  drawOnChange(target, [size, shape], () =>
    Array.from({ length: size * size }, (_, cell) =>
      element("span", shape.includes(cell) ? "needed" : ""),
    ),
  );
}

export function drawPattern({ night, round }) {
  if (shown?.pattern.name !== round.pattern.name) turn = 0;
  shown = { size: night.size, pattern: round.pattern };
  drawShape();
}

setInterval(() => {
  turn += 1;
  if (shown) drawShape();
}, SHAPE_EVERY);
