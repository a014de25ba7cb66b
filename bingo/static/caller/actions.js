// Sending the caller's requests, so that every refusal is shown and every loss is asked about.

import { button } from "../shared/controls.js";
import { ask } from "../shared/dialog.js";
import { byId, element, hasChanged, sentence } from "../shared/dom.js";
import { tr } from "../shared/language.js";

/** @import { Link } from "../shared/link.js" */

// A later action clears a notice only once there has been time to read it.
const READING_TIME = 6000;
const LOST = tr("The connection was lost, so check whether that was done.");

/**
 * @typedef {{kind: "done" | "refused", text: string, row: Element, since: number}} Notice
 * @typedef {object} Wording
 * @property {string} [yes] The button that confirms.
 * @property {(why: string) => string} [refused]
 * @property {string} [lost] What to say if no answer comes.
 */

/** @type {Notice[]} */
let notices = [];

/** @param {(notice: Notice) => boolean} isOver */
function dismiss(isOver) {
  notices.filter(isOver).forEach(({ row }) => row.remove());
  notices = notices.filter((notice) => !isOver(notice));
}

/** @param {Notice["kind"]} kind @param {string} text @param {...Node} buttons */
function post(kind, text, ...buttons) {
  const isSame = (/** @type {Notice} */ notice) => notice.text === text;
  dismiss(isSame);
  const close = button(tr("Dismiss"), () => dismiss(isSame), "small");
  const row = element("li", `row ${kind}`, element("span", "", text), ...buttons, close);
  notices.push({ kind, text, row, since: Date.now() });
  byId("notices").append(row);
  row.scrollIntoView({ block: "nearest" });
}

// Notices are about the game in which they were given.
/** @param {State} state */
export function dismissOldNotices({ game }) {
  if (hasChanged(byId("notices"), game.number)) dismiss(() => true);
}

// Says what was done, with a button that reverses it if `takeBack` is given.
/** @param {string} text @param {() => unknown} [takeBack] */
export function tell(text, takeBack) {
  dismiss(({ kind }) => kind === "done");
  post("done", text, ...(takeBack ? [button(tr("Put back"), takeBack, "small")] : []));
}

// Resolves to the last reply, which has `wasAsked` if the caller had to confirm.
/**
 * @template [Result={}]
 * @param {Link} link
 * @param {Ask} message
 * @param {Wording} wording
 * @returns {Promise<Reply<Result & {wasAsked: boolean}>>}
 */
export async function act(link, message, wording = {}) {
  const { yes = tr("Go ahead"), refused = (why) => `${sentence(why)}.`, lost = LOST } = wording;
  const now = Date.now();
  dismiss(({ kind, since }) => kind === "done" || now - since > READING_TIME);
  /** @type {Reply<Result & {wasAsked: boolean}>} */
  let reply = await link.request(message);
  if (reply.confirm) {
    const detail = `${sentence(reply.message)}.`;
    const cancel = tr("No, leave it");
    // The answer does not cover a win that arrives while the question is open.
    const { seen } = link.state.desk;
    if (!(await ask({ heading: tr("Are you sure?"), detail, answers: [yes], cancel })))
      return reply;
    reply = { ...(await link.request({ seen, ...message, sure: true })), wasAsked: true };
  }
  if (reply.lost) post("refused", lost);
  else if (!reply.ok) post("refused", refused(reply.message));
  return reply;
}

// What ties a request to the game, and the claims, that were on the screen when it was made.
/** @param {Link} link */
export const onScreen = ({ state }) => ({ game: state.game.number, seen: state.desk.seen });
