// Asking the app's server, and saying what it refused.

import { ask } from "../shared/dialog.js";
import { byId, sentence, setText } from "../shared/dom.js";
import { language, tr } from "../shared/language.js";

const STOPPED = tr("Bingo has stopped. Start it again, and this page will carry on where it was.");

/**
 * @typedef {{file: Blob, filename: string}} Download
 * @typedef {object} Replies What each action answers, unless it refuses.
 * @property {View.AppStatus} status
 * @property {View.AppStatus} start
 * @property {View.AppStatus} network
 * @property {View.AppStatus} stop
 * @property {View.AppStatus} cancel
 * @property {View.AppStatus} delete
 * @property {View.AppStatus} quit
 * @property {View.Shelf} library
 * @property {View.ReadList & View.AmbiguousList} read
 * @property {View.WrittenSums} sums
 * @property {View.FolderListing} folder
 * @property {View.ReadMusic} music
 * @property {View.OpenBingo} music_folder
 * @property {View.AppStatus} just_call
 * @property {View.NamedPicture} picture
 * @property {View.KeptPicture} look_picture
 * @property {View.Thumbnail} thumbnail
 * @property {View.CardChoices} preview
 * @property {View.Lengths} estimate
 * @property {View.PaperNeeded} sheets
 * @property {View.FirstPages} pages
 * @property {View.OpenBingo} create
 * @property {View.OpenBingo} open
 * @property {View.OpenBingo} plan
 * @property {View.OpenBingo} withdraw
 * @property {View.Imported} import
 * @property {View.Drafted} draft
 * @property {View.PrintProgress} print
 * @property {View.PrintProgress} progress
 * @property {View.WrittenReport & View.Report} report
 * @property {Download} pdf
 * @property {Download} export
 */
/** @typedef {Partial<View.AppRefusal> & {ok: boolean, lost?: boolean}} Outcome */
/** @template {keyof Replies} A @typedef {Outcome & Replies[A]} Reply */
/** @template R @typedef {(answer: {sure?: boolean}) => Promise<R>} Send */

// A file's name keeps its own capitals.
/** @param {string} message */
export function stated(message) {
  const isAboutFile = /^([^:,]+\.\w+[:,]|\S+\.\w+) /.test(message);
  return (isAboutFile ? message : sentence(message)).replace(/[.?!…]?$/, (stop) => stop || ".");
}

/** @param {string} text */
export const warn = (text) => setText(byId("notice"), text);

/** @param {string} text */
export const tell = (text) => setText(byId("news"), text);

/** @param {string} text */
function showTrouble(text) {
  setText(byId("stopped"), text);
  document.body.classList.toggle("is-stopped", Boolean(text));
}

/**
 * @template {keyof Replies} A
 * @param {A} action @param {string | File} body @param {string[][]} query
 * @returns {Promise<Reply<A>>}
 */
async function post(action, body, query = []) {
  /** @type {Outcome & Partial<Download>} */
  let reply;
  try {
    const response = await fetch(`/app/${action}?${new URLSearchParams(query)}`, {
      method: "POST",
      headers: { "X-Key": location.hash.slice(1), "X-Language": language },
      body,
    });
    const filename = response.headers.get("Content-Disposition")?.split("''")[1];
    reply = filename
      ? { ok: true, filename: decodeURIComponent(filename), file: await response.blob() }
      : { ...(await response.json()), lost: !response.ok };
    showTrouble(response.ok ? "" : stated(reply.message));
  } catch {
    // A file that has been moved since it was chosen fails in the same way as a stopped server.
    const isMoved = body instanceof File && (await request("status")).ok;
    const message = isMoved
      ? tr("{file} could not be read", { file: body.name })
      : tr("bingo is not running");
    if (!isMoved) showTrouble(STOPPED);
    reply = { ok: false, lost: !isMoved, message };
  }
  return /** @type {Reply<A>} */ (reply);
}

/** @type {<A extends keyof Replies>(action: A, fields?: object) => Promise<Reply<A>>} */
export const request = (action, fields = {}) => post(action, JSON.stringify(fields));

/** @template {keyof Replies} A @param {A} action @param {File} file @param {object} choices */
export function upload(action, file, choices = {}) {
  const given = Object.entries(choices).filter(([, value]) => value);
  return post(action, file, [["name", file.name], ...given]);
}

/** @template {Outcome} R @param {R} reply */
export function shown(reply) {
  if (!reply.ok && !reply.lost) warn(stated(reply.message));
  return reply;
}

/** @param {string} heading @param {string} detail @param {string} yes */
export const agrees = (heading, detail, yes) => ask({ heading, detail, answers: [yes] });

// Shows a refusal, or asks the server's question and sends again with `send({sure: true})`.
/** @template {Outcome} R @param {R} reply @param {Send<R>} send */
export async function confirmed(reply, send, yes = tr("Go ahead")) {
  if (!reply.confirm) return shown(reply);
  if (!(await agrees(tr("Are you sure?"), stated(reply.message), yes))) return reply;
  return shown(await send({ sure: true }));
}

/** @template {keyof Replies} A @param {A} action @param {object} fields @param {string} [yes] */
export async function act(action, fields = {}, yes) {
  /** @type {Send<Reply<A>>} */
  const send = (answer) => request(action, { ...fields, ...answer });
  return confirmed(await send({}), send, yes);
}

let isBusy = false;

// What a press had to say stays for the view that it leads to.
export function clearNotices() {
  if (isBusy) return;
  warn("");
  tell("");
}

// Wraps what a press does, so that a second press during a slow reply does nothing.
/** @type {<V extends unknown[]>(action: (...values: V) => unknown) => (...values: V) => Promise<void>} */
export const alone =
  (action) =>
  async (...values) => {
    if (isBusy) return;
    clearNotices();
    isBusy = document.body.classList.toggle("is-busy", true);
    try {
      await action(...values);
    } finally {
      isBusy = document.body.classList.toggle("is-busy", false);
    }
  };

// Keeps up with a question that changes, one request at a time, and draws only the newest answer.
/**
 * @template {keyof Replies} A
 * @param {A} action @param {(reply: Reply<A>) => void} draw @param {Element} view
 */
export function keepingUp(action, draw, view) {
  let [wanted, isAsking] = ["", false];
  return async (/** @type {object} */ fields) => {
    if (wanted === JSON.stringify(fields)) return;
    wanted = JSON.stringify(fields);
    view.setAttribute("aria-busy", "true");
    while (!isAsking) {
      const asked = wanted;
      isAsking = true;
      const reply = await post(action, asked);
      isAsking = false;
      if (asked !== wanted) continue;
      if (reply.lost) wanted = "";
      view.setAttribute("aria-busy", "false");
      return draw(reply);
    }
  };
}

// Each call of the result begins a turn, and returns a function that says if it is still the latest.
export function turns() {
  let latest = 0;
  return () => {
    const mine = ++latest;
    return () => mine === latest;
  };
}
