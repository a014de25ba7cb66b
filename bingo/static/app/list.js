// A list of words or clues: how the server read it, and corrections made in place.

import { onChosen } from "./files.js";
import { agrees, stated, turns, upload } from "./server.js";
import { change, work } from "./work.js";
import { button, onPress } from "../shared/controls.js";
import { byId, drawOnChange, element, setChildren, setText } from "../shared/dom.js";

const TYPING_PAUSE = 300;
const ROWS_AT_ONCE = 120;
const TABLES = [2, 3, 4, 5, 6, 7, 8, 9];
const WORDING = {
  words: {
    label: "Type or paste your words, one on each line",
    hint: "Apple\nBanana\nCherry",
    example: `Apple Apricot Banana Cherry Coconut Damson Date Fig Gooseberry Grape Guava Kiwi Lemon
      Lime Lychee Mango Melon Nectarine Olive Orange Papaya Peach Pear Pineapple Plum Quince
      Raspberry Rhubarb Satsuma Strawberry`.replace(/\s+/g, "\n"),
  },
  clues: {
    label: "Type one clue and answer a line, or paste two columns",
    hint: "7 × 8 = 56\nCapital of France = Paris",
    example: TABLES.flatMap((a) => TABLES.map((b) => `${a} × ${b} = ${a * b}`)).join("\n"),
  },
};

const unread = () => ({
  items: [],
  notes: [],
  columns: [],
  readings: [],
  other: null,
  layout: "",
  message: "",
});

export const currentList = () =>
  (work.lists[work.kind] ??= { ...unread(), text: "", choice: {}, isCorrected: false });

// A made bingo's list. Its text is there for anyone who would rather type than correct.
export function listOf(items) {
  const text = items.map(({ name, clue }) => (clue ? `${clue} = ${name}` : name)).join("\n");
  return { ...unread(), items, text, choice: {}, isCorrected: true };
}

export const noteItems = (notes) => notes.map((note) => element("li", "", stated(note)));

export function itemField(item, key, label, onEdit) {
  const input = Object.assign(element("input"), { value: item[key] ?? "", dir: "auto" });
  input.setAttribute("aria-label", label);
  input.oninput = () => {
    item[key] = input.value;
    onEdit();
  };
  return input;
}

export function removeButton(label, action) {
  const made = button("×", action, "small remove");
  made.setAttribute("aria-label", label);
  return made;
}

function status({ items, readings, layout, message }, source) {
  if (message) return stated(message);
  if (readings.length) return "This list can be read in more than one way. Which do you mean?";
  if (!items.length) return "";
  const how = layout && `, read${source ? ` from ${source.name}` : ""} as ${layout}`;
  const noun = work.kind === "clues" ? ["clue", "clues"] : ["entry", "entries"];
  return `${items.length} ${noun[items.length === 1 ? 0 : 1]}${how}. Correct any of them here.`;
}

