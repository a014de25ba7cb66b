// Step 1's controls as the server takes them, and the other way round.

import { currentList, listOf } from "./list.js";
import { change, work } from "./work.js";

// What cards of every kind have, under the same names on the page and in a draft.
/** @param {Omit<View.CardsDraft, "balls" | "size">} from */
function commonTo({ title, letters, free_centre, colour, logo, free_text, free_picture, footer }) {
  return { title, letters, free_centre, colour, logo, free_text, free_picture, footer };
}

/** @returns {View.CardsDraft} */
export function draft() {
  const { kind, captions } = work;
  const common = commonTo(work);
  if (kind === "numbers") return { ...common, balls: Number(work.balls) };
  const items = kind === "pictures" ? work.pictures : currentList().items;
  return { ...common, items, captions, size: Number(work.size) };
}

/** @param {View.CardsDraft} made @returns {Partial<import("./work.js").Work>} */
function contents({ balls, items }) {
  if (balls) return { kind: "numbers", balls: String(balls) };
  if (items.some((item) => "picture" in item)) return { kind: "pictures", pictures: items };
  const kind = items.some(({ clue }) => clue) ? "clues" : "words";
  return { kind, lists: { [kind]: listOf(items) } };
}

/** @param {View.CardsDraft} made */
export function takeDraft(made) {
  const { captions = false, balls } = made;
  const size = balls ? "" : String(made.size);
  change({ lists: {}, pictures: [], captions, size, ...commonTo(made), ...contents(made) });
}
