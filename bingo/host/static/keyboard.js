// Where the caller's keys go, wherever the focus was left.

import { isAsking } from "./dialog.js";
import { byId } from "./dom.js";
import { isShowing, showTab } from "./tabs.js";

const hasCalls = (link) => !link.state.night?.rules.self_marked;
const isCage = (link) => hasCalls(link) && link.state.night?.rules.cage;

export function focusCalling(link) {
  const home = isCage(link) ? "typed" : "next";
  byId(hasCalls(link) ? home : "verdict").focus({ preventScroll: true });
}

function takesText(target, key) {
  if (target.id === "check-number") return !/\p{L}/u.test(key);
  if (target.matches("select")) return !isShowing("calling");
  return target.matches("input:not([type=checkbox])");
}

export function setUpKeyboard(link, draw) {
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    const isCharacter = [...key].length === 1 && !event.ctrlKey && !event.metaKey;
    if (!isCharacter || isAsking() || takesText(target, key)) return;
    if (key === " ") {
      const isOnControl = target.matches("button:not(#next), input, select");
      if (isOnControl || !isShowing("calling") || !hasCalls(link)) return;
      event.preventDefault();
      if (!event.repeat && !isCage(link)) draw();
    } else if (isCage(link)) {
      showTab("calling");
      byId("typed").focus();
    } else if (isShowing("calling")) {
      // While the computer draws the balls, a bare number is most likely a card to check.
      const box = byId(/\d/.test(key) || !hasCalls(link) ? "check-number" : "typed");
      box.focus();
      box.select();
    }
  });

  // A control pressed with the mouse gives the keys back, or the next space would press it again.
  document.addEventListener("click", (event) => {
    if (event.detail === 0 || !event.target.closest("button, .switch")) return;
    setTimeout(() => {
      const isOnControl = document.activeElement.matches("button, [type=checkbox], body");
      if (isOnControl && isShowing("calling") && !isAsking()) focusCalling(link);
    });
  });
}
