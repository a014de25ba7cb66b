// This game's claims. Each row keeps its place, and each of its buttons keeps its meaning.

import { act } from "./actions.js";
import { drawCard } from "../shared/card.js";
import { button, onPress, setEnabled, steadyRows } from "../shared/controls.js";
import { ask } from "../shared/dialog.js";
import { byId, element, isolated, setText } from "../shared/dom.js";

async function nameWinner(link, { game, card, name }) {
  const chosen = await ask({
    heading: `Who holds card ${card}?`,
    detail: "The name goes on the board and in the report.",
    field: { label: "Name", value: name ?? "" },
    answers: ["Save the name"],
  });
  if (chosen) act(link, { type: "name_winner", game, card, name: chosen.text });
}

const firstWaiting = () => byId("claims").querySelector(".waiting");

function claimRow(link, first) {
  let claim = first;
  const { game, prize, card } = first;
  const decide = (type, options) => act(link, { type, game, of_game: game, prize, card }, options);
  const who = element("strong", "one-line");
  const how = element("p", "how");
  const [yes, no] = first.shown ? ["Confirm", "Turn down"] : ["Accept", "Withdraw"];
  const buttons = {
    name: button("Name", () => nameWinner(link, claim), "small"),
    accept: button(yes, () => decide("accept", { yes: "Accept the claim" }), "small"),
    tie: button("Tie", () => decide("tie", { yes: "Allow a tie" }), "small"),
    withdraw: button(no, () => decide("withdraw", { yes: "Withdraw the win" }), "small"),
  };
  for (const each of Object.values(buttons)) {
    each.setAttribute("aria-label", `${each.textContent} card ${card}, ${first.title}`);
  }
  buttons.name.hidden = !first.paper;
  const row = element("li", "", element("div", "row", who, ...Object.values(buttons)), how);
  const marked = element("div");
  if (first.shown) row.append(marked);

  function update(latest) {
    const isNews =
      row.className !== latest.status && (!row.className || latest.status === "waiting");
    claim = latest;
    row.className = claim.status;
    setText(who, claim.name ? `Card ${card}, ${isolated(claim.name)}` : `Card ${card}`);
    setText(how, `${claim.summary} ${claim.note}`);
    if (claim.shown) drawCard(marked, link.state.night, claim.shown);
    who.title = who.textContent;
    setEnabled(buttons.accept, claim.can_accept);
    buttons.tie.classList.toggle("absent", !claim.can_tie);
    setEnabled(buttons.withdraw, claim.status !== "withdrawn");
    const list = row.parentElement;
    // A card fills the list, and the one being read must not make way for a later one.
    if (isNews && !list.matches(":hover"))
      list.scrollTop = ((claim.shown && firstWaiting()) || row).offsetTop;
  }
  return { row, update };
}

export function setUpClaims(link) {
  const drawRows = steadyRows(
    byId("claims"),
    ({ game, prize, card, title, shown }) => [game, prize, card, title, !shown].join(),
    (claim) => claimRow(link, claim),
  );
  onPress(byId("next-waiting"), () => (byId("claims").scrollTop = firstWaiting().offsetTop));
  return ({ game, desk, wins }) => {
    setEnabled(byId("next-waiting"), wins.waiting > 0);
    const waiting = wins.waiting ? `: ${wins.waiting} waiting for you` : "";
    setText(byId("claims-heading"), `Wins and claims${waiting}`);
    drawRows(desk.claims.map((claim) => ({ ...claim, game: game.number })));
  };
}
