// The caller's check of a card by its number.

import { callName, winnerName, winOf } from "./calls.js";
import { drawCard } from "./card.js";
import { byId, drawOnChange, element, sentence } from "./dom.js";

function verdictLines(verdict, isAnnounced, { night, round }) {
  const card = winnerName(verdict);
  const lines = [];
  if (verdict.completed === null) {
    const needs = verdict.needs.map((label) => callName(label, night)).join(", ");
    lines.push(["verdict no", "✗ Not yet"], ["", `${card} still needs ${needs}.`]);
  } else {
    const call = callName(round.calls[verdict.completed - 1], night);
    const how = `completed ${round.pattern.name} on call ${verdict.completed}, ${call}`;
    lines.push(["verdict yes", "✓ Bingo"], ["", `${card} ${how}.`]);
    if (verdict.completed < round.calls.length)
      lines.push(["", "That was before the latest call."]);
    if (isAnnounced) lines.push(["", "The win has been announced."]);
  }
  if (!verdict.in_play) lines.push(["warning", "This card is not among those sold."]);
  return lines;
}

// Returns a function that keeps the card on show up to date with the round.
export function setUpChecker(link) {
  let number = null;
  let checkedIn = null;
  let isInPlay = false;

  function show(lines, verdict, isAnnounced) {
    isInPlay = verdict?.in_play;
    drawOnChange(byId("verdict"), lines, () => lines.map((line) => element("p", ...line)));
    byId("checked-card").hidden = !verdict;
    byId("award").hidden = !verdict?.completed || isAnnounced;
    byId("withdraw").hidden = !isAnnounced;
    if (!verdict) return;
    const { cells, marks, winning_cells: winning } = verdict;
    drawCard(byId("checked-card"), link.state.night, { labels: cells, marks, winning });
  }

  async function check() {
    checkedIn = link.state.round;
    const verdict = await link.request({ type: "check", card: number });
    const { round } = link.state;
    if (verdict.stale || checkedIn !== round || number === null) return;
    if (!verdict.ok) {
      show([["warning", `${sentence(verdict.message)}.`]]);
      return;
    }
    const isAnnounced = Boolean(winOf(round, verdict.card));
    const lines = verdictLines(verdict, isAnnounced, link.state);
    show(lines, verdict, isAnnounced);
  }

  byId("check-form").onsubmit = (event) => {
    event.preventDefault();
    number = Number(byId("check-number").value);
    byId("check-number").select();
    if (link.state.round.auto_call) link.act({ type: "auto_call", on: false });
    check();
  };

  function clear() {
    number = null;
    show([]);
  }

  async function decide(type) {
    await link.act({ type, card: number });
    byId("check-number").focus();
  }

  // The verdict on show must be for the number in the box.
  byId("check-number").oninput = clear;
  byId("withdraw").onclick = () => decide("withdraw");
  byId("award").onclick = () => {
    if (isInPlay || confirm(`Card ${number} was not sold. Announce it anyway?`)) decide("award");
  };

  return () => {
    if (number === null || checkedIn === link.state.round) return;
    if (checkedIn.number === link.state.round.number) check();
    else clear();
  };
}
