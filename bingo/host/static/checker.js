// The caller's check of a card by its number.

import { act } from "./actions.js";
import { drawCard } from "./card.js";
import { changeDetector, onPress, onSubmit, setEnabled } from "./controls.js";
import { ask } from "./dialog.js";
import { byId, drawOnChange, element, sentence } from "./dom.js";
import { hasPictures } from "./items.js";
import { focusCalling } from "./keyboard.js";

const HINT = "When someone with paper shouts, type the number on their card.";

function verdictLines(reply, { night, desk }) {
  const isSelfMarked = night?.rules.self_marked;
  if (!reply) return [["quiet", isSelfMarked ? HINT : `${HINT} Auto-call pauses.`]];
  if (!reply.ok) return [["warning", `${sentence(reply.message)}.`]];
  const isAnnounced = desk.claims.some(
    ({ card, prize, status }) =>
      card === reply.card.number && prize === reply.prize && status === "good",
  );
  const mark = reply.can_award || isAnnounced ? ["verdict yes", "✓ Yes"] : ["verdict no", "✗ No"];
  return [
    // With no calls to go by, yes or no is for the organiser to say.
    ...(isSelfMarked ? [] : [mark]),
    ...reply.warnings.map((warning) => ["warning", warning]),
    ["", reply.verdict],
  ];
}

const isWorded = (night) => !night.pools && !hasPictures(night);
const isCramped = (night) => isWorded(night) || night.rules.self_marked;

function enlarge(night, card) {
  const figure = element("div", "large-card");
  drawCard(figure, night, card);
  ask({ heading: `Card ${card.number}`, figure, cancel: "Close" });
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
    byId("enlarge").hidden = !reply?.ok || !isCramped(link.state.night);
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
    if (link.state.night.rules.cage) focusCalling(link);
    else byId("verdict").focus();
  });
  onPress(byId("enlarge"), () => enlarge(link.state.night, shown.card));
  onPress(byId("award"), award);
  byId("check-number").onfocus = ({ target }) => target.select();
  // The verdict on show must be for the number in the box.
  byId("check-number").oninput = clear;
  clear();

  return ({ night, game, prizes, desk }) => {
    byId("checked").classList.toggle("wide", night.blanks);
    byId("checked").classList.toggle("worded", isWorded(night));
    if (
      !hasChanged([
        night.rules.self_marked,
        game.number,
        game.calls,
        prizes,
        desk.claims,
        desk.sold,
      ])
    )
      return;
    if (!asked) return show(null);
    // Checking again would pause the calls that the caller has just restarted.
    if (game.auto_call || game.number !== asked.game) {
      byId("check-number").value = "";
      clear();
    } else check(asked.card);
  };
}
