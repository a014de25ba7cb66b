// What is being played for: one prize if they go in turn, and any number if they go in any order.

import { isolated } from "./dom.js";
import { tr } from "./language.js";

/** @param {View.Prizes} prizes */
export const openPrizes = ({ open, list }) => open.map((index) => list[index]);

// In turn, the caller may yet go on to another prize, or back to one.
/** @param {View.Prizes} prizes */
export const haveAllGone = ({ any_order, all_won }) => any_order && all_won;

/** @param {{title: string}[]} prizes */
export const titlesOf = (prizes) => prizes.map(({ title }) => isolated(title)).join(", ");

/** @param {View.Prizes} prizes */
export const whatIsLeft = (prizes) =>
  haveAllGone(prizes)
    ? tr("All the prizes have gone.")
    : tr("Still to play for: {prizes}.", { prizes: titlesOf(openPrizes(prizes)) });

// The latest win, and the others that are news with it, in the order of their prizes.
/** @param {View.Wins} wins */
export const freshWins = ({ list, latest, also_fresh }) =>
  list.filter((_, index) => index === latest || also_fresh.includes(index));

// With no full stop. Whoever has won several prizes alone is named once.
/** @param {View.Wins} wins */
export function freshSentence(wins) {
  const fresh = freshWins(wins);
  const sentences = fresh.map((win) => {
    const theirs = fresh.filter(
      ({ who, count, draw, game }) => who === win.who && count === 1 && !draw && !game,
    );
    return theirs.length > 1 && theirs.includes(win)
      ? tr("{who} won {prizes}", { who: win.who, prizes: titlesOf(theirs) })
      : win.sentence;
  });
  return [...new Set(sentences)].join(". ");
}
