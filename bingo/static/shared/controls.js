// Buttons and lists that stay safe under a double click, a held key and a changing page.

import { element } from "./dom.js";

// Unlike `disabled`, this leaves the button its focus, and the page its keys.
/** @param {Element} button @param {boolean} isEnabled */
export function setEnabled(button, isEnabled) {
  button.setAttribute("aria-disabled", String(!isEnabled));
}

/** @param {Element} button */
const isEnabled = (button) => button.getAttribute("aria-disabled") !== "true";

// A double click may begin on a question's button, and end on whatever the question covered.
/** @type {Node} */
let firstClicked = null;
document.addEventListener(
  "click",
  (event) => event.detail === 1 && (firstClicked = /** @type {Node} */ (event.target)),
  true,
);

// The second half of a double click is dropped, unless `everyClick` is set.
/** @param {HTMLElement} button @param {() => unknown} action */
export function onPress(button, action, { everyClick = false } = {}) {
  button.addEventListener("click", (event) => {
    event.preventDefault();
    const counts = event.detail < 2 || (everyClick && button.contains(firstClicked));
    if (counts && isEnabled(button)) action();
  });
}

/** @param {string | Node} text @param {() => unknown} action */
export function button(text, action, className = "") {
  const made = element("button", className, text);
  made.type = "button";
  onPress(made, action);
  return made;
}

/** @param {HTMLElement} form @param {() => unknown} action */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

// A held key presses once.
document.addEventListener("keydown", (event) => {
  const presses =
    event.key === "Enter" || (event.key === " " && event.target instanceof HTMLButtonElement);
  if (event.repeat && presses) event.preventDefault();
});

// Returns a function that draws items as rows of `list`. A row keeps its element and its place
// while its item lasts, and new rows go at the end. `makeRow(item)` gives `{row, update(item)}`.
export function steadyRows(list, keyOf, makeRow) {
  const rows = new Map();
  return (items) => {
    const wanted = new Map(items.map((item) => [keyOf(item), item]));
    for (const [key, { row }] of rows) {
      if (wanted.has(key)) continue;
      row.remove();
      rows.delete(key);
    }
    for (const [key, item] of wanted) {
      if (!rows.has(key)) {
        rows.set(key, makeRow(item));
        list.append(rows.get(key).row);
      }
      rows.get(key).update(item);
    }
  };
}

// Returns a function that says whether its argument differs from the one before.
export function changeDetector() {
  let before;
  return (data) => {
    const now = JSON.stringify(data);
    const hasChanged = now !== before;
    before = now;
    return hasChanged;
  };
}
