// Step 1's controls as the server takes them, and the other way round.

import { currentList, listOf } from "./list.js";
import { change, work } from "./work.js";

/** @returns {View.CardsDraft} */
export function draft() {
  const { kind, title, letters, free_centre, captions } = work;
  const common = { title, letters, free_centre };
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
  const { title, letters, free_centre, captions = false, size } = made;
  const look = { title, letters, free_centre, captions, size: made.balls ? "" : String(size) };
  change({ lists: {}, pictures: [], ...look, ...contents(made) });
}
