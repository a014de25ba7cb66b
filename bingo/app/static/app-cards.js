// Step 1: what goes on the cards, with a preview.

import { currentList, setUpList } from "./app-list.js";
import { setUpPictures } from "./app-pictures.js";
import { request, shown, stated, turns, warn } from "./app-server.js";
import { change, fillControls, go, known, tieControls, work } from "./app-work.js";
import { drawCard } from "./card.js";
import { onPress } from "./controls.js";
import { byId, setText } from "./dom.js";

const TYPING_PAUSE = 150;

const section = byId("cards");
const beginPreview = turns();
const list = setUpList(changed);
const pictures = setUpPictures(changed);
let seed = 0;
let timer;

export function draft() {
  const { kind, title, letters, free_centre, captions } = work;
  const common = { title, letters, free_centre };
  if (kind === "numbers") return { ...common, balls: Number(work.balls) };
  const items = kind === "pictures" ? work.pictures : currentList().items;
  return { ...common, items, captions, size: Number(work.size) };
}

// The cards in hand, dealt or not, as `{ok, sample, patterns, ready}`.
async function look() {
  if (work.event) return known.cards ?? request("open", { event: work.event });
  if (draft().items?.length !== 0) return request("preview", { draft: draft(), seed });
  const things = work.kind === "pictures" ? "some pictures" : "your list";
  return { ok: false, message: `add ${things}, and a card will appear` };
}

// Resolves to whether there are cards to go on with, and otherwise says why not.
export async function haveCards() {
  await Promise.all([list.settled(), pictures.settled()]);
  const reply = shown(await look());
  if (reply.ok) known.cards = reply;
  return reply.ok;
}

async function preview() {
  const isLatest = beginPreview();
  const { ok, lost, message, sample, kind, cards, has_centre } = await look();
  if (!isLatest() || lost) return;
  setText(byId("sample-fault"), ok ? "" : stated(message));
  setText(byId("sample-title"), ok ? sample.night.title : "Preview");
  byId("sample").hidden = !ok;
  byId("another").hidden = !ok || Boolean(work.event);
  if (!ok) return;
  const { night, card } = sample;
  byId("free-centre").hidden = !has_centre;
  byId("sample").classList.toggle("ticket", night.blanks);
  section.querySelector("[name=letters]").placeholder = night.letters.join("") || "None";
  if (work.event) setText(byId("dealt-about"), `${kind}, ${cards} cards with the spares.`);
  // A card is drawn afresh only for other cells or another deck, and a draft changes in more ways.
  drawCard(byId("sample"), { ...night, deck: JSON.stringify(night) }, card);
}

function changed() {
  change();
  warn("");
  beginPreview();
  clearTimeout(timer);
  timer = setTimeout(preview, TYPING_PAUSE);
}

function show() {
  byId("dealt").hidden = !work.event;
  byId("draft").hidden = Boolean(work.event);
  for (const part of section.querySelectorAll("[data-kinds]")) {
    part.hidden = !part.dataset.kinds.includes(work.kind);
  }
  fillControls(section);
  if (!work.event) [list, pictures].forEach((part) => part.show());
  preview();
}

function onDrop(files) {
  if (work.event) return warn("These cards are made. Press Make different cards first.");
  const arePictures = files.some(({ type }) => type.startsWith("image/"));
  if (!arePictures && files.length > 1) return warn("Drop one list at a time, or some pictures.");
  change({ kind: arePictures ? "pictures" : work.kind === "clues" ? "clues" : "words" });
  show();
  if (arePictures) pictures.add(files);
  else list.readFile(files[0]);
}

tieControls(section, (name) => {
  if (name === "kind") show();
  changed();
});
onPress(byId("another"), () => {
  seed += 1;
  preview();
});
onPress(byId("deal-again"), () => {
  known.cards = null;
  const games = work.games.map((game) => ({ ...game, cards: "" }));
  change({ event: null, saved: null, games });
  go("cards");
});

export const cards = { show, onDrop, onward: () => ({ label: "Next: plan the games" }) };
