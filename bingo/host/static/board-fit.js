// Making text fit its box, and never smaller than the back of a hall can read.
// The style sheet gives an element's largest size as its font size, and its least as --least.

import { element, setChildren } from "./dom.js";

// No screen holds more readable lines than this, so a longer list need not be laid out.
const MOST_LINES = 200;

const fits = (target) =>
  target.offsetHeight <= target.parentElement.clientHeight &&
  target.scrollWidth <= target.clientWidth;

// The greatest whole number from `low` to `high` that passes, or else `low`. It is tried last.
function greatest(low, high, passes) {
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (passes(middle)) low = middle;
    else high = middle - 1;
  }
  return { found: low, passed: passes(low) };
}

// Returns whether it fits. A word is broken only if it is too wide at the least size.
export function fit(target) {
  target.style.fontSize = "";
  const style = getComputedStyle(target);
  const largest = Math.floor(parseFloat(style.fontSize));
  const least = Math.ceil((parseFloat(style.getPropertyValue("--least")) * innerHeight) / 100);
  return [false, true].some((breaksWords) => {
    target.classList.toggle("breaks-words", breaksWords);
    return greatest(least, largest, (size) => {
      target.style.fontSize = `${size}px`;
      return fits(target);
    }).passed;
  });
}

export function fitText(target, ...children) {
  setChildren(target, children);
  return fit(target);
}

// Shows as many of `items` as fit, then `rest(how many are left out)` of `total`.
// If some are left out, each `turn` shows the next page of them.
export function fitList(target, items, { line, rest, total = items.length, turn = 0 }) {
  const lines = items.slice(0, MOST_LINES).map(line);
  const show = (start, count) => {
    const more = count < total ? [element("li", "rest", rest(total - count))] : [];
    setChildren(target, [...lines.slice(start, start + count), ...more]);
    return fits(target);
  };
  const showPage = (start) => greatest(1, lines.length - start, (n) => show(start, n)).found;

  show(0, lines.length);
  if (fit(target)) return;
  const starts = [];
  for (let start = 0; start < lines.length && starts.length <= turn; start += showPage(start)) {
    starts.push(start);
  }
  showPage(starts[turn % starts.length]);
}
