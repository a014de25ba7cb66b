// An editor for a programme of games. It knows nothing of its page, or of how a programme is kept.

import { button, changeDetector, setEnabled } from "./controls.js";
import { counted, element, sentence, setChildren, setText } from "./dom.js";

const TYPING_PAUSE = 250;
const PER_BOOK = [1, 2, 3, 4, 6];
const COLOURS = [
  "blue",
  "brown",
  "green",
  "grey",
  "orange",
  "pink",
  "purple",
  "red",
  "white",
  "yellow",
];

const copyOf = ({ name, colour, cards, per_book, prizes }) => ({
  name,
  colour,
  cards,
  per_book,
  prizes: prizes.map(({ pattern, reward }) => ({ pattern, reward })),
});

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function duration(minutes) {
  const whole = Math.max(1, Math.round(minutes));
  const hours = Math.floor(whole / 60);
  const parts = [hours && counted(hours, "hour"), whole % 60 && counted(whole % 60, "minute")];
  return parts.filter(Boolean).join(" ");
}

const percent = (chance) => (chance === null ? "unknown" : `${Math.round(chance * 100)}%`);

function gameLength({ expected_calls: calls, minutes, ties }) {
  if (calls === null) return "Length unknown until cards are in play";
  const tie = ties ? `. Chance of a tie: ${ties.map(percent).join(", then ")}` : "";
  return `About ${counted(Math.round(calls), "call")}, ${duration(minutes)}${tie}`;
}

export class ProgrammeEditor {
  // `estimate(games)` resolves to `{ok, games: [{expected_calls, minutes}], minutes}` or
  // `{ok, message}`, and `save(games)` to `{ok}`. `onEdit()` is called when `isEdited` may differ.
  // Without `save` there is no button for it, and the page reads `games` when it likes.
  constructor(target, { estimate, save, onEdit = () => {} }) {
    Object.assign(this, { estimate, save, onEdit, games: [], saved: [], isEdited: false });
    this.needsDrawing = changeDetector();
    this.needsEstimate = changeDetector();
    this.list = element("ol", "games");
    this.total = element("p", "total");
    this.total.setAttribute("role", "status");
    this.saveButton = button("Save the programme", () => this.submit(), "primary");
    this.discardButton = button("Discard changes", () => this.discard());
    const add = button("Add a game", () => this.addGame());
    const bar = element("div", "row wraps bar", this.total, add);
    if (save) bar.append(this.discardButton, this.saveButton);
    const colours = element("datalist", "", ...COLOURS.map((colour) => new Option(colour)));
    colours.id = "paper-colours";
    target.classList.add("programme-editor");
    target.append(bar, this.list, colours);
  }

  // Shows the saved programme, keeping any edits. `playing` is the number of its first game if
  // that is under way, which then stays first.
  show(programme, patterns, playing = null) {
    const moved = playing - (this.playing ?? playing);
    const wasFirstUnedited = isSame(this.games[0], this.saved[0]);
    Object.assign(this, { patterns, playing, saved: programme.games.map(copyOf) });
    if (!this.isEdited || moved >= this.games.length) {
      this.isEdited = false;
      // Fields write into the objects they were drawn from, so equal games must not replace those.
      if (!isSame(this.games, this.saved)) this.reset();
    } else if (moved > 0) this.games.splice(0, moved);
    else if (moved < 0) this.games.unshift(...this.saved.slice(0, -moved).map(copyOf));
    else if (wasFirstUnedited && !isSame(this.games[0], this.saved[0])) {
      this.games[0] = copyOf(this.saved[0]);
      this.draw();
    }
    const isRedrawn = this.needsDrawing([playing, patterns.map(({ name }) => name)]);
    if (isRedrawn) this.draw();
    if (this.needsEstimate(programme) || moved || isRedrawn) this.refresh();
  }

  // The unsaved edits as plain data, which `resume` takes before the first `show`.
  get draft() {
    const { games, saved, playing } = this;
    return this.isEdited ? { games, saved, playing } : null;
  }

  resume({ games, saved, playing }) {
    Object.assign(this, { games, saved, playing, isEdited: true });
    this.onEdit();
  }

  // Shows these games in place of any edits.
  load(games, patterns) {
    Object.assign(this, { patterns, playing: null, saved: games });
    this.discard();
  }

  reset() {
    this.games = this.saved.map(copyOf);
    this.draw();
  }

  discard() {
    this.isEdited = false;
    this.reset();
    this.refresh();
  }

  async submit() {
    const sent = this.games.map(copyOf);
    const { ok } = await this.save(sent);
    if (ok && isSame(this.games, sent)) this.isEdited = false;
    this.refresh();
  }

  edited() {
    this.isEdited = true;
    this.refresh();
  }

