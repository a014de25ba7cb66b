// A fresh win, which has the screen until the next call.

import { fitList, fitText, fitWinners } from "./fit.js";
import {
  callName,
  callToken,
  hasPictures,
  latestCall,
  shortened,
  winLine,
  winnerName,
} from "../shared/calls.js";
import { drawCard, unhyphenated } from "../shared/card.js";
import { byId, element, isolated } from "../shared/dom.js";
import { isDrawingLots, lot } from "../shared/lots.js";
import { drawPattern } from "../shared/pattern.js";

/** @param {Pick<View.Win, "game" | "title" | "reward">} prize */
const prizeName = ({ game, title, reward }) =>
  [game, title, reward].filter(Boolean).map(isolated).join(" · ");

/** @param {View.Winner} winner */
function nameLine({ card, name }) {
  if (!name || card === null) return element("li", "", winnerName({ card, name }));
  return element("li", "", element("bdi", "", name), " ", element("small", "", `card ${card}`));
}

/** @param {View.Win} first @param {boolean} hasRivals */
function standing({ count, call, draw }, hasRivals) {
  if (draw) return call ? `Won the draw, after a tie on call ${call}` : "Won the draw";
  if (!call) return count > 1 ? `${count} tied` : "Won";
  if (!hasRivals) return count > 1 ? `${count} tied on call ${call}` : `Won on call ${call}`;
  return count > 1 ? `First: ${count} tied on call ${call}` : `First: won on call ${call}`;
}

/** @param {View.Win} first @param {boolean} hasRivals */
function drawFirst(first, hasRivals) {
  const result = standing(first, hasRivals);
  fitText(byId("won"), prizeName(first));
  fitText(byId("standing"), first.late ? `${result} (late claim)` : result);
  fitList(byId("names"), first.winners, { line: nameLine, total: first.count });
}

/** @param {View.Win} first @param {View.Win[]} later */
function drawLot(first, later) {
  const tied = [...later.filter(({ draw }) => draw), first].flatMap(({ winners }) => winners);
  fitText(byId("won"), prizeName(first));
  fitText(byId("standing"), "Drawing for the prize…");
  const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
  fitText(byId("names"), isStill ? "" : nameLine(tied[lot % tied.length]));
}

/** @param {View.Win[]} later */
function drawLater(later) {
  fitWinners(byId("later-claims"), later, ({ late, call, draw }, who) => {
    if (draw) return winLine({ who, sentence: `Also in the draw: ${who}` });
    const timed = late
      ? `Late claim, on call ${call}: ${who}`
      : `Not first, on call ${call}: ${who}`;
    return winLine({ who, sentence: call ? timed : `Not first: ${who}` });
  });
}

// Where a card's words cannot be shown whole, its winning shape and words stand for it.
new MutationObserver(() => {
  const broken = byId("card").querySelector(
    '.worded:not(.free) [data-breaks="anywhere"], .worded:not(.free) [data-breaks="cut"]',
  );
  byId("proof").classList.toggle("sketched", broken !== null);
}).observe(byId("card"), { subtree: true, childList: true, attributeFilter: ["data-breaks"] });

/** @param {View.Night} night @param {View.ClaimedCard} card */
function drawProof(night, card) {
  fitText(byId("holder"), winnerName({ card: card.number, name: card.name }));
  drawCard(byId("card"), night, card);
  const shape = { title: `Card ${card.number}`, description: "its winning cells" };
  drawPattern(byId("shape"), night, { ...shape, shapes: [card.winning] });
  fitList(byId("winning-words"), card.winning.map((cell) => card.cells[cell]).filter(Boolean), {
    line: (word) => element("li", "", element("bdi", "", unhyphenated(word))),
    key: card.number,
  });
}

/** @param {View.Night} night @param {View.Game} game */
function lastCall(night, game) {
  const { label, answer } = latestCall(game);
  if (hasPictures(night)) return callToken(label, night, "span");
  return answer ?? shortened(callName(label, night));
}

// The room needs the call that won, to see if it has tied, until the caller names another prize.
/** @param {State} state @param {View.Win} first */
function drawAfter({ night, game, prizes }, first) {
  const next = { ...prizes.list[prizes.current], game: first.game && game.name };
  const [what, text] =
    prizes.current === first.prize
      ? ["Last call: ", lastCall(night, game)]
      : ["Next: ", prizeName(next)];
  fitText(byId("afterword"), what, element("strong", "", text));
}

// Each `turn` brings on the next of a tie's cards.
/** @param {State} state @param {number} turn */
export function drawWin(state, turn) {
  const { night, wins } = state;
  const first = wins.list[wins.latest];
  const card = isDrawingLots() ? null : wins.cards[turn % wins.cards.length];
  const later = wins.list.filter(
    (win) => win !== first && win.prize === first.prize && win.title === first.title,
  );
  byId("later").hidden = !later.length || isDrawingLots();
  byId("proof").hidden = !card;
  byId("win").classList.toggle("without-card", !card);
  drawAfter(state, first);
  if (isDrawingLots()) return drawLot(first, later);
  drawFirst(first, later.length > 0);
  drawLater(later.sort((one, other) => other.place - one.place));
  if (card) drawProof(night, card);
}
