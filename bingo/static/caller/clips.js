// Playing part of a song's file, and finding out whether the browser can.

import { BLOCKED } from "./speaker.js";
import { tr } from "../shared/language.js";

/** @import { Noise } from "./speaker.js" */

const FAILED = tr("This song could not be played. Its file is missing or damaged.");
const FADE_IN_SECONDS = 1;
const FADE_OUT_SECONDS = 2;
const STEP = 40;
const PATIENCE = 8000;

/** @param {HTMLAudioElement} audio */
function release(audio) {
  audio.onloadedmetadata = audio.oncanplay = audio.onended = audio.onerror = null;
  audio.removeAttribute("src");
  audio.load();
}

// A start that the song does not reach is ignored.
/** @param {number | null} start @param {number} duration */
export const startOf = (start, duration) =>
  start !== null && start < duration ? start : Number.isFinite(duration) ? duration / 3 : 0;

/** @param {View.Clip} clip @param {number} seconds @returns {Noise} */
export const playing = (clip, seconds) => (signal) =>
  new Promise((resolve) => {
    const audio = new Audio(clip.address);
    let [from, to, reached, movedAt] = [0, Infinity, 0, Date.now()];
    /** @param {string} fault */
    function end(fault) {
      clearInterval(fader);
      release(audio);
      resolve(fault);
    }
    function fade() {
      const now = audio.currentTime;
      if (now !== reached) [reached, movedAt] = [now, Date.now()];
      const level = Math.min(1, (now - from) / FADE_IN_SECONDS, (to - now) / FADE_OUT_SECONDS);
      audio.volume = Math.max(0, level);
      if (now >= to) end("");
      else if (Date.now() - movedAt > PATIENCE) end(FAILED);
    }
    const fader = setInterval(fade, STEP);
    audio.volume = 0;
    audio.onloadedmetadata = () => {
      audio.currentTime = from = startOf(clip.start, audio.duration);
      to = Math.min(from + seconds, audio.duration);
      audio.play().catch(({ name }) => end(name === "NotAllowedError" ? BLOCKED : FAILED));
    };
    audio.onended = signal.onabort = () => end("");
    audio.onerror = () => end(FAILED);
  });

// Resolves to the song's length in seconds, or to null if it cannot be played.
/** @param {string} address @returns {Promise<number | null>} */
export const lengthOf = (address) =>
  new Promise((resolve) => {
    const audio = Object.assign(new Audio(), { preload: "metadata", src: address });
    /** @param {number | null} length */
    function end(length) {
      release(audio);
      resolve(length);
    }
    audio.onloadedmetadata = () => end(audio.duration);
    audio.onerror = () => end(null);
  });
