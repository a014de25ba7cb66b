// This game's claims. Each row keeps its place, and each of its buttons keeps its meaning.

import { act } from "./actions.js";
import { button, setEnabled, steadyRows } from "./controls.js";
import { ask } from "./dialog.js";
import { byId, element, isolated, setText } from "./dom.js";

function standing({ status, place }) {
  if (status === "waiting") return "Waiting for you";
  if (status === "withdrawn") return "Withdrawn";
  if (status === "late") return "Too late";
  return place === 1 ? "Won" : "Good, but not first";
}

async function nameWinner(link, { game, card, name }) {
  const chosen = await ask({
    heading: `Who holds card ${card}?`,
    detail: "The name goes on the board and in the report.",
    field: { label: "Name", value: name ?? "" },
    answers: ["Save the name"],
  });
  if (chosen) act(link, { type: "name_winner", game, card, name: chosen.text });
}

function claimRow(link, first) {
  let claim = first;
  const { game, prize, card } = first;
  const decide = (type, options) => act(link, { type, game, prize, card }, options);
  const who = element("strong", "one-line");
  const how = element("p", "how");
  const buttons = {
    name: button("Name", () => nameWinner(link, claim), "small"),
    accept: button("Accept", () => decide("accept", { yes: "Accept the claim" }), "small"),
    withdraw: button("Withdraw", () => decide("withdraw", { yes: "Withdraw the win" }), "small"),
  };
  for (const each of Object.values(buttons)) {
    each.setAttribute("aria-label", `${each.textContent} card ${card}, ${first.title}`);
  }
  buttons.name.hidden = !first.paper;
  const row = element("li", "", element("div", "row", who, ...Object.values(buttons)), how);

  function update(latest) {
    const isNews = row.className !== latest.status && latest.status === "waiting";
    claim = latest;
    row.className = claim.status;
    setText(who, claim.name ? `Card ${card}, ${isolated(claim.name)}` : `Card ${card}`);
    setText(how, `${standing(claim)}: ${claim.title}, call ${claim.call}. ${claim.note}`);
    who.title = who.textContent;
    setEnabled(buttons.accept, claim.can_accept);
    setEnabled(buttons.withdraw, claim.status !== "withdrawn");
    const list = row.parentElement;
    if (isNews && !list.matches(":hover")) list.scrollTop = row.offsetTop;
  }
  return { row, update };
}

export function setUpClaims(link) {
  const drawRows = steadyRows(
    byId("claims"),
    ({ game, prize, card, title }) => [game, prize, card, title].join(),
    (claim) => claimRow(link, claim),
  );
  return ({ game, desk, wins }) => {
    const waiting = wins.waiting ? `: ${wins.waiting} waiting for you` : "";
    setText(byId("claims-heading"), `Wins and claims${waiting}`);
    drawRows(desk.claims.map((claim) => ({ ...claim, game: game.number })));
  };
}
