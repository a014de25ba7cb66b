// The time left of an interval. It goes by the host's clock, since this device's may be wrong.

import { setText } from "./dom.js";
import { tr } from "./language.js";

const TICK = 250;

/** @param {number} seconds */
export const minutesAndSeconds = (seconds) =>
  `${Math.floor(seconds / 60)}:${`${Math.floor(seconds % 60)}`.padStart(2, "0")}`;

// Keeps `target` up to date. Give the state to the function that it returns as soon as it arrives.
/** @param {HTMLElement} target */
export function countDownIn(target) {
  let [heard, ends, ticking] = [0, 0, 0];
  function tick() {
    const left = Math.ceil((ends - performance.now()) / 1000);
    target.classList.toggle("over", left <= 0);
    setText(target, left > 0 ? minutesAndSeconds(left) : tr("Starting soon"));
  }
  return (/** @type {State} */ { interval, clock }) => {
    target.hidden = !interval.until;
    if (target.hidden) return clearInterval(ticking);
    if (clock === heard) return;
    heard = clock;
    ends = performance.now() + (interval.until - clock) * 1000;
    clearInterval(ticking);
    ticking = setInterval(tick, TICK);
    tick();
  };
}
