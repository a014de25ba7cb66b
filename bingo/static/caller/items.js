// The wording that depends on what kind of thing the night's calls are.

import { hasPictures } from "../shared/calls.js";

const BALLS = {
  field: "Ball",
  typeEach: "Type each ball, then press Enter",
  typeOne: "Or type a ball to call",
  drawMyself: "I draw from my own cage",
};
const CLUES = {
  field: "Clue or answer",
  typeEach: "Type each clue or answer, then press Enter",
  typeOne: "Or type a clue or answer to call",
  drawMyself: "I draw the clues myself",
};
const PICTURES = {
  field: "Picture’s name",
  typeEach: "Type each picture’s name, then press Enter",
  typeOne: "Or type a picture’s name to call",
  drawMyself: "I draw the pictures myself",
};
const SONGS = {
  field: "Song",
  typeEach: "Type each song, then press Enter",
  typeOne: "Or type a song to call",
  drawMyself: "I pick the songs myself",
};
const WORDS = {
  field: "Word",
  typeEach: "Type each word, then press Enter",
  typeOne: "Or type a word to call",
  drawMyself: "I draw the words myself",
};

/** @param {View.Night} night */
export function promptsFor(night) {
  if (night.has_songs) return SONGS;
  return night.pools ? BALLS : night.has_clues ? CLUES : hasPictures(night) ? PICTURES : WORDS;
}
