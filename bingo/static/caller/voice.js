// Speaking the calls. iOS lets a page speak only once it has spoken inside a tap.

import { byId, remember, remembered } from "../shared/dom.js";

/** @param {string} text */
function speak(text) {
  speechSynthesis.cancel();
  speechSynthesis.speak(new SpeechSynthesisUtterance(text));
}

export function setUpVoice() {
  const box = byId("voice");
  box.disabled = !("speechSynthesis" in window);
  box.checked = !box.disabled && remembered("bingo-voice", "") === "on";
  box.onchange = () => {
    remember("bingo-voice", box.checked ? "on" : "");
    speak(box.checked ? "Voice on" : "");
  };
  for (const type of ["click", "keydown"]) {
    document.addEventListener(type, () => box.checked && speak(""), { once: true, capture: true });
  }

  /** @type {{game: number, calls: number, say: string, winners: number} | null} */
  let before = null;
  /** @param {State} state */
  return ({ night, game, wins }) => {
    const now = {
      game: game.number,
      calls: game.count,
      say: game.say,
      winners: wins.list.reduce((sum, { count }) => sum + count, 0),
    };
    if (box.checked && night.has_calls && now.game === before?.game) {
      if (now.winners > before.winners) speak("Bingo!");
      else if (now.calls > before.calls && now.say !== before.say) speak(now.say);
    }
    before = now;
  };
}
