// What kind of thing the night's calls are.

import { hasPictures } from "../shared/calls.js";

export function callNouns(night) {
  if (night.pools) return { one: "ball", many: "balls" };
  if (night.has_clues) return { one: "clue or answer", many: "clues" };
  if (hasPictures(night)) return { one: "picture’s name", many: "pictures" };
  return { one: "word", many: "words" };
}
