// A deck's look: its colour, its logo and its sponsors' line.

import { element } from "./dom.js";

const SHADES = ["fill", "on_fill", "tint", "ink"];

// Within a `.coloured` element, styles can use --look-fill, --look-on_fill and so on.
/** @param {HTMLElement} target @param {View.LookView} look */
export function applyPalette(target, { palette }) {
  target.classList.toggle("coloured", "fill" in palette);
  for (const shade of SHADES) target.style.setProperty(`--look-${shade}`, palette[shade] ?? "");
}

/** @param {string} src */
export const decoration = (src) =>
  Object.assign(element("img"), { alt: "", src, draggable: false });
