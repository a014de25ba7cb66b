// The wait while a tie is drawn for, which the board and the phones keep together.

// How long each name is up, in milliseconds. The host has already drawn.
const SUSPENSE = [350, 350, 350, 400, 450, 500, 600];

/** @type {View.Win} */
let lastSeen = null;
let nextLot = 0;
export let lot = SUSPENSE.length;

export const isDrawingLots = () => lot < SUSPENSE.length;

// Only a page that was showing the tie waits for its result.
/** @param {View.Wins} wins @param {() => void} redraw */
export function watchForDraw(wins, redraw) {
  const [before, first] = [lastSeen, wins.list[wins.latest]];
  lastSeen = first;
  if (first?.draw && before?.draw) return;
  clearTimeout(nextLot);
  /** @param {number} next */
  const show = (next) => {
    lot = next;
    if (isDrawingLots()) nextLot = setTimeout(() => (show(lot + 1), redraw()), SUSPENSE[lot]);
  };
  show(first?.draw && before?.count > 1 ? 0 : SUSPENSE.length);
}
