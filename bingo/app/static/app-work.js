// What has been entered so far, which outlasts a reload, and which view is showing.

import { remember, remembered } from "./dom.js";

const KEPT_AS = "bingo-app-1";

// A control is tied to the member that has its name.
const blank = () => ({
  isBegun: false,
  kind: "numbers",
  balls: "75",
  title: "",
  size: "",
  letters: "",
  free_centre: true,
  captions: false,
  lists: {},
  pictures: [],
  guests: "30",
  paper: "cards",
  games: [],
  areGamesEdited: false,
  event: null,
  saved: null, // the guests, paper and games that the event has on disk
  books: 0, // how many guests its paper is numbered for, spares and all
  shape: null, // of the cards that the games were planned for
  step: "cards",
  printing: null,
  printed: null,
  only: "",
  per_page: "",
  collate: "guest",
  paper_size: "",
  caller: "",
  instructions: "",
  name_line: false,
  sign: false,
  sold: "",
  phones: false,
  self_marked: false,
});

export const work = { ...blank(), ...JSON.parse(remembered(KEPT_AS, "{}")) };

// What the server last said: the library, the night that is running, and the cards in hand.
export const known = { library: null, hosting: null, cards: null };

export function change(changes = {}) {
  remember(KEPT_AS, JSON.stringify(Object.assign(work, changes)));
}

// A tab that another has overtaken would save its old plan over the new one.
window.addEventListener("storage", ({ key }) => {
  if (key === KEPT_AS) window.onfocus = () => location.reload();
});

export function startAfresh() {
  known.cards = null;
  change({ ...blank(), isBegun: true, paper_size: work.paper_size });
}

// Works on a saved event from here on. `party` is what was asked for, if the server was just told.
export function adopt(event, party = event) {
  const saved = { guests: String(party.guests), paper: party.paper, games: event.games };
  const paperOf = (plan) => JSON.stringify([plan?.guests, plan?.paper, plan?.games[0].cards]);
  if (paperOf(saved) !== paperOf(work.saved)) {
    const all = saved.paper === "books" ? `1-${saved.guests}` : event.guests_cards;
    change({ only: all, sold: all, phones: saved.paper === "none" });
  }
  known.cards = event;
  change({ ...saved, saved, event: event.event, books: event.books, areGamesEdited: true });
}

export function fillControls(section) {
  for (const control of section.querySelectorAll("[name]")) {
    const value = work[control.name];
    if (control.type === "checkbox") control.checked = value;
    else if (control.type === "radio") {
      control.checked = control.value === value;
      control.parentNode.classList.toggle("chosen", control.checked);
    } else if (control.value !== value) control.value = value;
  }
}

export function tieControls(section, onChange = () => {}) {
  section.addEventListener("input", ({ target }) => {
    if (!target.name) return;
    change({ [target.name]: target.type === "checkbox" ? target.checked : target.value });
    fillControls(section);
    onChange(target.name);
  });
}

export const place = () => history.state ?? { view: "home" };

export const redraw = () => window.dispatchEvent(new Event("redraw"));

// The address never changes, since its fragment is the key.
export function go(view, details = {}) {
  history[view === place().view ? "replaceState" : "pushState"]({ view, ...details }, "");
  window.dispatchEvent(new PopStateEvent("popstate"));
}
