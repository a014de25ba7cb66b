// A list of words or clues: how the server read it, and corrections made in place.

import { onChosen } from "./files.js";
import { setUpReadyLists } from "./ready-lists.js";
import { agrees, stated, turns, upload } from "./server.js";
import { change, controlNamed, work } from "./work.js";
import { button, onPress } from "../shared/controls.js";
import { byId, drawOnChange, element, setChildren, setText } from "../shared/dom.js";
import { language, tr, trCount } from "../shared/language.js";

/**
 * @typedef {View.ReadList & View.AmbiguousList & Pick<View.AppRefusal, "message" | "remedies">} Read
 * @typedef {Read & {text: string, choice: View.ListChoice, isCorrected: boolean,
 *   readIn?: string, encoding?: string, readyText?: string, readyTitle?: string,
 *   readyTables?: number[]}} List
 */

const TYPING_PAUSE = 300;
const ROWS_AT_ONCE = 120;
/** @type {Record<string, {label: string, hint: string}>} */
const WORDING = {
  words: {
    label: tr("Type or paste your words, one on each line"),
    hint: tr("Apple\nBanana\nCherry"),
  },
  clues: {
    label: tr("Type one clue and answer a line, or paste two columns"),
    hint: tr("7 × 8 = 56\nCapital of France = Paris"),
  },
};

/** @returns {Read} */
const unread = () => ({
  items: [],
  notes: [],
  columns: [],
  readings: [],
  other: null,
  layout: "",
  message: "",
  remedies: [],
});

export const currentList = () =>
  (work.lists[work.kind] ??= { ...unread(), text: "", choice: {}, isCorrected: false });

// A made bingo's list. Its text is there for anyone who would rather type than correct.
/** @param {View.DraftItem[]} items @returns {List} */
export function listOf(items) {
  const text = items.map(({ name, clue }) => (clue ? `${clue} = ${name}` : name)).join("\n");
  return { ...unread(), items, text, choice: {}, isCorrected: true };
}

/** @param {List} list */
const remediesFor = ({ remedies, notes }) => [...remedies, ...notes.flatMap((n) => n.remedies)];

/**
 * @param {View.DraftItem} item @param {"name" | "clue"} key
 * @param {string} label @param {() => void} onEdit
 */
export function itemField(item, key, label, onEdit) {
  const input = Object.assign(element("input"), { value: item[key] ?? "", dir: "auto" });
  input.setAttribute("aria-label", label);
  input.oninput = () => {
    item[key] = input.value;
    onEdit();
  };
  return input;
}

/** @param {HTMLElement} rows @param {View.DraftItem[]} items */
export function makeRoom(rows, items) {
  for (const key of /** @type {const} */ (["clue", "name"])) {
    const longest = Math.max(6, ...items.map((item) => item[key]?.length ?? 0));
    rows.style.setProperty(`--${key}`, String(longest));
  }
}

/** @param {string} label @param {() => void} action */
export function removeButton(label, action) {
  const made = button("×", action, "small remove");
  made.setAttribute("aria-label", label);
  return made;
}

/** @param {List} list @param {File} [file] */
function status({ items: { length }, readings, layout, message }, file) {
  if (message) return stated(message);
  if (readings.length) return tr("This list can be read in more than one way. Which do you mean?");
  if (!length) return "";
  const count =
    work.kind === "clues"
      ? trCount("{count:,} clue.", "{count:,} clues.", length)
      : trCount("{count:,} entry.", "{count:,} entries.", length);
  const how = file
    ? tr("{file} was read as: {layout}.", { file: file.name, layout })
    : tr("The list was read as: {layout}.", { layout });
  return [count, layout && how, tr("Correct any of them here.")].filter(Boolean).join(" ");
}

