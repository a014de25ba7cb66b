// The one message under the card. It is fitted to its box, so nothing moves under a finger.

import { describeWin } from "./calls.js";
import { byId, drawOnChange, element, sentence } from "./dom.js";
import { fitTexts } from "./fit.js";

const SMALLEST = 11;
const LARGEST = 19;
const BEST_FIRST = ["good", "waiting", "late", "withdrawn"];

export const unreachableAdvice = ({ you }) =>
  "The host cannot be reached. Check the Wi-Fi, or ask the caller for the new address." +
  (you?.code ? ` There, the code ${you.code} gets your cards back.` : "");

export function goalOf({ night, prizes }) {
  const { description, reward } = prizes.list[prizes.current];
  const goal = night.rules.self_marked
    ? `Mark what you see or hear. Press BINGO when you have ${description}.`
    : `Mark ${description}, then press BINGO.`;
  return reward ? `${goal} Prize: ${reward}` : goal;
}

// The guest's best claim for a prize, or else for the first one that has a claim, of `prizes`.
export function bestClaim({ you }, ...prizes) {
  const rank = (claim) => BEST_FIRST.indexOf(claim.status);
  return prizes.flatMap((prize) =>
    you.claims
      .filter((claim) => claim.prize === prize)
      .sort((a, b) => rank(a) - rank(b) || a.place - b.place),
  )[0];
}

export const standing = ({ status, place, headline, detail }) => ({
  tone: status === "good" && place === 1 ? "won" : "news",
  headline,
  detail,
});

function trouble(link, isClaiming) {
  if (link.hasEnded()) return { tone: "calm", detail: link.trouble };
  if (!isClaiming) {
    const detail = link.isStranded ? link.trouble : `${link.trouble} You can go on marking.`;
    return { tone: "trouble", detail };
  }
  return {
    tone: "trouble",
    headline: "No connection: shout BINGO!",
    detail: link.isStranded ? link.trouble : "Your claim has not arrived. It will be sent again.",
  };
}

function news(state) {
  const { night, prizes, wins, you } = state;
  if (you.to_claim.length) {
    const [{ card, title }] = you.to_claim;
    return {
      tone: "news",
      headline: "Press BINGO!",
      detail: `Card ${card} is complete: ${title}.`,
    };
  }
  const prize = wins.fresh ? wins.list[wins.latest].prize : prizes.current;
  const claim = bestClaim(state, prize, prizes.current);
  if (claim) return standing(claim);
  const first = wins.list.find((entry) => entry.prize === prize && entry.place === 1);
  if (first) {
    const { who, how } = describeWin(first);
    return {
      tone: "news",
      headline: wins.fresh ? "We have a winner" : "",
      detail: `${who} ${how}.`,
    };
  }
  if (wins.waiting) {
    const judge = night.rules.self_marked ? "organiser" : "caller";
    return { tone: "news", detail: `The ${judge} is checking a claim.` };
  }
  return { tone: "calm", headline: sentence(state.game.nickname), detail: goalOf(state) };
}

function choose(link, isClaiming, notice) {
  if (!link.isLive) return trouble(link, isClaiming);
  if (isClaiming) return { tone: "news", headline: "Sending your BINGO…", detail: "" };
  return notice ?? news(link.state);
}

// Only a message that would otherwise be cut short takes room from the cards.
function fit() {
  const box = byId("message");
  const text = box.firstElementChild;
  if (!text) return;
  box.style.minHeight = "";
  fitTexts([text], SMALLEST, LARGEST);
  if (text.dataset.breaks !== "cut") return;
  text.dataset.breaks = "anywhere";
  box.style.minHeight = `${text.offsetHeight + box.offsetHeight - box.clientHeight + 1}px`;
}

export function drawMessage(link, isClaiming, notice) {
  const { tone, headline, detail } = choose(link, isClaiming, notice);
  byId("message").className = tone;
  const hasChanged = drawOnChange(byId("message"), [headline, detail], () => [
    element("p", "fitted", headline ? element("strong", "", headline) : "", " ", detail),
  ]);
  if (hasChanged) fit();
}

new ResizeObserver(() => requestAnimationFrame(fit)).observe(byId("message"));
