// Who is playing: paper sold, and the guests on phones.

import { act, tell } from "./actions.js";
import { button, onPress, onSubmit, setEnabled, steadyRows } from "../shared/controls.js";
import { ask } from "../shared/dialog.js";
import { byId, counted, element, isolated, setText } from "../shared/dom.js";
import { setUpNetwork } from "../shared/network.js";
import { isShowing } from "./tabs.js";

const MOST_ROWS = 200;

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const restore = (link, guests) => act(link, { type: "restore", guests });

async function rename(link, { number, name }) {
  const chosen = await ask({
    heading: `Rename ${isolated(name)}`,
    field: { label: "New name", value: name },
    answers: ["Save the name"],
  });
  if (chosen) act(link, { type: "rename", guest: number, name: chosen.text });
}

function showCode({ name, code }) {
  ask({
    heading: `The code for ${isolated(name)} is ${code}`,
    detail:
      "They open the join page on the other phone and type this code. Their cards and marks move there, so tell nobody else.",
    cancel: "Close",
  });
}

async function remove(link, { number, name }) {
  const reply = await act(link, { type: "remove", guest: number }, { yes: "Remove the guest" });
  if (reply.ok) tell(`${isolated(name)} was removed.`, () => restore(link, [number]));
}

async function clearAbsent(link) {
  const { ok, guests } = await act(link, { type: "clear_absent" });
  if (ok) tell(`Cleared ${counted(guests.length, "guest")}.`, () => restore(link, guests));
}

// `actions` maps each button's text to what it does with the guest.
function guestRow(actions) {
  let guest;
  const name = element("bdi");
  const detail = element("span", "quiet");
  const buttons = Object.entries(actions).map(([text, action]) =>
    button(text, () => action(guest), "small"),
  );
  function update(latest) {
    guest = latest;
    setText(name, guest.name);
    if (guest.cards) {
      const cards = `${guest.cards.length > 1 ? "cards" : "card"} ${guest.cards.join(", ")}`;
      setText(detail, ` ${guest.online ? "" : "away, "}${cards}`);
    }
    for (const each of buttons)
      each.setAttribute("aria-label", `${each.textContent} ${guest.name}`);
  }
  const row = element("li", "row", element("span", "guest", name, detail), ...buttons);
  return { row, update };
}

// `unit` is "cards" or "books".
function setUpPaper(link, type, unit, box) {
  const done = type === "sell" ? "Sold" : "Took back";
  let sending = null;
  onSubmit(box.form, async () => {
    const numbers = box.value;
    if (numbers === sending) return;
    sending = numbers;
    const reply = await act(link, { type, [unit]: numbers });
    sending = null;
    if (!reply.ok) return;
    if (box.value === numbers) box.value = "";
    tell(`${done} ${unit} ${numbers}.`);
  });
}

function drawTotals({ desk }) {
  setText(byId("join-code"), desk.join_code);
  const sold = desk.sold ? `Sold: ${desk.sold} (${counted(desk.sold_count, "card")})` : "None sold";
  setText(byId("sold"), `${sold}. The deck has ${desk.deck_size}, with ${desk.in_play} in play.`);
}

function drawBooks({ desk: { books, programme } }) {
  // Where one card lasts all night, a book is only that card by another name.
  const isOneCard = ({ cards }) => cards === `1-${books.count}`;
  byId("books").hidden = !books || programme.games.every(isOneCard);
  if (books)
    setText(
      byId("books-sold"),
      `Books sold: ${books.sold || "none"}. The programme has ${books.count}.`,
    );
}

export function setUpDoor(link) {
  const drawNetwork = setUpNetwork(byId("network"), (wish) =>
    act(link, { type: "network", ...wish }),
  );
  const byNumber = ({ number }) => number;
  const drawPresent = steadyRows(byId("guests"), byNumber, () =>
    guestRow({
      Rename: (guest) => rename(link, guest),
      Move: showCode,
      Remove: (guest) => remove(link, guest),
    }),
  );
  const drawGone = steadyRows(byId("gone"), byNumber, () =>
    guestRow({ Restore: ({ number }) => restore(link, [number]) }),
  );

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
    drawPresent(shown);
    drawGone(gone);
    drawBooks(state);
    drawTotals(state);
    drawNetwork(state.desk.network);
  }

  byId("guest-search").oninput = () => {
    drawPresent([]);
    render(link.state);
  };
  onPress(byId("clear-absent"), () => clearAbsent(link));
  setUpPaper(link, "sell", "books", byId("sell-books"));
  setUpPaper(link, "take_back", "books", byId("take-back-books"));
  setUpPaper(link, "sell", "cards", byId("sell"));
  setUpPaper(link, "take_back", "cards", byId("take-back"));
  return render;
}