export function setUpList(onChange) {
  const files = new WeakMap();
  const beginReading = turns();
  let rows = ROWS_AT_ONCE;
  let reading = Promise.resolve();

  async function readNow(list, isClued, isLatest, pause) {
    await new Promise((done) => setTimeout(done, pause));
    if (!isLatest()) return;
    const file = files.get(list);
    const choice = { ...list.choice, clues: isClued && (list.choice.clues ?? "1") };
    let reply = {};
    if (file) reply = await upload("read", file, choice);
    else if (list.text.trim()) {
      const pasted = new File([list.text], "your list");
      reply = await upload("read", pasted, { ...choice, encoding: "utf-8" });
    }
    if (!isLatest() || reply.lost) return;
    Object.assign(list, unread(), reply, { isRead: true });
    rows = ROWS_AT_ONCE;
    draw();
    onChange();
  }

  function read(changes, pause = 0) {
    const list = Object.assign(currentList(), changes, { isRead: false });
    change();
    reading = readNow(list, work.kind === "clues", beginReading(), pause);
  }

  function readText(text, pause) {
    files.delete(currentList());
    read({ text, choice: {} }, pause);
  }

  async function mayReplace() {
    const detail = "Any corrections that you have just made to this list will be lost.";
    if (currentList().isCorrected && !(await agrees("Start again?", detail, "Start again")))
      return false;
    currentList().isCorrected = false;
    return true;
  }

  async function readFile(file) {
    if (!(await mayReplace())) return;
    files.set(currentList(), file);
    read({ text: "", choice: {} });
  }

  function corrected() {
    beginReading();
    Object.assign(currentList(), { isCorrected: true, message: "", readings: [] });
    drawSummary();
    onChange();
  }

  function choiceButton(name, example, choice, isChosen) {
    const made = button(name, () => read({ choice }), "small");
    made.append(" ", element("small", "", example));
    if (isChosen !== undefined) made.setAttribute("aria-pressed", isChosen);
    return made;
  }

  function choiceRows({ readings, other, columns, choice }) {
    const row = (heading, buttons) => {
      const made = element("div", "row wraps", element("span", "", heading), ...buttons);
      made.setAttribute("role", "group");
      made.setAttribute("aria-label", heading);
      return made;
    };
    const reading = (each) => choiceButton(each.name, each.examples.join(" · "), each.choice);
    if (readings.length) return [row("Read it as", readings.map(reading))];
    if (other) return [row("Or", [reading(other)])];
    if (columns.length < 2) return [];
    const chosen = { column: columns.find((each) => each.is_chosen)?.column };
    if (work.kind === "clues") chosen.clues = choice.clues ?? "1";
    return Object.keys(chosen).map((role) => {
      const rival = role === "column" ? "clues" : "column";
      const offer = ({ name, example, column }) => {
        const swapped = chosen[rival] === column ? chosen[role] : chosen[rival];
        const wanted = { [role]: column, [rival]: swapped, split: chosen.clues && choice.split };
        return choiceButton(name, example, wanted, column === chosen[role]);
      };
      return row(role === "column" ? "On the cards" : "Called out", columns.map(offer));
    });
  }

  function entryRow(item, index, items) {
    const remove = () => {
      items.splice(index, 1);
      corrected();
      draw();
      (byId("entries").children[index]?.lastChild ?? byId("add-entry")).focus();
    };
    const clue = itemField(item, "clue", `Clue ${index + 1}`, corrected);
    return element(
      "li",
      "row",
      ...(work.kind === "clues" ? [clue] : []),
      itemField(item, "name", `Entry ${index + 1}`, corrected),
      removeButton(`Remove entry ${index + 1}`, remove),
    );
  }

  function drawSummary() {
    const list = currentList();
    const canReread = !list.isCorrected && Boolean(list.text || files.has(list));
    byId("source").hidden = list.isCorrected;
    byId("corrected").hidden = !list.isCorrected;
    byId("reread").hidden = !canReread || !Object.values(list.choice).some(Boolean);
    byId("more-entries").hidden = list.items.length <= rows;
    setText(byId("list-status"), status(list, files.get(list)));
    byId("list-status").classList.toggle("warning", Boolean(list.message));
    drawOnChange(byId("list-notes"), list.notes, () => noteItems(list.notes));
    const focused = [...byId("readings").querySelectorAll("button")].indexOf(
      document.activeElement,
    );
    setChildren(byId("readings"), canReread ? choiceRows(list) : []);
    byId("readings").querySelectorAll("button")[focused]?.focus();
  }

  function draw() {
    if (!WORDING[work.kind]) return;
    const { items, text } = currentList();
    setText(byId("list-label"), WORDING[work.kind].label);
    byId("list").placeholder = WORDING[work.kind].hint;
    if (byId("list").value !== text) byId("list").value = text;
    byId("example").hidden = Boolean(text);
    byId("entries").classList.toggle("clued", work.kind === "clues");
    const row = (item, index) => entryRow(item, index, items);
    setChildren(byId("entries"), items.slice(0, rows).map(row));
    drawSummary();
  }

  function show() {
    const list = WORDING[work.kind] && currentList();
    const { words } = work.lists;
    const isUnused = work.kind === "clues" && !list.isRead && !list.text && !list.isCorrected;
    if (isUnused && words?.text.includes("=")) list.text = words.text;
    draw();
    // A reload may have come between the typing and its reading.
    if (list?.text && !list.isRead && !list.isCorrected) read({});
  }

  byId("list").oninput = () => readText(byId("list").value, TYPING_PAUSE);
  onChosen("list-file", ([file]) => readFile(file));
  onPress(byId("example"), () => {
    readText(WORDING[work.kind].example);
    byId("list").focus();
  });
  onPress(byId("read-again"), async () => {
    if (!(await mayReplace())) return;
    read({});
    drawSummary();
    byId("list").focus();
  });
  onPress(byId("reread"), () => {
    read({ choice: {} });
    byId("list").focus();
  });
  onPress(byId("more-entries"), () => {
    rows *= 2;
    draw();
  });
  onPress(byId("add-entry"), () => {
    currentList().items.unshift({ name: "", clue: "" });
    corrected();
    draw();
    byId("entries").querySelector("input").focus();
  });
  return { show, readFile, settled: () => reading };
}
