// The record of the night, to read or download.

import { act } from "./actions.js";
import { changeDetector, onPress } from "./controls.js";
import { byId, element, sentence, setText } from "./dom.js";
import { isShowing } from "./tabs.js";

// A browser may ask where to save the file before it reads it.
const KEEP_FILE_FOR = 10 * 60 * 1000;

async function download(link, format) {
  const { ok, text, filename } = await act(link, { type: "report", format });
  if (!ok) return;
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(element("a"), { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_FOR);
}

export function setUpReport(link) {
  const hasChanged = changeDetector();
  for (const button of document.querySelectorAll("[data-format]")) {
    onPress(button, () => download(link, button.dataset.format));
  }
  return async ({ game, wins, desk }) => {
    const isOpen = isShowing("report");
    if (!hasChanged([isOpen, game, wins, desk.in_play]) || !isOpen) return;
    const reply = await link.request({ type: "report", format: "text" });
    setText(byId("report-text"), reply.ok ? reply.text : `${sentence(reply.message)}.`);
  };
}
