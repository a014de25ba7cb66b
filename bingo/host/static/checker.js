// The caller's check of a card by its number.

import { act } from "./actions.js";
import { drawCard } from "./card.js";
import { changeDetector, onPress, onSubmit, setEnabled } from "./controls.js";
import { ask } from "./dialog.js";
import { byId, drawOnChange, element, sentence } from "./dom.js";
import { focusCalling } from "./keyboard.js";

const HINT = "When someone with paper shouts, type the number on their card. Auto-call pauses.";

function verdictLines(reply, { desk }) {
  if (!reply) return [["quiet", HINT]];
  if (!reply.ok) return [["warning", `${sentence(reply.message)}.`]];
  const isAnnounced = desk.claims.some(
    ({ card, prize, status }) =>
      card === reply.card.number && prize === reply.prize && status === "good",
  );
  return [
    reply.can_award || isAnnounced ? ["verdict yes", "✓ Yes"] : ["verdict no", "✗ No"],
    ...reply.warnings.map((warning) => ["warning", warning]),
    ["", reply.verdict],
  ];
}

export function setUpChecker(link) {
  const hasChanged = changeDetector();
  let asked = null;
  let shown = null;

  function show(reply) {
    const lines = verdictLines(reply, link.state);
    shown = reply;
    drawOnChange(byId("verdict"), lines, () => lines.map((line) => element("p", ...line)));
    setEnabled(byId("award"), Boolean(reply?.can_award));
    byId("winner-name").disabled = !reply?.can_award || Boolean(reply.name);
    byId("checked-card").hidden = !reply?.ok;
    byId("checked").classList.toggle("wide", Boolean(link.state.night?.blanks));
    if (reply?.ok) drawCard(byId("checked-card"), link.state.night, reply.card);
  }

  function clear() {
    asked = null;
    byId("winner-name").value = "";
    show(null);
  }

  async function check(card) {
    const question = { card, game: link.state.game.number };
    asked = question;
    const reply = await link.request({ type: "check", card });
    if (asked === question) show(reply);
  }

  async function award() {
    const { card, game } = asked;
    const name = byId("winner-name").value.trim();
    if (shown.warnings.length) {
      const heading = `Announce card ${card}?`;
      const detail = shown.warnings.join(" ");
      if (!(await ask({ heading, detail, answers: ["Announce it anyway"] }))) return;
    }
    focusCalling(link);
    act(link, { type: "award", game, card, ...(name && { name }) });
  }

  onSubmit(byId("check-form"), () => {
    check(Number(byId("check-number").value));
    // Not to Next call, where a second Enter would draw a ball over the claim.
    byId(link.state.night.rules.cage ? "typed" : "verdict").focus();
  });
  onPress(byId("award"), award);
  byId("check-number").onfocus = ({ target }) => target.select();
  // The verdict on show must be for the number in the box.
  byId("check-number").oninput = clear;
  clear();

  return ({ game, prizes, desk }) => {
    const isStale = hasChanged([game.number, game.calls, prizes, desk.claims, desk.sold]);
    if (!asked || !isStale) return;
    // Checking again would pause the calls that the caller has just restarted.
    if (game.auto_call || game.number !== asked.game) {
      byId("check-number").value = "";
      clear();
    } else check(asked.card);
  };
}
