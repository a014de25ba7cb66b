// Building pages. Text goes in only as text, never as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

// A live region is read out again whenever it is written, so only write changes.
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

const drawnFrom = new WeakMap();

// Redraws only when `data` has changed, which keeps focus and animations in place.
export function drawOnChange(target, data, children) {
  const description = JSON.stringify(data);
  if (drawnFrom.get(target) === description) return;
  drawnFrom.set(target, description);
  target.replaceChildren(...children());
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// Keeps a right-to-left name from reordering the words around it.
export const isolated = (text) => `\u2068${text}\u2069`;

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `bold 100px ${getComputedStyle(document.documentElement).fontFamily}`;
const ems = (text) => ruler.measureText(text).width / 100;

// A word wider than `widest` ems may be hyphenated, at the likely syllable nearest its middle.
function breakable(word, widest) {
  if (ems(word) <= widest || !/^\p{Script=Latin}+$/u.test(word)) return word;
  const starts = word.matchAll(/(?:sch[lmnrw]?|[cpst]h|[bcfgpt][lr]|[^aeiouyäöü])[aeiouyäöü]/g);
  const offCentre = (index) => Math.abs(index - word.length / 2);
  const at = [...starts].map((start) => start.index).sort((a, b) => offCentre(a) - offCentre(b))[0];
  return at ? `${word.slice(0, at)}\u00ad${word.slice(at)}` : word;
}

// Sets --ems to the width that `text` needs, in up to three lines, for style sheets to size it by.
export function fittedText(tag, className, text, widest = Infinity) {
  const shown = text.replace(/[^ -]+/g, (word) => breakable(word, widest));
  const pieces = shown.match(/[^ \u00ad-]+[\u00ad-]?|-/g);
  const widths = pieces.map((piece) => ems(piece.replace("\u00ad", "-")));
  const made = element(tag, className, shown);
  made.style.setProperty("--ems", Math.max(...widths, ems(text) / 2.4));
  made.dir = "auto";
  return made;
}

// Storage can be switched off, and the game must go on without it.
export function remembered(name, fallback) {
  try {
    return localStorage.getItem(name) ?? fallback;
  } catch {
    return fallback;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(name, value);
  } catch {
    // It then lasts only as long as the page.
  }
}
