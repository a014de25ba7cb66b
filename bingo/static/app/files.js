// Files that are chosen or dropped.

import { onPress } from "../shared/controls.js";
import { byId } from "../shared/dom.js";

// Systems leave files of their own in a folder, which nobody meant to choose.
const isMeant = ({ name }) => !/^(\.|(thumbs\.db|desktop\.ini)$)/i.test(name);

export function onChosen(id, action) {
  const input = byId(id);
  onPress(document.querySelector(`[data-opens="${id}"]`), () => input.click());
  input.onchange = () => {
    const files = [...input.files].filter(isMeant);
    input.value = "";
    if (files.length) action(files);
  };
}

async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((done, fail) => entry.file(done, fail))];
  const reader = entry.createReader();
  const files = [];
  for (;;) {
    const batch = await new Promise((done, fail) => reader.readEntries(done, fail));
    if (!batch.length) return files;
    for (const each of batch.filter(isMeant)) files.push(...(await filesIn(each)));
  }
}

// Anywhere on the page, so that a near miss does not open the file in its place.
export function onDropped(action) {
  const carriesFiles = (event) => event.dataTransfer.types.includes("Files");
  const highlight = (isOn) => document.body.classList.toggle("is-dropping", isOn);
  document.addEventListener("dragleave", () => highlight(false));
  document.addEventListener("dragover", (event) => {
    if (highlight(carriesFiles(event))) event.preventDefault();
  });
  document.addEventListener("drop", async (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    highlight(false);
    const items = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    const found = items.map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? filesIn(entry) : item.getAsFile();
    });
    const files = (await Promise.all(found)).flat();
    if (files.length) action(files);
  });
}
