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

export function setChildren(target, nodes) {
  target.textContent = "";
  target.append(...nodes);
}

const drawnFrom = new WeakMap();

// Redraws only when `data` has changed, which keeps focus and animations in place.
// Returns whether it did.
export function drawOnChange(target, data, children) {
  const description = JSON.stringify(data);
  if (drawnFrom.get(target) === description) return false;
  drawnFrom.set(target, description);
  setChildren(target, children());
  return true;
}

export const sentence = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

// Keeps a right-to-left name from reordering the words around it.
export const isolated = (text) => `\u2068${text}\u2069`;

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
