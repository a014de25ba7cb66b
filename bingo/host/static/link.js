// The link to the host. While it is down the page is hidden, so nothing stale is shown.

import { byId, sentence, setText } from "./dom.js";

const PING_EVERY = 3000;
const PATIENCE = 4000;

export class Link {
  // `state` holds the latest message of each type, and `render` is called as it changes.
  constructor(hello, render) {
    this.state = {};
    this.hello = hello;
    this.render = render;
    this.isLive = false;
    this.waiting = new Map();
    this.lastId = 0;
    this.connect();
    setInterval(() => this.isLive && this.request({ type: "ping" }), PING_EVERY);
    // A phone that slept may still hold a dead socket.
    document.addEventListener("visibilitychange", () => {
      if (!document.hidden && this.isLive && Date.now() - this.lastHeard > 2 * PING_EVERY) {
        this.drop(0);
      }
    });
  }

  connect() {
    const socket = new WebSocket(`ws://${location.host}/v1/socket`);
    this.socket = socket;
    this.expectAnswer();
    socket.onclose = () => this.drop();
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onopen = async () => {
      const reply = await this.request({ type: "hello", ...this.hello });
      if (reply.ok) {
        this.state.hello = reply;
        this.show(null);
      } else if (!reply.stale) {
        this.close();
        this.show(`${sentence(reply.message)}.`);
      }
    };
  }

  // Resolves to the reply. It is never sent twice: after a reconnect, the state tells.
  request(message) {
    return new Promise((resolve) => {
      if (this.socket.readyState !== WebSocket.OPEN) {
        resolve({ ok: false, stale: true });
        return;
      }
      this.waiting.set(++this.lastId, resolve);
      this.socket.send(JSON.stringify({ ...message, id: this.lastId }));
      this.expectAnswer();
    });
  }

  // Like `request`, and shows a refusal in the page's notice.
  async act(message) {
    setText(byId("notice"), "");
    const reply = await this.request(message);
    if (!reply.ok && !reply.stale) setText(byId("notice"), `${sentence(reply.message)}.`);
    if (!reply.ok && this.isLive) this.render(this.state);
    return reply;
  }

  expectAnswer() {
    this.deadline ??= setTimeout(() => this.drop(), PATIENCE);
  }

  receive(message) {
    clearTimeout(this.deadline);
    this.deadline = null;
    this.lastHeard = Date.now();
    if (message.type === "reply") {
      this.waiting.get(message.id)?.(message);
      this.waiting.delete(message.id);
    } else if (message.type === "alert") {
      setText(byId("notice"), `${sentence(message.message)}.`);
    } else {
      this.state[message.type] = message;
      if (this.isLive) this.render(this.state);
    }
  }

  close() {
    clearTimeout(this.deadline);
    this.deadline = null;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.waiting.forEach((resolve) => resolve({ ok: false, stale: true }));
    this.waiting.clear();
  }

  // The delay is random so that a whole hall does not come back in the same instant.
  drop(delay = 300 + 1200 * Math.random()) {
    this.close();
    this.show("Connection lost. Trying again…");
    setTimeout(() => this.connect(), delay);
  }

  show(trouble) {
    this.isLive = !trouble;
    setText(byId("offline").firstChild, trouble ?? "");
    byId("offline").hidden = this.isLive;
    document.querySelector("main").hidden = !this.isLive;
    if (this.isLive) this.render(this.state);
  }
}
