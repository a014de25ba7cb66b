import { callName, drawCalled, drawLatest, drawWins } from "./calls.js";
import { setUpChecker } from "./checker.js";
import { drawDesk } from "./desk.js";
import { byId, drawOnChange, remember, remembered, setText } from "./dom.js";
import { Link } from "./link.js";
import { drawPattern } from "./pattern.js";

const link = new Link({ role: "caller", key: location.hash.slice(1) }, render);
const refreshChecker = setUpChecker(link);
let lastSpoken = null;

function render(state) {
  const { night, round, hello } = state;
  drawLatest(state, night.word_count ? 3 : 5);
  drawCalled(byId("called"), state);
  drawPattern(state);
  drawWins(round);
  drawDesk(state, link);
  drawOnChange(byId("words"), hello.words, () => hello.words.map((word) => new Option(word)));
  setText(byId("typed-label"), night.word_count ? "A word you choose" : "Ball from your own cage");
  setText(byId("auto-call"), round.auto_call ? "Pause auto-call" : "Start auto-call");
  byId("auto-call").classList.toggle("running", round.auto_call);
  if (document.activeElement !== byId("pace")) byId("pace").value = round.pace;
  refreshChecker();
  speakNews(state);
}

function speakNews({ night, round }) {
  const before = lastSpoken ?? round;
  lastSpoken = round;
  if (!byId("voice").checked) return;
  if (round.wins.length > before.wins.length) {
    speak("Bingo!");
  } else if (round.number === before.number && round.calls.length > before.calls.length) {
    speak(callName(round.calls[round.calls.length - 1], night));
  }
}

function speak(text) {
  speechSynthesis.cancel();
  speechSynthesis.speak(new SpeechSynthesisUtterance(text));
}

const advance = (message) => link.act({ ...message, step: link.state.round.step });

// After a click with the mouse, the keyboard goes back to whichever made the last call.
let home = byId("next");
const goHome = () => home.focus({ preventScroll: true });

function callNext() {
  home = byId("next");
  advance({ type: "call" });
}

function onPress(id, action) {
  byId(id).onclick = (event) => {
    const isSecondClick = event.detail > 1;
    if (!isSecondClick) action();
    if (event.detail > 0) goHome();
  };
}

onPress("next", callNext);
onPress("undo", () => advance({ type: "undo" }));
onPress("auto-call", () => link.act({ type: "auto_call", on: !link.state.round.auto_call }));
onPress("new-round", () => {
  const { calls, wins, pattern } = link.state.round;
  const isUnfinished = calls.length > 0 && !wins.some((win) => win.pattern === pattern.name);
  if (!isUnfinished || confirm("Nobody has won this pattern. Start a new round anyway?")) {
    advance({ type: "new_round" });
  }
});

// In a box that is waiting for a number or a choice, a space can only mean the next call.
function isFreeForSpace(target) {
  return target.matches("#next, #check-number, #pace") || !target.matches("input, button");
}

for (const type of ["keydown", "keyup"]) {
  document.addEventListener(type, (event) => {
    if (event.key !== " " || !link.isLive || !isFreeForSpace(event.target)) return;
    event.preventDefault();
    if (type === "keydown" && !event.repeat) callNext();
  });
}

byId("typed-form").onsubmit = async (event) => {
  event.preventDefault();
  home = byId("typed");
  const reply = await advance({ type: "call", label: byId("typed").value });
  if (reply.ok) byId("typed").value = "";
  else byId("typed").select();
};

byId("pace").onchange = (event) =>
  link.act({ type: "pace", seconds: Math.round(Number(event.target.value)) });

byId("voice").disabled = !("speechSynthesis" in window);
byId("voice").checked = !byId("voice").disabled && remembered("bingo-voice", "") === "on";
byId("voice").onchange = (event) => remember("bingo-voice", event.target.checked ? "on" : "");

byId("voice").parentElement.onpointerup = () => setTimeout(goHome);

// Once calls are made, browsing the list must not change what wins.
const setPattern = () => link.act({ type: "pattern", name: byId("pattern-picker").value });
onPress("set-pattern", setPattern);
byId("pattern-picker").onchange = () => {
  if (link.state.round.calls.length === 0) setPattern();
  else render(link.state);
};

window.addEventListener("hashchange", () => location.reload());
