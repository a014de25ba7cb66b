// The record of the night, to read or download.

import { act } from "./actions.js";
import { changeDetector, onPress } from "../shared/controls.js";
import { byId, sentence, setText } from "../shared/dom.js";
import { download } from "../shared/download.js";
import { isShowing } from "./tabs.js";

async function downloadReport(link, format) {
  const { ok, text, filename } = await act(link, { type: "report", format });
  if (ok) download(new Blob([text]), filename);
}

export function setUpReport(link) {
  const hasChanged = changeDetector();
  for (const button of document.querySelectorAll("[data-format]")) {
    onPress(button, () => downloadReport(link, button.dataset.format));
  }
  return async ({ game, wins, desk }) => {
    const isOpen = isShowing("report");
    if (!hasChanged([isOpen, game, wins, desk.in_play]) || !isOpen) return;
    const reply = await link.request({ type: "report", format: "text" });
    setText(byId("report-text"), reply.ok ? reply.text : `${sentence(reply.message)}.`);
  };
}
