// The set-up page. Each view may have `show()` for arriving, `draw()` for news, `onDrop(files)`,
// and `onward()`, which says what the one obvious button does.

import { cards, haveCards } from "./app-cards.js";
import { onDropped } from "./app-files.js";
import { games, savePlan } from "./app-games.js";
import { home } from "./app-home.js";
import { play, report, watchHosting } from "./app-play.js";
import { print } from "./app-print.js";
import { act, agrees, alone, request, turns, warn } from "./app-server.js";
import { change, go, known, place, work } from "./app-work.js";
import { onPress } from "./controls.js";
import { byId, setText } from "./dom.js";

const WATCH_EVERY = 2000;
const VIEWS = { home, cards, games, print, play, report };
const STEPS = ["cards", "games", "print", "play"];

const stepButtons = [...document.querySelectorAll("[data-step]")];
const beginArriving = turns();
let showing = null;

function draw() {
  if (!showing) return;
  VIEWS[showing].draw?.();
  const isOtherNight = showing === "play" && known.hosting && known.hosting.event !== work.event;
  byId("steps").hidden = !STEPS.includes(showing) || isOtherNight;
  const onward = VIEWS[showing].onward?.();
  byId("onward").hidden = !onward;
  byId("skip").hidden = !onward?.canSkip;
  if (onward) setText(byId("next"), onward.label);
}

// History can lead to a step that the work has not reached.
async function reachable(view) {
  if (view === "games" && !(await haveCards())) return "cards";
  if (view === "print" && !work.saved) return "cards";
  if (view === "play" && !work.saved && !known.hosting) return "home";
  return view;
}

async function arrive() {
  const isLatest = beginArriving();
  warn("");
  const view = await reachable(place().view);
  if (!isLatest()) return;
  showing = view;
  if (view !== place().view) history.replaceState({ view }, "");
  if (STEPS.includes(view)) change({ step: view });
  for (const name of Object.keys(VIEWS)) byId(name).hidden = name !== view;
  byId("go-home").hidden = view === "home";
  for (const button of stepButtons) {
    button.setAttribute("aria-current", button.dataset.step === view && "step");
  }
  VIEWS[view].show();
  draw();
  byId(view).querySelector("h1").focus();
  window.scrollTo(0, 0);
}

// Does whatever the steps before `view` have left undone.
async function advance(view) {
  const [step, from] = [STEPS.indexOf(view), showing];
  if (step > 0 && !(await haveCards())) return;
  if (step > 1 && !(await savePlan())) return;
  if (showing === from) go(view); // Someone who pressed Back meanwhile stays where they went.
}

function pressOnward() {
  const { action, view } = VIEWS[showing].onward();
  return action ? action() : advance(view ?? STEPS[STEPS.indexOf(showing) + 1]);
}

async function quit() {
  const detail = "Your cards and nights are saved.";
  if (!known.hosting && !(await agrees("Quit bingo?", detail, "Quit bingo"))) return;
  await act("quit", {}, "Quit bingo");
}

async function watch() {
  await watchHosting();
  if (!known.library) {
    const library = await request("library");
    if (library.ok) {
      known.library = library;
      window.addEventListener("popstate", arrive);
      arrive();
    }
  }
  setTimeout(watch, WATCH_EVERY);
}

for (const button of stepButtons)
  onPress(
    button,
    alone(() => advance(button.dataset.step)),
  );
onPress(byId("next"), alone(pressOnward));
onPress(byId("skip"), () => go("play"));
onPress(byId("back"), () => go(STEPS[STEPS.indexOf(showing) - 1] ?? "home"));
onPress(byId("go-home"), () => go("home"));
onPress(byId("quit"), alone(quit));
onDropped((files) => VIEWS[showing]?.onDrop?.(files));
window.addEventListener("redraw", draw);
window.addEventListener("hashchange", () => location.reload());
watch();