/** @param {() => void} onChange */
export function setUpList(onChange) {
  const box = /** @type {HTMLTextAreaElement} */ (byId("list"));
  const encodings = /** @type {HTMLSelectElement} */ (byId("encoding"));
  /** @type {WeakMap<List, File>} */
  const files = new WeakMap();
  const beginReading = turns();
  const readyLists = setUpReadyLists(openReady);
  let rows = ROWS_AT_ONCE;
  let reading = Promise.resolve();

  /** @param {List} list @param {boolean} isClued @param {() => boolean} isLatest @param {number} pause */
  async function readNow(list, isClued, isLatest, pause) {
    await new Promise((done) => setTimeout(done, pause));
    if (!isLatest()) return;
    const file = files.get(list);
    const choice = { ...list.choice, clues: isClued && list.choice.clues, clued: isClued };
    const source = file ?? (list.text.trim() && new File([list.text], tr("your list")));
    const encoding = file ? list.encoding : "utf-8";
    const reply = source ? await upload("read", source, { ...choice, encoding }) : null;
    if (!isLatest() || reply?.lost) return;
    Object.assign(list, unread(), reply, { readIn: language });
    rows = ROWS_AT_ONCE;
    draw();
    const isAtList = document.activeElement !== controlNamed("language");
    if (isAtList && byId("readings").firstChild)
      byId("readings").scrollIntoView({ block: "nearest" });
    onChange();
  }

  /** @param {Partial<List>} changes */
  function read(changes, pause = 0) {
    const list = Object.assign(currentList(), changes, { readIn: "" });
    change();
    reading = readNow(list, work.kind === "clues", beginReading(), pause);
  }

  /** @param {string} text @param {number} [pause] */
  function readText(text, pause) {
    files.delete(currentList());
    read({ text, choice: {} }, pause);
  }

  async function mayReplace() {
    const detail = tr("Any corrections that you have just made to this list will be lost.");
    if (currentList().isCorrected && !(await agrees(tr("Start again?"), detail, tr("Start again"))))
      return false;
    currentList().isCorrected = false;
    return true;
  }

  /** @param {File} file */
  async function readFile(file) {
    if (!(await mayReplace())) return;
    files.set(currentList(), file);
    read({ text: "", choice: {}, encoding: "" });
  }

  /** @param {import("./ready-lists.js").Ready} ready */
  async function openReady({ text, title, tables }) {
    const list = currentList();
    const isUsersOwn = files.has(list) || (list.text.trim() && list.text !== list.readyText);
    const detail = tr("The list that you have now will be lost.");
    if (isUsersOwn && !(await agrees(tr("Replace your list?"), detail, tr("Replace it")))) return;
    list.readyText = box.value = text;
    list.readyTables = tables;
    box.scrollTop = 0;
    if (title && (!work.title || work.title === list.readyTitle)) {
      list.readyTitle = work.title = controlNamed("title").value = title;
    }
    readText(text);
    await reading;
  }

  function corrected() {
    beginReading();
    Object.assign(currentList(), { isCorrected: true, message: "", remedies: [], readings: [] });
    drawSummary();
    onChange();
  }

  /** @param {string} [clues] */
  async function readAsClues(clues) {
    const words = currentList();
    byId("kind-clues").click();
    if (!(await mayReplace())) return;
    files.set(currentList(), files.get(words));
    read({ text: words.text, encoding: words.encoding, choice: { clues } });
  }

  // Nothing for a remedy that needs a value from the user, or that has a control of its own.
  /** @param {View.Remedy} remedy */
  function remedyButtons({ label, option, value }) {
    const { choice, other } = currentList();
    const given = typeof value === "string" ? value : undefined;
    const offer = (/** @type {() => unknown} */ apply) => [button(label, apply, "small")];
    if (option === "clues" && work.kind !== "clues") return offer(() => readAsClues(given));
    if (option !== "split" && option !== "column" && option !== "clues") return [];
    if (!given || other?.choice[option] === given) return [];
    return offer(() => read({ choice: { ...choice, [option]: given } }));
  }

  /** @param {List} list @param {boolean} canReread */
  function noteItems({ remedies, notes }, canReread) {
    return [{ text: "", remedies }, ...notes]
      .map(({ text, remedies }) => [
        ...(text ? [stated(text)] : []),
        ...(canReread ? remedies.flatMap(remedyButtons) : []),
      ])
      .filter((parts) => parts.length)
      .map((parts) => element("li", "", ...parts));
  }

  /**
   * @param {string} name @param {string} example
   * @param {View.ListChoice} choice @param {boolean} [isChosen]
   */
  function choiceButton(name, example, choice, isChosen) {
    const made = button(name, () => read({ choice }), "small");
    made.append(" ", element("small", "", example));
    if (isChosen !== undefined) made.setAttribute("aria-pressed", String(isChosen));
    return made;
  }

  /** @param {List} list */
  function choiceRows({ readings, other, columns, choice }) {
    /** @param {string} heading @param {Node[]} buttons */
    const row = (heading, buttons) => {
      const made = element("div", "row wraps", element("span", "", heading), ...buttons);
      made.setAttribute("role", "group");
      made.setAttribute("aria-label", heading);
      return made;
    };
    /** @param {View.ListReading} each */
    const reading = (each) => choiceButton(each.name, each.examples.join(" · "), each.choice);
    if (readings.length) return [row(tr("Read it as"), readings.map(reading))];
    if (other) return [row(tr("Or"), [reading(other)])];
    if (columns.length < 2) return [];
    /** @type {Record<string, string>} */
    const chosen = { column: columns.find((each) => each.is_chosen)?.column };
    if (work.kind === "clues") chosen.clues = columns.find((each) => each.is_called)?.column;
    return Object.keys(chosen).map((role) => {
      const rival = role === "column" ? "clues" : "column";
      /** @param {View.ListColumn} offered */
      const offer = ({ name, example, column }) => {
        const swapped = chosen[rival] === column ? chosen[role] : chosen[rival];
        const wanted = { [role]: column, [rival]: swapped, split: chosen.clues && choice.split };
        return choiceButton(name, example, wanted, column === chosen[role]);
      };
      return row(role === "column" ? tr("On the cards") : tr("Called out"), columns.map(offer));
    });
  }

  /** @param {View.DraftItem} item @param {number} index @param {View.DraftItem[]} items */
  function entryRow(item, index, items) {
    const remove = () => {
      items.splice(index, 1);
      corrected();
      draw();
      (byId("entries").querySelectorAll("button")[index] ?? byId("add-entry")).focus();
    };
    const number = index + 1;
    const clue = itemField(item, "clue", tr("Clue {number}", { number }), corrected);
    return element(
      "li",
      "row",
      ...(work.kind === "clues" ? [clue] : []),
      itemField(item, "name", tr("Entry {number}", { number }), corrected),
      removeButton(tr("Remove entry {number}", { number }), remove),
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
    const { remedies, notes, readings, other, columns, choice } = list;
    const offers = [work.kind, canReread, remedies, notes, readings, other, columns, choice];
    const choiceButtons = () => [...byId("readings").querySelectorAll("button")];
    const focused = choiceButtons().findIndex((each) => each === document.activeElement);
    drawOnChange(byId("list-notes"), offers, () => noteItems(list, canReread));
    drawOnChange(byId("readings"), offers, () => (canReread ? choiceRows(list) : []));
    choiceButtons()[focused]?.focus();
    const isInDoubt = list.encoding || remediesFor(list).some((r) => r.option === "encoding");
    byId("encodings").hidden = !(canReread && files.has(list) && isInDoubt);
    encodings.value = list.encoding ?? "";
  }

  function draw() {
    byId("encodings").hidden = true;
    readyLists.draw();
    if (!WORDING[work.kind]) return;
    const { items, text } = currentList();
    setText(byId("list-label"), WORDING[work.kind].label);
    box.placeholder = WORDING[work.kind].hint;
    if (box.value !== text) box.value = text;
    makeRoom(byId("entries"), items);
    byId("entries").classList.toggle("clued", work.kind === "clues");
    const row = (/** @type {View.DraftItem} */ item, index = 0) => entryRow(item, index, items);
    setChildren(byId("entries"), items.slice(0, rows).map(row));
    drawSummary();
  }

  function show() {
    const list = WORDING[work.kind] && currentList();
    const { words } = work.lists;
    const isUnused = work.kind === "clues" && !list.readIn && !list.text && !list.isCorrected;
    if (isUnused && words?.text.includes("=")) list.text = words.text;
    draw();
    // A reload may have come between the typing and its reading, or changed the notes' language.
    if (list?.text && list.readIn !== language && !list.isCorrected) read({});
  }

  // Each language writes its times tables in its own way, and is often chosen after them.
  function followLanguage() {
    show();
    const list = work.kind === "clues" && currentList();
    const isUntouched = list && list.text === list.readyText && !list.isCorrected;
    if (isUntouched && list.readyTables)
      reading = readyLists.makeSums({ tables: list.readyTables });
  }

  box.oninput = () => readText(box.value, TYPING_PAUSE);
  encodings.onchange = () => read({ encoding: encodings.value });
  onChosen("list-file", ([file]) => readFile(file));
  onPress(byId("read-again"), async () => {
    if (!(await mayReplace())) return;
    read({});
    drawSummary();
    box.focus();
  });
  onPress(byId("reread"), () => {
    read({ choice: {} });
    box.focus();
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
  return { show, followLanguage, readFile, settled: () => reading };
}
