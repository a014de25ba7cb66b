// Sending the caller's requests, so that every refusal is shown and every loss is asked about.

import { button, changeDetector } from "../shared/controls.js";
import { ask } from "../shared/dialog.js";
import { byId, element, sentence } from "../shared/dom.js";

// A later action clears a notice only once there has been time to read it.
const READING_TIME = 6000;

let notices = [];

function dismiss(isOver) {
  notices.filter(isOver).forEach(({ row }) => row.remove());
  notices = notices.filter((notice) => !isOver(notice));
}

function post(kind, text, ...buttons) {
  const isSame = (notice) => notice.text === text;
  dismiss(isSame);
  const close = button("Dismiss", () => dismiss(isSame), "small");
  const row = element("li", `row ${kind}`, element("span", "", text), ...buttons, close);
  notices.push({ kind, text, row, since: Date.now() });
  byId("notices").append(row);
  row.scrollIntoView({ block: "nearest" });
}

// Notices are about the game in which they were given.
export function setUpNotices() {
  const hasChanged = changeDetector();
  return ({ game }) => hasChanged(game.number) && dismiss(() => true);
}

// Says what was done, with a button that reverses it if `takeBack` is given.
export function tell(text, takeBack) {
  dismiss(({ kind }) => kind === "done");
  post("done", text, ...(takeBack ? [button("Put back", takeBack, "small")] : []));
}

// Resolves to the last reply, which has `wasAsked` if the caller had to confirm.
// `yes` labels the confirming button, and `about` opens the notice of a refusal.
// `deed` is what to check on if no answer comes.
export async function act(
  link,
  message,
  { yes = "Go ahead", about = "", deed = "that was done" } = {},
) {
  const now = Date.now();
  dismiss(({ kind, since }) => kind === "done" || now - since > READING_TIME);
  let reply = await link.request(message);
  if (reply.confirm) {
    const detail = `${sentence(reply.message)}.`;
    const cancel = "No, leave it";
    // The answer does not cover a win that arrives while the question is open.
    const { seen } = link.state.desk;
    if (!(await ask({ heading: "Are you sure?", detail, answers: [yes], cancel }))) return reply;
    reply = { ...(await link.request({ seen, ...message, sure: true })), wasAsked: true };
  }
  if (reply.lost) post("refused", `The connection was lost, so check whether ${deed}.`);
  else if (!reply.ok) post("refused", `${sentence(about + reply.message)}.`);
  return reply;
}

// What ties a request to the game, and the claims, that were on the screen when it was made.
export const onScreen = ({ state }) => ({ game: state.game.number, seen: state.desk.seen });