  refresh() {
    setEnabled(this.saveButton, this.isEdited);
    setEnabled(this.discardButton, this.isEdited);
    this.onEdit();
    clearTimeout(this.timer);
    const timer = setTimeout(async () => {
      const reply = await this.estimate(this.games.map(copyOf));
      if (timer === this.timer) this.showLengths(reply);
    }, TYPING_PAUSE);
    this.timer = timer;
  }

  showLengths({ ok, message, games, minutes }) {
    this.list.querySelectorAll(".length").forEach((length, index) => {
      setText(length, ok && games[index] ? gameLength(games[index]) : "");
    });
    const length = minutes ? `, about ${duration(minutes)} in all` : "";
    const total = `${counted(this.games.length, "game")}${length}.`;
    setText(this.total, ok ? total : `${sentence(message)}.`);
    this.total.classList.toggle("warning", !ok);
  }

  // Redraws after games or prizes have been added, moved or removed, with the focus in game `index`.
  rearranged(index, selector = "input") {
    this.draw();
    this.edited();
    const controls =
      this.list.children[Math.min(index, this.games.length - 1)].querySelectorAll(selector);
    controls[selector === "select" ? controls.length - 1 : 0].focus();
  }

  addGame() {
    const last = this.games[this.games.length - 1];
    const prizes = last ? copyOf(last).prizes : [{ pattern: this.patterns[0].name, reward: "" }];
    this.games.push({ name: "", colour: "", cards: "", per_book: last?.per_book ?? 1, prizes });
    this.rearranged(this.games.length - 1);
  }

  draw() {
    // Until the lengths arrive, the last total would be for other games.
    setText(this.total, `${counted(this.games.length, "game")}.`);
    setChildren(
      this.list,
      this.games.map((game, index) => this.gameItem(game, index)),
    );
  }

  field(text, owner, key, control, read = String) {
    control.value = owner[key];
    control.oninput = () => {
      owner[key] = read(control.value);
      this.edited();
    };
    return element("label", `field field-${key}`, element("span", "", text), control);
  }

  textField(text, owner, key, placeholder) {
    const input = Object.assign(element("input"), {
      placeholder,
      dir: "auto",
      autocomplete: "off",
    });
    if (key === "colour") input.setAttribute("list", "paper-colours");
    return this.field(text, owner, key, input);
  }

  prizeRow(game, index, prize, place) {
    const options = this.patterns.map(({ name, title }) => new Option(title, name));
    const remove = button(
      "Remove prize",
      () => {
        game.prizes.splice(place, 1);
        this.rearranged(index, "select");
      },
      "small",
    );
    setEnabled(remove, game.prizes.length > 1);
    return element(
      "div",
      "prize",
      this.field(`Prize ${place + 1} is for`, prize, "pattern", element("select", "", ...options)),
      this.textField("What is won", prize, "reward", "Optional"),
      remove,
    );
  }

  gameButtons(game, index) {
    const firstFree = this.playing === null ? 0 : 1;
    const isFree = index >= firstFree;
    const moveTo = (to) => () => {
      this.games.splice(to, 0, ...this.games.splice(index, 1));
      this.rearranged(to);
    };
    const addPrize = () => {
      const isUnused = ({ name }) => game.prizes.every(({ pattern }) => pattern !== name);
      const longestFirst = [...this.patterns].sort((a, b) => b.expected_calls - a.expected_calls);
      const { name } = longestFirst.find(isUnused) ?? longestFirst[0];
      game.prizes.push({ pattern: name, reward: "" });
      this.rearranged(index, "select");
    };
    const remove = () => {
      this.games.splice(index, 1);
      this.rearranged(index);
    };
    return [
      ["Add a prize", addPrize, true],
      ["Earlier", moveTo(index - 1), index > firstFree],
      ["Later", moveTo(index + 1), isFree && index < this.games.length - 1],
      ["Remove game", remove, isFree && this.games.length > 1],
    ].map(([text, action, isEnabled]) => {
      const made = button(text, action, "small");
      setEnabled(made, isEnabled);
      return made;
    });
  }

  gameItem(game, index) {
    const name = `Game ${(this.playing ?? 1) + index}`;
    const isPlaying = this.playing !== null && index === 0;
    const heading = element("h2", "", isPlaying ? `${name} (being played)` : name);
    const length = element("p", "length quiet");
    const perBook = element("select", "", ...PER_BOOK.map((count) => new Option(count)));
    const group = element(
      "div",
      "panel",
      element("div", "row wraps", heading, length, ...this.gameButtons(game, index)),
      element(
        "div",
        "details",
        this.textField("Name", game, "name", name),
        this.textField("Paper colour", game, "colour", "Any"),
        this.textField("Valid paper cards", game, "cards", "All, or say 1-150"),
        this.field("Cards for each guest", game, "per_book", perBook, Number),
      ),
      element(
        "div",
        "prizes",
        ...game.prizes.map((prize, place) => this.prizeRow(game, index, prize, place)),
      ),
    );
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", name);
    return element("li", "", group);
  }
}
