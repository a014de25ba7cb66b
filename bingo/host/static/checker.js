// The caller's check of a card by its number.

import { act } from "./actions.js";
import { hasPictures } from "./calls.js";
import { drawCard } from "./card.js";
import { changeDetector, onPress, onSubmit, setEnabled } from "./controls.js";
import { ask, isAsking } from "./dialog.js";
import { byId, drawOnChange, element, sentence } from "./dom.js";

const HINT = "When someone with paper shouts, type the number on their card.";

function verdictLines(reply, { night, desk }) {
  const isSelfMarked = night?.rules.self_marked;
  if (!reply) return [["quiet", isSelfMarked ? HINT : `${HINT} Auto-call pauses.`]];
  if (!reply.ok) return [["warning", `${sentence(reply.message)}.`]];
  const isAnnounced = desk.claims.some(
    ({ card, prize, status }) =>
      card === reply.card.number && prize === reply.prize && status === "good",
  );
  const yes = reply.is_beaten ? ["verdict late", "Not first"] : ["verdict yes", "✓ Yes"];
  const mark = reply.can_award || isAnnounced ? yes : ["verdict no", "✗ No"];
  return [
    // With no calls to go by, yes or no is for the organiser to say.
    ...(isSelfMarked ? [] : [mark]),
    ...reply.warnings.map((warning) => ["warning", warning]),
    ["", reply.verdict],
  ];
}

const last = (list) => list[list.length - 1];

const isWorded = (night) => !night.pools && !hasPictures(night);

function enlarge(reply, state) {
  const figure = element("div", "large-card");
  const [[, verdict]] = verdictLines(reply, state);
  drawCard(figure, state.night, reply.card);
  ask({ heading: `Card ${reply.card.number}: ${verdict}`, figure, cancel: "Close" });
}

// A card's words are fitted once it has been laid out.
async function isCutShort() {
  await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  return byId("checked-card").querySelector("[data-breaks=cut]") !== null;
}

export function setUpChecker(link, keyboard) {
  const hasWayChanged = changeDetector();
  const hasChanged = changeDetector();
  let asked = null;
  let shown = null;
  let callsBefore = [];

  function show(reply) {
    const lines = verdictLines(reply, link.state);
    shown = reply;
    drawOnChange(byId("verdict"), lines, () => lines.map((line) => element("p", ...line)));
    setEnabled(byId("award"), Boolean(reply?.can_award));
    byId("winner-name").disabled = !reply?.can_award || Boolean(reply.name);
    byId("checked-card").hidden = !reply?.ok;
    setEnabled(byId("enlarge"), Boolean(reply?.ok));
    if (reply?.ok) drawCard(byId("checked-card"), link.state.night, reply.card);
  }

  function clear() {
    asked = null;
    byId("winner-name").value = "";
    show(null);
  }

  function begin() {
    keyboard.isChecking = true;
    setEnabled(byId("end-check"), true);
    byId("check-number").select();
  }

  function end() {
    keyboard.isChecking = false;
    setEnabled(byId("end-check"), false);
    byId("check-number").value = "";
    clear();
  }

  function backToCalling() {
    end();
    keyboard.rest();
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
    keyboard.rest();
    act(link, { type: "award", game, card, ...(name && { name }) }, { about: "Not announced: " });
  }

  async function checkInFull(card) {
    await check(card);
    const mustEnlarge = (await isCutShort()) && shown?.ok;
    // The large card would take the keys from a call that is half typed.
    if (mustEnlarge && !byId("typed").value && !isAsking()) enlarge(shown, link.state);
  }

  onSubmit(byId("check-form"), () => {
    checkInFull(Number(byId("check-number").value));
    keyboard.rest();
  });
  onPress(byId("enlarge"), () => enlarge(shown, link.state));
  onPress(byId("award"), award);
  byId("check-number").onfocus = begin;
  onPress(byId("end-check"), backToCalling);
  keyboard.onEscape = backToCalling;
  byId("typed").onclick = end;
  // The verdict on show must be for the number in the box.
  byId("check-number").oninput = clear;

  return ({ night, game, prizes, desk }) => {
    byId("checked").classList.toggle("wide", night.blanks);
    byId("checked").classList.toggle("worded", isWorded(night));
    byId("enlarge").hidden = !isWorded(night) && !night.rules.self_marked;
    const { calls } = game;
    const hasNewBall = calls.length > callsBefore.length && last(calls) !== last(callsBefore);
    callsBefore = calls;
    if (hasWayChanged([night.rules.cage, night.rules.self_marked])) backToCalling();
    if (!hasChanged([game.number, calls, prizes, desk.claims, desk.sold]) || !asked) return;
    // A ball that arrives before the verdict was called before the check began.
    if (game.number !== asked.game || (shown && hasNewBall)) {
      const hadKeys = byId("check-panel").contains(document.activeElement);
      end();
      if (hadKeys) keyboard.rest();
      else keyboard.draw();
    } else check(asked.card);
  };
}
