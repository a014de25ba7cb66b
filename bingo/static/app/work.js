// What has been entered so far, which outlasts a reload, and which view is showing.

import { remember, remembered } from "../shared/dom.js";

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
  saved: null, // the revision, guests, paper and games that any edits were made to
  isDraftEdited: false, // since the cards were made
  shape: null, // of the cards that the games were planned for
  step: "cards",
  printing: null,
  printed: null,
  only: "",
  isOnlyTyped: false,
  game: "",
  per_page: "",
  collate: "guest",
  paper_size: "",
  caller: "",
  instructions: "",
  name_line: false,
  sign: false,
  sold: "",
  isSoldTyped: false,
  phones: false,
  self_marked: false,
});

export const work = { ...blank(), ...JSON.parse(remembered(KEPT_AS, "{}")) };

// What the server last said: the library, the session that is running, the saved bingo, and the
// cards in hand, which are the bingo's or a preview of the draft.
export const known = { library: null, hosting: null, bingo: null, cards: null };

export function change(changes = {}) {
  remember(KEPT_AS, JSON.stringify(Object.assign(work, changes)));
}

// A tab that another has overtaken reloads instead, or it would keep its old work over the new.
export function onReturn(action) {
  let isOvertaken = false;
  window.addEventListener("storage", ({ key }) => (isOvertaken ||= key === KEPT_AS));
  window.addEventListener("focus", () => (isOvertaken ? location.reload() : action()));
}

export function startAfresh() {
  known.bingo = known.cards = null;
  change({ ...blank(), isBegun: true, paper_size: work.paper_size });
}

const planText = ({ guests, paper, games }) => JSON.stringify([guests, paper, games]);

export const isPlanEdited = () => planText(work) !== planText(work.saved ?? blank());

export const hasEdits = () => work.isDraftEdited || isPlanEdited();

export function hasUnsavedWork() {
  if (work.event) return hasEdits();
  const isFilled = ({ text, items }) => text || items.length;
  const { title, pictures, areGamesEdited, lists } = work;
  return Boolean(title || pictures.length || areGamesEdited) || Object.values(lists).some(isFilled);
}

// Works on this saved bingo from here on.
export function adopt(bingo) {
  const { event, revision, paper, games } = bingo;
  const plan = { guests: String(bingo.guests), paper, games };
  if (paper !== work.saved?.paper) change({ phones: paper === "none" });
  if (paper !== work.saved?.paper || event !== work.event) {
    change({ isOnlyTyped: false, isSoldTyped: false, game: "" });
  }
  known.bingo = bingo;
  if (!work.isDraftEdited) known.cards = bingo;
  change({
    ...plan,
    event,
    saved: { revision, ...plan },
    areGamesEdited: true,
    only: work.isOnlyTyped ? work.only : bingo.to_print,
    sold: work.isSoldTyped ? work.sold : bingo.handed_out,
  });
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
