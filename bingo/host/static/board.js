import { drawCalled, drawLatest, drawWins } from "./calls.js";
import { byId, sentence, setText } from "./dom.js";
import { Link } from "./link.js";
import { drawPattern } from "./pattern.js";

function render(state) {
  const { night, round } = state;
  drawLatest(state, night.word_count ? 3 : 5);
  drawCalled(byId("called"), state);
  drawPattern(state);
  drawWins(round);
  setText(byId("pattern-name"), sentence(round.pattern.name));
  setText(byId("pattern-description"), sentence(round.pattern.description));
  setText(byId("address"), new URL(night.join_url).host);
  // The address can change when the host is restarted on another network.
  const picture = `/static/qr.svg?${encodeURIComponent(night.join_url)}`;
  if (byId("qr").getAttribute("src") !== picture) byId("qr").src = picture;
}

new Link({ role: "board" }, render);
