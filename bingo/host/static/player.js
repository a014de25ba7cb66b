// The guest's page.

import { keepAwake } from "./awake.js";
import { describeWin, latestCall } from "./calls.js";
import {
  byId,
  drawOnChange,
  element,
  isolated,
  remember,
  remembered,
  sentence,
  setText,
} from "./dom.js";
import { Link } from "./link.js";
import { drawCallList, drawCalls, kindOfCalls } from "./player-calls.js";
import { drawDoor, openDoor } from "./player-door.js";
import { drawHand, showCard } from "./player-hand.js";
import { drawList } from "./player-list.js";
import { bestClaim, drawMessage, goalOf, standing, unreachableAdvice } from "./player-message.js";
import { Outbox } from "./player-outbox.js";

// A second press this soon, in milliseconds, is a bounce of the finger and not a change of mind.
const BOUNCE = 400;
const VIEW_BUTTONS = { list: "Read all", more: "More" };

function ownToken() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const fresh = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const token = remembered("bingo-token", fresh);
  remember("bingo-token", token);
  return token;
}

const link = new Link({ role: "player", token: ownToken() }, render, unreachableAdvice);
const outbox = new Outbox(link, settle);
let notice = null;
let lastPress = {};

// A notice answers the game as it stood, so it goes when any of this changes.
const moment = ({ game, prizes, wins, you, night }) =>
  JSON.stringify([
    game.number,
    game.count,
    game.calls,
    prizes,
    wins,
    you.claims,
    you.auto_mark,
    night.rules,
  ]);

function tell(message, momentOf = moment) {
  notice = { message, momentOf, moment: momentOf(link.state) };
}

const markKey = (card, cell) => `mark ${card.number} ${cell}`;

function withPendingMarks(card) {
  const cells = card.cells.map((_, cell) => cell);
  const asked = (cell) => outbox.find(markKey(card, cell));
  return {
    ...card,
    marks: cells.filter((cell) => asked(cell)?.on ?? card.marks.includes(cell)),
    pending: cells.filter(asked),
    isToClaim: link.state.you.to_claim.some((win) => win.card === card.number),
  };
}

function drawMore(state) {
  const { night, game, wins, you } = state;
  setText(byId("who"), `${isolated(you.name)} at ${isolated(night.title)}`);
  byId("auto-mark").checked = outbox.find("auto_mark")?.on ?? you.auto_mark;
  byId("take").hidden = !night.rules.door_open || you.cards.length >= night.rules.most_cards;
  byId("auto-mark-switch").hidden = !night.rules.auto_mark || night.rules.self_marked;
  byId("called").hidden = kindOfCalls(night) === "none";
  byId("dot-hint").hidden = you.cards.length === 1 || byId("called").hidden;
  setText(byId("goal"), goalOf(state));
  setText(byId("code"), you.code);
  drawCallList(byId("all-calls"), night, game.calls, game.answers);
  drawOnChange(byId("wins"), [wins.list, you.claims], () => {
    const lines = [
      ...wins.list.map((entry) => describeWin(entry)).map(({ who, how }) => [who, `${how}.`]),
      ...you.claims.map(({ card, headline, detail }) => [`Your card ${card}: ${headline}`, detail]),
    ].map(([lead, rest]) => element("li", "", element("strong", "", lead), " ", rest));
    return lines.length ? lines : [element("li", "", "Nothing yet.")];
  });
}

function render() {
  const { state } = link;
  const { night, game, you } = state;
  outbox.flush();
  if (notice && notice.moment !== notice.momentOf(state)) notice = null;
  const isPlaying = you.cards.length > 0;
  document.title = night.title;
  document.body.classList.toggle("playing", isPlaying);
  byId("play").hidden = !isPlaying;
  drawDoor(state, link.isLive);
  if (!isPlaying) {
    show("hand");
    return;
  }
  setText(byId("title"), night.title);
  drawCalls(state);
  const { label, answer } = latestCall(game);
  const hand = {
    night,
    name: you.name,
    cards: you.cards.map(withPendingMarks),
    call: night.has_clues ? answer : label,
    onPress: pressCell,
  };
  drawHand(hand);
  if (!byId("list").hidden) drawList(hand);
  drawMessage(link, Boolean(outbox.find("claim")), notice?.message);
  if (!byId("more").hidden) drawMore(state);
}

function ask(key, request) {
  notice = null;
  outbox.put(key, request);
  render();
}

function isBounce(key) {
  const now = performance.now();
  if (lastPress.key === key && now - lastPress.time < BOUNCE) return true;
  lastPress = { key, time: now };
  return false;
}

function pressCell(card, cell) {
  const { game, you } = link.state;
  const key = markKey(card, cell);
  if (isBounce(key)) return;
  if (card.winning.includes(cell)) {
    tell({ tone: "news", detail: "That square is part of your bingo, so it stays marked." });
  } else if (you.auto_mark) {
    tell({ tone: "news", detail: "The calls are marked for you. You can change that under More." });
  } else {
    const on = !card.marks.includes(cell);
    ask(key, { type: "mark", game: game.number, card: card.number, cell, on });
  }
  render();
}

function settle({ request, wasSent }, reply) {
  const { state } = link;
  if (!reply) {
    if (request.type !== "claim") return;
    const headline = `Your BINGO ${wasSent ? "may not have arrived" : "did not arrive"}`;
    const detail = `Game ${request.game} ended while you were cut off. Tell the caller.`;
    tell({ tone: "trouble", headline, detail }, ({ game }) => game.number);
    return;
  }
  if (!reply.ok) {
    tell({ tone: "refused", detail: `${sentence(reply.message)}.` });
  } else if (request.type === "claim" && state.you.claims.length) {
    const claim = bestClaim(state, state.you.claims[state.you.claims.length - 1].prize);
    tell(standing(claim));
    showCard(claim.card);
  }
  render();
}

// `view` is the id of what has the middle of the screen: "hand", "list" or "more".
function show(view) {
  byId("hand").hidden = view !== "hand";
  for (const [id, name] of Object.entries(VIEW_BUTTONS)) {
    byId(id).hidden = id !== view;
    byId(`show-${id}`).setAttribute("aria-expanded", id === view);
    setText(byId(`show-${id}`), id === view ? "Back" : name);
  }
}

for (const id of Object.keys(VIEW_BUTTONS)) {
  byId(`show-${id}`).onclick = () => {
    if (isBounce(id)) return;
    show(byId(id).hidden ? id : "hand");
    render();
  };
}

byId("claim").onclick = () => {
  show("hand");
  if (!outbox.find("claim")) ask("claim", { type: "claim", game: link.state.game.number });
  render();
};

byId("auto-mark").onchange = ({ target }) =>
  ask("auto_mark", { type: "auto_mark", on: target.checked });

byId("take").onclick = () => {
  if (!isBounce("take")) ask("take", { type: "take", count: link.state.you.cards.length + 1 });
};

openDoor(link);
keepAwake();
