// The pictures for a deck. The server keeps them, and the page their numbers and names.

import { onChosen } from "./files.js";
import { itemField, noteItems, removeButton } from "./list.js";
import { agrees, request, upload } from "./server.js";
import { known, work } from "./work.js";
import { onPress } from "../shared/controls.js";
import { byId, counted, element, setChildren, setText } from "../shared/dom.js";

export function setUpPictures(onChange) {
  const urls = new Map();
  let leftOut = [];
  let waiting = 0;
  let queue = Promise.resolve();

  function remove(isUnwanted) {
    work.pictures = work.pictures.filter((item) => !isUnwanted(item));
    show();
    onChange();
  }

  function tile(item) {
    const image = Object.assign(element("img"), { alt: "", src: urls.get(item.picture) });
    const name = itemField(item, "name", `Name of the picture ${item.name}`, onChange);
    const button = removeButton(`Remove ${item.name}`, () => {
      const index = work.pictures.indexOf(item);
      remove((each) => each === item);
      const buttons = byId("pictures").querySelectorAll("button");
      buttons[Math.min(index, work.pictures.length - 1)]?.focus();
    });
    return element("li", "", image, element("div", "row", name, button));
  }

  function drawSummary() {
    const { length } = work.pictures;
    const next = waiting ? `Reading ${waiting} more…` : "A picture’s name is what is called.";
    setText(
      byId("picture-status"),
      length + waiting ? `${counted(length, "picture")}. ${next}` : "",
    );
    byId("clear-pictures").hidden = !length;
    setChildren(byId("picture-notes"), noteItems(leftOut));
  }

  async function show() {
    for (const { picture } of work.pictures.filter((item) => !urls.has(item.picture))) {
      const reply = await request("thumbnail", { picture });
      if (reply.lost) return;
      if (!reply.ok) {
        leftOut = [reply.message];
        return remove((item) => !urls.has(item.picture));
      }
      urls.set(picture, reply.url);
    }
    setChildren(byId("pictures"), work.pictures.map(tile));
    drawSummary();
  }

  async function addOne(file) {
    const { ok, message, picture, name, url } = await upload("picture", file);
    if (!ok) return leftOut.push(`left out ${message}`);
    if (work.pictures.some((item) => item.name === name)) {
      return leftOut.push(`left out ${file.name}: there is a picture of that name already`);
    }
    const item = { picture, name };
    urls.set(picture, url);
    work.pictures.push(item);
    byId("pictures").append(tile(item));
    onChange();
  }

  function add(files) {
    const most = known.library.limits.pictures;
    const taken = files.slice(0, Math.max(0, most - work.pictures.length - waiting));
    const surplus = counted(files.length - taken.length, "file");
    leftOut =
      taken.length < files.length ? [`left out ${surplus}: ${most} pictures is the most`] : [];
    waiting += taken.length;
    drawSummary();
    for (const file of taken.sort((a, b) => a.name.localeCompare(b.name))) {
      queue = queue.then(async () => {
        await addOne(file);
        waiting -= 1;
        drawSummary();
      });
    }
  }

  onChosen("picture-files", add);
  onChosen("picture-folder", add);
  onPress(byId("clear-pictures"), async () => {
    const detail = "The files on your computer stay as they are.";
    if (await agrees("Remove all the pictures?", detail, "Remove them")) remove(() => true);
  });
  return { show, add, settled: () => queue };
}
