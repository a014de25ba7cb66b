// Asking the app's server, and saying what it refused.

import { ask } from "../shared/dialog.js";
import { byId, sentence, setText } from "../shared/dom.js";

const STOPPED = "Bingo has stopped. Start it again, and this page will carry on where it was.";

export const stated = (message) => sentence(message).replace(/[.?]?$/, (stop) => stop || ".");

export const warn = (text) => setText(byId("notice"), text);

export const tell = (text) => setText(byId("news"), text);

function showTrouble(text) {
  setText(byId("stopped"), text);
  document.body.classList.toggle("is-stopped", Boolean(text));
}

async function post(action, body, query = {}) {
  try {
    const response = await fetch(`/app/${action}?${new URLSearchParams(query)}`, {
      method: "POST",
      headers: { "X-Key": location.hash.slice(1) },
      body,
    });
    const filename = response.headers.get("Content-Disposition")?.split("''")[1];
    const reply = filename
      ? { ok: true, filename: decodeURIComponent(filename), file: await response.blob() }
      : await response.json();
    showTrouble(response.ok ? "" : stated(reply.message));
    return { ...reply, lost: !response.ok };
  } catch {
    // A file that has been moved since it was chosen fails in the same way as a stopped server.
    if (body instanceof File && (await request("status")).ok) {
      return { ok: false, message: `${body.name} could not be read` };
    }
    showTrouble(STOPPED);
    return { ok: false, lost: true, message: "bingo is not running" };
  }
}

export const request = (action, fields = {}) => post(action, JSON.stringify(fields));

export function upload(action, file, choices = {}) {
  const given = Object.entries(choices).filter(([, value]) => value);
  return post(action, file, [["name", file.name], ...given]);
}

export function shown(reply) {
  if (!reply.ok && !reply.lost) warn(stated(reply.message));
  return reply;
}

export const agrees = (heading, detail, yes) => ask({ heading, detail, answers: [yes] });

// Shows a refusal, or asks the server's question and sends again with `send({sure: true})`.
export async function confirmed(reply, send, yes = "Go ahead") {
  if (!reply.confirm) return shown(reply);
  if (!(await agrees("Are you sure?", stated(reply.message), yes))) return reply;
  return shown(await send({ sure: true }));
}

export async function act(action, fields = {}, yes) {
  const send = (answer) => request(action, { ...fields, ...answer });
  return confirmed(await send(), send, yes);
}

let isBusy = false;

// What a press had to say stays for the view that it leads to.
export function clearNotices() {
  if (isBusy) return;
  warn("");
  tell("");
}

// Wraps what a press does, so that a second press during a slow reply does nothing.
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

// Each call of the result begins a turn, and returns a function that says if it is still the latest.
export function turns() {
  let latest = 0;
  return () => {
    const mine = ++latest;
    return () => mine === latest;
  };
}
