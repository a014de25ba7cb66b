// Drawing a card: the player's own, with buttons, or one the caller is checking.

import { callName } from "./calls.js";
import { drawOnChange, element, fittedText } from "./dom.js";

// The width of a phone, in ems of the smallest text that is comfortable on it.
const CARD_EMS = 35;

function makeCell(label, index, size, onPress) {
  const text = fittedText("span", "", String(label ?? "FREE"), CARD_EMS / size);
  const cell = element(onPress ? "button" : "div", "cell", text);
  cell.classList.toggle("number", typeof label === "number");
  cell.classList.toggle("free", label === null);
  if (onPress) cell.onclick = () => onPress(index);
  else cell.setAttribute("role", "img");
  return cell;
}

function moveFocus(event, cells, size) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[event.key];
  if (!step) return;
  event.preventDefault();
  cells[cells.indexOf(event.target) + step]?.focus();
}

export function drawCard(target, night, { labels, marks, winning, onPress }) {
  target.classList.add("card");
  target.style.setProperty("--size", night.size);
  drawOnChange(target, [labels, night.letters], () => [
    ...[...night.letters].map((letter, column) =>
      element("div", `heading column-${column}`, letter),
    ),
    ...labels.map((label, index) => makeCell(label, index, night.size, onPress)),
  ]);
  const cells = [...target.querySelectorAll(".cell")];
  target.onkeydown = (event) => moveFocus(event, cells, night.size);
  cells.forEach((cell, index) => {
    const isMarked = labels[index] === null || marks.includes(index);
    const name = [labels[index] === null ? "Free" : callName(labels[index], night)];
    if (onPress) cell.setAttribute("aria-pressed", isMarked);
    else if (isMarked) name.push("marked");
    if (winning.includes(index)) name.push("winning");
    cell.setAttribute("aria-label", name.join(", "));
    cell.classList.toggle("marked", isMarked);
    cell.classList.toggle("winning", winning.includes(index));
  });
}
