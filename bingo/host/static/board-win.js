// A fresh win, which has the screen until the next call.

import { fitList, fitText } from "./board-fit.js";
import {
  callName,
  callToken,
  describeWin,
  hasPictures,
  latestCall,
  onCall,
  shortened,
  winnerName,
} from "./calls.js";
import { drawCard, unhyphenated } from "./card.js";
import { byId, counted, element, isolated } from "./dom.js";
import { drawPattern } from "./pattern.js";

const withReward = ({ title, reward }) => [title, reward].filter(Boolean).map(isolated).join(" · ");

function nameLine({ card, name }) {
  if (!name) return element("li", "", winnerName({ card }));
  return element("li", "", element("bdi", "", name), " ", element("small", "", `card ${card}`));
}

function drawFirst(first, hasRivals, turn) {
  const verb = first.count > 1 ? `${first.count} tied` : "Won";
  const standing = hasRivals ? `First: ${verb.toLowerCase()}` : verb;
  fitText(byId("won"), withReward(first));
  fitText(byId("standing"), `${standing}${onCall(first.call)}${first.late ? " (late claim)" : ""}`);
  fitList(byId("names"), first.winners, {
    line: nameLine,
    rest: (count) => `and ${counted(count, "other")}`,
    total: first.count,
    turn,
  });
}

function drawLater(later) {
  fitList(byId("later-claims"), later, {
    line(entry) {
      const { who } = describeWin(entry, 2);
      const how = `${entry.late ? "Late claim" : "Not first"},${onCall(entry.call)}: `;
      return element("li", "", how, element("strong", "", who));
    },
    rest: (count) => `and ${count} more`,
  });
}

// Where a card's words cannot be shown whole, its winning shape and words stand for it.
new MutationObserver(() => {
  const broken = byId("card").querySelector(
    '.worded [data-breaks="anywhere"], .worded [data-breaks="cut"]',
  );
  byId("proof").classList.toggle("sketched", broken !== null);
}).observe(byId("card"), { subtree: true, childList: true, attributeFilter: ["data-breaks"] });

function drawProof(night, card, turn) {
  fitText(byId("holder"), winnerName({ card: card.number, name: card.name }));
  drawCard(byId("card"), night, card);
  const shape = { title: `Card ${card.number}`, description: "its winning cells" };
  drawPattern(byId("shape"), night, { ...shape, shapes: [card.winning] });
  fitList(byId("winning-words"), card.winning.map((cell) => card.cells[cell]).filter(Boolean), {
    line: (word) => element("li", "", element("bdi", "", unhyphenated(word))),
    rest: (count) => `and ${count} more`,
    turn,
  });
}

function lastCall(night, game) {
  const { label, answer } = latestCall(game);
  if (hasPictures(night)) return callToken(label, night, "span");
  return answer ?? shortened(callName(label, night));
}

// The room needs the call that won, to see if it has tied, until the caller names another prize.
function drawAfter({ night, game, prizes }, prize) {
  const [what, text] =
    prizes.current === prize
      ? ["Last call: ", lastCall(night, game)]
      : ["Next: ", withReward(prizes.list[prizes.current])];
  fitText(byId("afterword"), what, element("strong", "", text));
}

// Each `turn` brings on the next of a tie's cards, and the next page of its names.
export function drawWin(state, turn) {
  const { night, wins } = state;
  const { prize } = wins.list[wins.latest];
  const places = wins.list.filter((entry) => entry.prize === prize);
  const [first, ...later] = places.sort((one, other) => one.place - other.place);
  byId("later").hidden = !later.length;
  drawFirst(first, later.length > 0, turn);
  drawLater(later.reverse());
  drawProof(night, wins.cards[turn % wins.cards.length], Math.floor(turn / wins.cards.length));
  drawAfter(state, prize);
}
