// Drawing calls and wins, as all three pages do.

import { byId, counted, drawOnChange, element, fittedText, isolated, setText } from "./dom.js";

const BALLS_PER_COLUMN = 15;
const MOST_NAMES = 8;

const columnOf = (ball) => Math.floor((ball - 1) / BALLS_PER_COLUMN);

export const callName = (label, night) =>
  typeof label === "string" ? label : `${[...night.letters][columnOf(label)]} ${label}`;

function token(label, night, tag) {
  if (typeof label === "string") return fittedText(tag, "word", label);
  const letter = element("span", "letter", [...night.letters][columnOf(label)]);
  const number = element("span", "number", label);
  return element(tag, `ball column-${columnOf(label)}`, letter, " ", number);
}

export function drawCallList(target, labels, night) {
  drawOnChange(target, [labels, night], () => labels.map((label) => token(label, night, "li")));
}

// The title, the progress, the current call, and the `earlier` ones before it.
export function drawLatest({ night, round }, earlier) {
  const latestFirst = [...round.calls].reverse();
  const current = latestFirst[0];
  setText(byId("title"), night.title);
  const progress = current ? `call ${round.calls.length}` : "no calls yet";
  setText(byId("progress"), `Round ${round.number}, ${progress}`);
  drawOnChange(byId("current"), [current, night], () => [
    current ? token(current, night, "div") : element("div", "waiting", "Ready"),
  ]);
  setText(byId("spoken"), current ? callName(current, night) : `Round ${round.number}`);
  drawCallList(byId("recent"), latestFirst.slice(1, 1 + earlier), night);
}

// Every ball with the called ones lit, or the words called so far.
export function drawCalled(target, { night, round }) {
  drawOnChange(target, [round.calls, night], () => {
    if (!night.word_count) return [ballTable(round.calls, night)];
    const words = [...round.calls].reverse().map((word) => token(word, night, "li"));
    const list = element("ol", "calls", ...words);
    list.style.setProperty("--crowding", Math.sqrt(round.calls.join("    ").length + 1));
    return [list];
  });
}

function ballTable(calls, night) {
  const rows = [...night.letters].map((letter, column) => {
    const heading = element("th", "", letter);
    heading.scope = "row";
    const cells = Array.from({ length: BALLS_PER_COLUMN }, (_, index) => {
      const ball = column * BALLS_PER_COLUMN + index + 1;
      if (!calls.includes(ball)) return element("td", "", ball);
      const className = ball === calls[calls.length - 1] ? "lit latest" : "lit";
      return element("td", className, ball, element("span", "unseen", " called"));
    });
    return element("tr", `column-${column}`, heading, ...cells);
  });
  return element("table", "balls", element("tbody", "", ...rows));
}

// This card's announced win of the pattern now being played, if it has one.
export const winOf = (round, card) =>
  round.wins.find((win) => win.card === card && win.pattern === round.pattern.name);

export const winnerName = (win) =>
  win.name ? `${isolated(win.name)} (card\u00a0${win.card})` : `Card ${win.card}`;

// One entry for each prize: wins claimed on the same call, for the same pattern, tie.
export function prizes(wins, mostNames = Infinity) {
  const ties = new Map();
  for (const win of wins) {
    const key = `${win.call} ${win.pattern}`;
    ties.set(key, [...(ties.get(key) ?? []), win]);
  }
  return [...ties.values()].map((tie) => {
    const names = tie.slice(0, mostNames).map(winnerName);
    if (tie.length > mostNames) names.push(counted(tie.length - mostNames, "other"));
    const verb = tie.length > 1 ? "tied for" : "won";
    return { who: names.join(", "), how: `${verb} ${tie[0].pattern} on call ${tie[0].call}` };
  });
}

// A win is fresh, and shouted, until the game goes on.
export function drawWins(round, shout = "BINGO!") {
  const target = byId("wins");
  const latest = round.wins[round.wins.length - 1];
  const isFresh = latest?.call === round.calls.length && latest.pattern === round.pattern.name;
  const heading = isFresh ? shout : "Won so far";
  drawOnChange(target, [round.wins, heading], () => {
    const lines = prizes(round.wins, MOST_NAMES)
      .reverse()
      .map(({ who, how }) => element("p", "", element("strong", "", who), ` ${how}`));
    return lines.length ? [element("p", "shout", heading), ...lines] : [];
  });
  target.classList.toggle("fresh", isFresh);
  target.style.setProperty("--crowding", Math.sqrt(target.textContent.length + 1));
}
