// Lists that need no typing: the starter lists, and sums that the server makes.

import { keepingUp, request, stated, turns } from "./server.js";
import { change, known, work } from "./work.js";
import { button, onPress } from "../shared/controls.js";
import { byId, drawOnChange, element, setText } from "../shared/dom.js";
import { tr } from "../shared/language.js";

/** @typedef {{text: string, title?: string, tables?: number[]}} Ready */

/** @param {number} table */
function tableSwitch(table) {
  const box = Object.assign(element("input"), { type: "checkbox", value: String(table) });
  return element("label", "switch", box, `× ${table}`);
}

/** @param {string} message */
function showFault(message) {
  byId("sums-fault").hidden = !message;
  setText(byId("sums-fault"), message && stated(message));
}

/** @param {(ready: Ready) => unknown} openText */
export function setUpReadyLists(openText) {
  const upTo = /** @type {HTMLInputElement} */ (byId("up-to"));
  const boxes = () => [...byId("tables").querySelectorAll("input")];
  const beginSums = turns();

  /** @param {{tables?: number[], up_to?: number}} choice */
  async function makeSums(choice) {
    const isLatest = beginSums();
    const card = {
      size: Number(work.size),
      free_centre: work.free_centre,
      language: work.language,
    };
    const { ok, lost, message, text } = await request("sums", { ...choice, ...card });
    if (!isLatest() || lost || work.kind !== "clues") return;
    showFault(ok ? "" : message);
    if (ok) await openText({ text, tables: choice.tables });
  }

  /** @param {import("./server.js").Reply<"library">} library */
  function drawStarters({ starters = [] }) {
    drawOnChange(byId("starters"), starters, () => [
      element("b", "", tr("Start from")),
      ...starters.map(({ name, text }) =>
        button(name, () => openText({ text, title: name }), "small"),
      ),
    ]);
  }
  const askForStarters = keepingUp("library", drawStarters, byId("starters"));

  function draw() {
    const { times_tables } = known.library;
    askForStarters({ language: work.language });
    drawOnChange(byId("tables"), times_tables, () => times_tables.map(tableSwitch));
    for (const box of boxes()) box.checked = work.tables.includes(Number(box.value));
    showFault("");
  }

  byId("tables").oninput = () => {
    const ticked = boxes().filter((box) => box.checked);
    change({ tables: ticked.map((box) => Number(box.value)) });
  };
  onPress(byId("make-tables"), () => makeSums({ tables: work.tables }));
  onPress(byId("make-sums"), () => makeSums({ up_to: Number(upTo.value) }));
  return { draw, makeSums };
}
