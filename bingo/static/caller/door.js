// Who is playing: paper sold, and the guests on phones.

import { act, tell } from "./actions.js";
import { button, onPress, onSubmit, setEnabled } from "../shared/controls.js";
import { ask } from "../shared/dialog.js";
import { byId, counted, drawRowsOnChange, element, isolated, setText } from "../shared/dom.js";
import { setUpNetwork } from "../shared/network.js";
import { isShowing } from "./tabs.js";

/** @import { Link } from "../shared/link.js" */

/** @typedef {View.NamedGuest & Partial<View.PresentGuest>} Guest */

const MOST_ROWS = 200;

/** @param {string} text */
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
/** @param {Link} link @param {number[]} guests */
const restore = (link, guests) => act(link, { type: "restore", guests });

/** @param {Link} link @param {Guest} guest */
async function rename(link, { number, name }) {
  const chosen = await ask({
    heading: `Rename ${isolated(name)}`,
    field: { label: "New name", value: name },
    answers: ["Save the name"],
  });
  if (chosen) act(link, { type: "rename", guest: number, name: chosen.text });
}

/** @param {Guest} guest */
function showCode({ name, code }) {
  ask({
    heading: `The code for ${isolated(name)} is ${code}`,
    detail:
      "They open the join page on the other phone and type this code. Their cards and marks move there, so tell nobody else.",
    cancel: "Close",
  });
}

/** @param {Link} link @param {Guest} guest */
async function remove(link, { number, name }) {
  const reply = await act(link, { type: "remove", guest: number }, { yes: "Remove the guest" });
  if (reply.ok) tell(`${isolated(name)} was removed.`, () => restore(link, [number]));
}

/** @param {Link} link */
async function clearAbsent(link) {
  /** @type {Reply<View.Cleared>} */
  const { ok, guests } = await act(link, { type: "clear_absent" });
  if (ok) tell(`Cleared ${counted(guests.length, "guest")}.`, () => restore(link, guests));
}

// An action is a button's text, its name for a screen reader, and what it does.
/** @param {...[string, (name: string) => string, (guest: Guest) => unknown]} actions */
function guestRow(...actions) {
  /** @type {Guest} */
  let guest;
  const name = element("bdi");
  const detail = element("span", "quiet");
  const buttons = actions.map(([text, , action]) => button(text, () => action(guest), "small"));
  /** @param {Guest} latest */
  function update(latest) {
    guest = latest;
    setText(name, guest.name);
    if (guest.cards) {
      const numbers = guest.cards.join(", ");
      const cards = guest.cards.length > 1 ? `cards ${numbers}` : `card ${numbers}`;
      setText(detail, guest.online ? ` ${cards}` : ` away, ${cards}`);
    }
    actions.forEach(([, spoken], at) => buttons[at].setAttribute("aria-label", spoken(guest.name)));
  }
  const row = element("li", "row", element("span", "guest", name, detail), ...buttons);
  return { row, update };
}

/**
 * @param {Link} link
 * @param {"sell" | "take_back"} type
 * @param {"cards" | "books"} unit
 * @param {HTMLInputElement} box
 * @param {(numbers: string) => string} done
 */
function setUpPaper(link, type, unit, box, done) {
  /** @type {string | null} */
  let sending = null;
  onSubmit(box.form, async () => {
    const numbers = box.value;
    if (numbers === sending) return;
    sending = numbers;
    const reply = await act(link, { type, [unit]: numbers });
    sending = null;
    if (!reply.ok) return;
    if (box.value === numbers) box.value = "";
    tell(done(numbers));
  });
}

/** @param {State} state */
function drawTotals({ desk }) {
  setText(byId("join-code"), desk.join_code);
  const sold = desk.sold ? `Sold: ${desk.sold} (${counted(desk.sold_count, "card")})` : "None sold";
  setText(byId("sold"), `${sold}. The deck has ${desk.deck_size}, with ${desk.in_play} in play.`);
}

/** @param {State} state */
function drawBooks({ desk: { books, programme } }) {
  // Where one card lasts all night, a book is only that card by another name.
  const isOneCard = (/** @type {View.PlannedGame} */ { cards }) => cards === `1-${books.count}`;
  byId("books").hidden = !books || programme.games.every(isOneCard);
  if (!books) return;
  const sold = books.sold ? `Books sold: ${books.sold}.` : "Books sold: none.";
  setText(byId("books-sold"), `${sold} The programme has ${books.count}.`);
}

/** @param {Link} link */
export function setUpDoor(link) {
  const drawNetwork = setUpNetwork(byId("network"), (wish) =>
    act(link, { type: "network", ...wish }),
  );
  /** @param {Guest} guest */
  const byNumber = ({ number }) => number;
  const presentRow = () =>
    guestRow(
      ["Rename", (name) => `Rename ${name}`, (guest) => rename(link, guest)],
      ["Move", (name) => `Move ${name}`, showCode],
      ["Remove", (name) => `Remove ${name}`, (guest) => remove(link, guest)],
    );
  const goneRow = () =>
    guestRow(["Restore", (name) => `Restore ${name}`, ({ number }) => restore(link, [number])]);

  /** @param {State} state */
  function render(state) {
    if (!isShowing("door")) return;
    const { present, gone } = state.guests;
    const sought = folded(byId("guest-search").value.trim());
    const found = present.filter(
      ({ name, cards }) => folded(name).includes(sought) || cards.includes(Number(sought)),
    );
    const away = present.filter(({ online }) => !online).length;
    const shown = found.slice(0, MOST_ROWS);
    const showing = shown.length < present.length ? ` Showing ${shown.length}.` : "";
    setText(byId("guest-count"), `${counted(present.length, "guest")}, ${away} away.${showing}`);
    setEnabled(byId("clear-absent"), away > 0);
    drawRowsOnChange(byId("guests"), shown, byNumber, presentRow);
    drawRowsOnChange(byId("gone"), gone, byNumber, goneRow);
    drawBooks(state);
    drawTotals(state);
    drawNetwork(state.desk.network);
  }

  byId("guest-search").oninput = () => {
    drawRowsOnChange(byId("guests"), [], byNumber, presentRow);
    render(link.state);
  };
  onPress(byId("clear-absent"), () => clearAbsent(link));
  setUpPaper(link, "sell", "books", byId("sell-books"), (books) => `Sold books ${books}.`);
  setUpPaper(
    link,
    "take_back",
    "books",
    byId("take-back-books"),
    (books) => `Took back books ${books}.`,
  );
  setUpPaper(link, "sell", "cards", byId("sell"), (cards) => `Sold cards ${cards}.`);
  setUpPaper(link, "take_back", "cards", byId("take-back"), (cards) => `Took back cards ${cards}.`);
  return render;
}
