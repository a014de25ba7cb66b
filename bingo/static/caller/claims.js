// This game's claims. Each row keeps its place, and each of its buttons keeps its meaning.

import { act } from "./actions.js";
import { lookOf } from "../shared/calls.js";
import { drawCard } from "../shared/card.js";
import { onPress, rowButton, setEnabled } from "../shared/controls.js";
import { ask } from "../shared/dialog.js";
import { byId, drawRowsOnChange, element, isolated, setText } from "../shared/dom.js";

/** @import { Link } from "../shared/link.js" */

/** @typedef {View.DeskClaim & {game: number}} Claim */

/** @param {Link} link @param {Claim} claim */
async function nameWinner(link, { game, card, name, is_read_back }) {
  const chosen = await ask({
    heading: is_read_back ? "Who made this claim?" : `Who holds card ${card}?`,
    detail: "The name goes on the board and in the report.",
    field: { label: "Name", value: name ?? "" },
    answers: ["Save the name"],
  });
  if (chosen) act(link, { type: "name_winner", game, card, name: chosen.text });
}

const firstWaiting = () => byId("claims").querySelector(".waiting");

/** @param {Link} link @param {Claim} first */
function claimRow(link, first) {
  let claim = first;
  const { game, prize, card, title } = first;
  /** @param {string} type @param {string} yes */
  const decide = (type, yes) => act(link, { type, game, of_game: game, prize, card }, { yes });
  const who = element("strong", "one-line");
  const how = element("p", "how");
  const [yes, no] = first.shown ? ["Confirm", "Turn down"] : ["Accept", "Withdraw"];
  const whose = first.is_read_back ? first.name : `card ${card}`;
  const [sayYes, sayNo] = first.shown
    ? [`Confirm ${whose}, ${title}`, `Turn down ${whose}, ${title}`]
    : [`Accept ${whose}, ${title}`, `Withdraw ${whose}, ${title}`];
  const buttons = {
    name: rowButton("Name", `Name ${whose}, ${title}`, () => nameWinner(link, claim)),
    accept: rowButton(yes, sayYes, () => decide("accept", "Accept the claim")),
    tie: rowButton("Tie", `Tie ${whose}, ${title}`, () => decide("tie", "Allow a tie")),
    withdraw: rowButton(no, sayNo, () => decide("withdraw", "Withdraw the win")),
  };
  buttons.name.hidden = !first.paper;
  const row = element("li", "", element("div", "row", who, ...Object.values(buttons)), how);
  const marked = element("div");
  if (first.shown) row.append(marked);

  /** @param {Claim} latest */
  function update(latest) {
    const isNews =
      row.className !== latest.status && (!row.className || latest.status === "waiting");
    claim = latest;
    row.className = claim.status;
    const numbered = claim.name ? `Card ${card}, ${isolated(claim.name)}` : `Card ${card}`;
    setText(who, claim.is_read_back ? isolated(claim.name) : numbered);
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

/** @param {Link} link */
export function setUpClaims(link) {
  onPress(byId("next-waiting"), () => (byId("claims").scrollTop = firstWaiting().offsetTop));
  /** @param {State} state */
  return ({ night, game, desk, wins }) => {
    setEnabled(byId("next-waiting"), wins.waiting > 0);
    byId("claims").dataset.empty = night.just_calling
      ? "None in this game yet."
      : "None in this game yet. Claims from phones appear here.";
    const heading = `Wins and claims: ${wins.waiting} waiting for you`;
    setText(byId("claims-heading"), wins.waiting ? heading : "Wins and claims");
    drawRowsOnChange(
      byId("claims"),
      desk.claims.map((claim) => ({ ...claim, game: game.number, look: lookOf(night) })),
      ({ game, prize, card, title, shown, is_read_back, name }) =>
        [game, prize, card, title, !shown, is_read_back && name].join(),
      (claim) => claimRow(link, claim),
    );
  };
}
