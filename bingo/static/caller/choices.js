// Choices about sound. They are the browser's own, since its voices and speakers are.

import { element, remember, remembered } from "../shared/dom.js";

/** @param {string} text @param {string} name */
export function rememberedSwitch(text, name) {
  const box = Object.assign(element("input"), { type: "checkbox" });
  box.checked = remembered(name, "") === "on";
  box.addEventListener("change", () => remember(name, box.checked ? "on" : ""));
  return { box, label: element("label", "switch", box, text) };
}

/** @param {string} name @param {[string, number][]} options @param {number} usual */
export function rememberedSelect(name, options, usual) {
  const select = element("select");
  select.append(...options.map(([text, value]) => new Option(text, `${value}`)));
  select.value = remembered(name, "");
  select.value ||= `${usual}`;
  select.addEventListener("change", () => remember(name, select.value));
  return select;
}

/** @param {string} text @param {HTMLElement} control */
export const field = (text, control) => element("label", "field", text, control);
