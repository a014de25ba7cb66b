// The caller's lists: patterns, players and past rounds.

import { prizes } from "./calls.js";
import { byId, counted, drawOnChange, element, isolated, sentence, setText } from "./dom.js";

function drawPatterns({ round, desk }) {
  const picker = byId("pattern-picker");
  const names = desk.patterns.map(({ name }) => name);
  drawOnChange(picker, names, () => names.map((name) => new Option(name, name)));
  let description = `${sentence(round.pattern.description)}.`;
  desk.patterns.forEach(({ name, expected_calls: calls }, index) => {
    const length = calls === null ? "" : `: about ${Math.round(calls)} calls`;
    setText(picker.options[index], sentence(name) + length);
    if (name === round.pattern.name && calls !== null) {
      const minutes = Math.max(1, Math.round((calls * round.pace) / 60));
      description += ` About ${counted(minutes, "minute")} at this pace.`;
    }
  });
  if (picker.dataset.playing !== round.pattern.name || round.calls.length === 0) {
    picker.value = picker.dataset.playing = round.pattern.name;
  }
  byId("set-pattern").hidden = picker.value === round.pattern.name;
  setText(byId("pattern-description"), description);
}

function playerRow({ card, name }, link) {
  function button(text, action) {
    const made = element("button", "small", text);
    made.setAttribute("aria-label", `${text} ${name}, card ${card}`);
    made.onclick = action;
    return made;
  }
  return [
    element("span", "name", element("bdi", "", name), element("span", "quiet")),
    button("Rename", () => {
      const newName = prompt(`A new name for card ${card}`, name);
      if (newName !== null) link.act({ type: "rename", card, name: newName });
    }),
    button("Remove", () => {
      if (confirm(`Remove ${isolated(name)} from the game?`)) link.act({ type: "remove", card });
    }),
  ];
}

// Rows are kept from one update to the next, so that people joining do not steal the focus.
const playerRows = new Map();

function drawPlayers({ desk }, link) {
  const present = new Set(desk.players.map(({ card }) => card));
  for (const [card, row] of playerRows) {
    if (!present.has(card)) {
      row.remove();
      playerRows.delete(card);
    }
  }
  for (const { card, name, online } of desk.players) {
    if (!playerRows.has(card)) playerRows.set(card, byId("players").appendChild(element("li")));
    const row = playerRows.get(card);
    drawOnChange(row, name, () => playerRow({ card, name }, link));
    setText(row.querySelector(".quiet"), ` card\u00a0${card}${online ? "" : ", away"}`);
  }
  const onScreens = `${desk.players.length} on phones and terminals`;
  setText(byId("in-play"), `${counted(desk.sold, "paper card")}, ${onScreens}`);
}

function drawHistory({ desk }) {
  drawOnChange(byId("history"), desk.past_rounds, () => {
    const rows = desk.past_rounds.map(({ number, pattern, calls, wins }) => {
      const results = prizes(wins).map(({ who, how }) => `${who} ${how}.`);
      const result = results.join(" ") || `No winner of ${pattern} in ${counted(calls, "call")}.`;
      return element("li", "", element("strong", "", `Round ${number}`), ` ${result}`);
    });
    return rows.length ? rows.reverse() : [element("li", "quiet", "None yet")];
  });
}

export function drawDesk(state, link) {
  drawPatterns(state);
  drawPlayers(state, link);
  drawHistory(state);
}
