import { callName, drawCallList, drawLatest, drawWins, winOf } from "./calls.js";
import { drawCard } from "./card.js";
import { byId, isolated, remember, remembered, sentence, setText } from "./dom.js";
import { Link } from "./link.js";
import { drawPattern } from "./pattern.js";

function ownToken() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const fresh = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  const token = remembered("bingo-token", fresh);
  remember("bingo-token", token);
  return token;
}

const link = new Link({ role: "player", token: ownToken() }, render);
let noticedAt = null;

function marksOf({ you, round }) {
  if (!you.auto_mark) return you.marks;
  return you.cells.flatMap((label, cell) => (round.calls.includes(label) ? [cell] : []));
}

function render(state) {
  const { night, round, you } = state;
  const hasCard = you.card !== null;
  drawLatest(state, night.word_count ? 2 : 3);
  byId("join").hidden = hasCard;
  byId("removed").hidden = !you.removed;
  byId("play").hidden = byId("more").hidden = byId("spoken").hidden = !hasCard;
  setText(byId("who"), hasCard ? `${isolated(you.name)}, card ${you.card}` : "");
  if (!hasCard) return;

  const moment = `${round.step} ${round.wins.length}`;
  if (noticedAt !== moment) setText(byId("notice"), "");
  noticedAt = moment;
  const win = winOf(round, you.card);
  drawCard(byId("card"), night, {
    labels: you.cells,
    marks: [...marksOf(state), ...(win?.cells ?? [])],
    winning: win?.cells ?? [],
    onPress: toggleMark,
  });
  drawPattern(state);
  drawWins(round, win ? "You won!" : "BINGO!");
  drawCallList(byId("all-calls"), round.calls, night);
  setText(byId("pattern-name"), sentence(round.pattern.name));
  setText(byId("goal"), `To win, mark ${round.pattern.description} and press BINGO.`);
  byId("auto-mark").checked = you.auto_mark;
}

function toggleMark(cell) {
  const { you, round } = link.state;
  if (you.cells[cell] === null) return;
  if (you.auto_mark) {
    setText(byId("notice"), "Your card is being marked for you.");
  } else {
    link.act({ type: "mark", round: round.number, cell, on: !you.marks.includes(cell) });
  }
}

byId("join").onsubmit = async (event) => {
  event.preventDefault();
  const reply = await link.act({ type: "join", name: byId("name").value });
  if (reply.ok) byId("title").focus();
};

byId("auto-mark").onchange = (event) => link.act({ type: "auto_mark", on: event.target.checked });

byId("claim").onclick = async () => {
  const reply = await link.act({ type: "claim" });
  const { night, round, you } = link.state;
  if (reply.ok || reply.stale) return;
  const mistakes = marksOf(link.state)
    .map((cell) => you.cells[cell])
    .filter((label) => label !== null && !round.calls.includes(label))
    .map((label) => callName(label, night));
  if (mistakes.length) byId("notice").append(` Marked but not called: ${mistakes.join(", ")}.`);
};
