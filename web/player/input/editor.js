// The editor: a textarea, over a layer on which Python draws the same text in colour.

/** @import { Player } from "../player.js" */
import { BUNDLE, decodeDraft, draftOf, earlierKey, encodeDraft, keyEnding, mainAndRest } from "../drafts.js";
import { indent } from "./indenting.js";
import { askToPersist } from "../storage.js";
import { storedItems } from "../stored-items.js";

const OWN_DRAFT = "own"; // This is `OWN` in protocol.py.
const LAYER_LATE_MS = 80;
const TYPING_PAUSE_MS = 300;
const ROWS_IN_GROUP = 32; // A browser lays out only the group that has changed.

export class Editor {
  #player;
  #view;
  #textarea;
  #layer;
  /** @type {Element[]} The layer's rows. There are none until Python has drawn the text. */
  #rows = [];
  /** The textarea's text, as Python last heard of it. */
  #text;
  /** @type {number | null} */
  #typedAt = null;
  #layerTimer = 0;
  #selectionTimer = 0;
  /** The stored draft from which an exercise's editor was filled. */
  #filledFrom;
  /** What that draft has after its main file, which only Python can show. */
  #otherFiles = "";
  #lastKeys = "";

  constructor(/** @type {Player} */ player) {
    const { view } = player;
    const textarea = view.byId("editor");
    this.#player = player;
    this.#view = view;
    this.#textarea = textarea;
    this.#layer = view.byId("layer");
    this.#text = textarea.value;
    // Python updates the layer by setting this property.
    Object.defineProperty(this.#layer, "rows", { set: this.#replaceRows.bind(this), configurable: true });

    view.on(textarea, "input", ({ inputType }) => this.#onInput(inputType));
    view.on(textarea, "keydown", (event) => this.#onKeyDown(event));
    view.on(textarea, "scroll", () => this.#alignLayer());
    view.on(textarea, "blur", () => this.#sendSelection());
    // From within a shadow root, this event does not reach the document in every browser.
    for (const target of new Set([document, view.tree])) view.on(target, "selectionchange", () => this.#onSelectionChange());
    view.on(textarea, "paste", (event) => {
      const [text, start, end] = [event.clipboardData.getData("text"), textarea.selectionStart, textarea.selectionEnd];
      if (view.flags.python !== "ready") player.send("pasted_early", { text, start, end });
      this.#delegate(event, "paste_in_editor", { text });
    });
    view.on(textarea, "beforeinput", (event) => {
      const keys = { historyUndo: "Ctrl+Z", historyRedo: "Ctrl+Y" }[event.inputType]; // These come from a menu.
      if (keys) this.#delegate(event, "shortcut", { keys });
    });
    // A sandbox may forbid forms, so Enter does by hand what it would do in one.
    view.on(view.byId("ide"), "keydown", ({ key, target }) => {
      if (key === "Enter" && target.matches("input")) target.closest("[data-form]")?.querySelector("button").click();
    });
    // Python sets this attribute while a draft could not be stored, so that leaving would lose it.
    view.on(window, "beforeunload", (event) => {
      if ("unsaved" in view.byId("unstored").dataset) event.preventDefault();
    });
    if (view.byId("exercise")) {
      this.#fillExercise();
      view.on(window, "storage pageshow", () => this.#fillExercise());
    }
    view.on(window, "beforeunload pagehide runhere-store", (event) => this.#storeEarlyTyping(event));
    view.onDispose(() => this.#storeEarlyTyping(new Event("dispose")));
    view.onDispose(() => clearTimeout(this.#layerTimer));
  }

  /** @type {Effects} */
  effects = {
    set_text: ({ text, over, owner, caret }) => {
      const textarea = this.#textarea;
      if (textarea.value !== over) return; // The learner has typed since, and Python will hear of it.
      if (text !== over) textarea.value = text;
      this.#noteText();
      textarea.dataset.owner = owner;
      textarea.setSelectionRange(caret, caret);
    },
    fill: ({ id, text, select }) => {
      const field = this.#view.byId(id);
      field.value = text;
      if (!select) return;
      field.focus();
      field.select();
    },
    reveal: ({ id }) => {
      const element = this.#view.byId(id);
      const box = element?.offsetParent;
      if (!box) return;
      const above = element.offsetTop - box.scrollTop;
      const room = box.clientHeight - element.offsetHeight;
      if (above < 0 || above > room) box.scrollTop = element.offsetTop - room / 2;
      if (box === this.#layer) this.#textarea.scrollTop = box.scrollTop;
    },
    scroll_to: ({ id }) => {
      this.#alignLayer();
      const isUnattended = this.#layer.contains(this.#view.byId(id)) && this.#view.tree.activeElement !== this.#textarea;
      if (!isUnattended) this.#view.byId(id)?.scrollIntoView({ block: "nearest" });
      this.#textarea.scrollTop = this.#layer.scrollTop;
    },
  };

  /** What a Python that is starting must know of the editor, in the fields of its `Open`. */
  contents() {
    const { value, dataset } = this.#textarea;
    const isOpen = !this.#view.byId("editing").hidden;
    return { editor_text: value, editor_owner: dataset.owner, editor_untouched: this.#typedAt === null, editor_open: isOpen };
  }

  /** Opens the editor without waiting for Python. Says whether there was cause to. */
  openEarly() {
    const { config, options } = this.#player;
    const { element } = options;
    if (this.#view.flags.python === "ready") return false;
    const isFilled = () => Boolean(this.#textarea.dataset.owner);
    if (!isFilled() && typeof element?.text === "string") this.#fill(draftOf(element, config.storageKeys.draft) ?? element.text, OWN_DRAFT);
    if (!isFilled() && !this.#fillFromStarter()) return false;
    this.#textarea.focus();
    return true;
  }

  #fill(/** @type {string} */ text, /** @type {string} */ owner) {
    const textarea = this.#textarea;
    [textarea.value, this.#otherFiles] = mainAndRest(text);
    textarea.setSelectionRange(0, 0);
    textarea.dataset.owner = owner;
    this.#noteText();
    for (const id of ["editing", "run-changes"]) this.#view.byId(id).hidden = false;
  }

  /** In an element, the editor is as tall as its text. */
  #noteText() {
    this.#text = this.#textarea.value;
    if (this.#player.options.element) this.#view.byId("sheet").style.setProperty("--rows", String(this.#text.split("\n").length));
  }

  #onInput(how) {
    const before = this.#text;
    const { value: after, dataset } = this.#textarea;
    if (after === before) return; // Several rows that come at once have an event each.
    this.#noteText();
    this.#typedAt = performance.now();
    askToPersist();
    const { startup } = this.#player;
    if (startup.session) startup.send("typed", { before, after, owner: dataset.owner, how });
    else startup.ask("tool"); // Python then starts with what the editor holds.
    this.#layerTimer ||= setTimeout(() => this.#watchLayer(), LAYER_LATE_MS);
  }

  #onKeyDown(/** @type {KeyboardEvent} */ event) {
    const { key = "", code = "", ctrlKey, metaKey, shiftKey, altKey, isComposing } = event;
    if (altKey || isComposing) return;
    const name = /^[!-~]+$/.test(key) ? key : code.replace(/^Key/, ""); // Other alphabets go by the key's place.
    const modifiers = (ctrlKey || metaKey ? "Ctrl+" : "") + (shiftKey ? "Shift+" : "");
    const keys = modifiers + name.charAt(0).toUpperCase() + name.slice(1);
    if (keys === "Ctrl+Enter") this.#view.byId("run-changes").click();
    const isLeaving = keys === "Tab" && this.#lastKeys === "Escape";
    this.#lastKeys = keys;
    if (this.#textarea.dataset.shortcuts.split(" ").includes(keys)) this.#delegate(event, "shortcut", { keys });
    else if (this.#view.byId("ide").dataset.language === "assembly" && !isLeaving && indent(this.#textarea, keys)) event.preventDefault();
  }

  /** Has Python make an edit in the browser's place, so that all edits share one undo history. */
  #delegate(/** @type {Event} */ event, type, details) {
    if (this.#view.flags.python !== "ready") return;
    event.preventDefault();
    this.#sendSelection();
    this.#player.send(type, details);
  }

  /** Reading the selection is slow in a long text, and Python can tell where typing leaves it. */
  #onSelectionChange() {
    if (this.#view.tree.activeElement !== this.#textarea) return;
    const isTyping = this.#typedAt !== null && performance.now() - this.#typedAt < LAYER_LATE_MS;
    if (!isTyping) return this.#sendSelection();
    clearTimeout(this.#selectionTimer);
    this.#selectionTimer = setTimeout(() => this.#sendSelection(), TYPING_PAUSE_MS);
  }

  #sendSelection() {
    clearTimeout(this.#selectionTimer);
    const { selectionStart: start, selectionEnd: end } = this.#textarea;
    this.#player.send("select", { start, end, length: this.#text.length });
  }

  #alignLayer() {
    this.#layer.scrollTop = this.#textarea.scrollTop;
  }

  /** For as long as the layer is late, the textarea shows its own text. */
  #watchLayer() {
    const { session } = this.#player.startup;
    const isLate = !session || session.unanswered.length > 0;
    this.#textarea.toggleAttribute("data-unanswered", isLate);
    this.#layerTimer = isLate ? setTimeout(() => this.#watchLayer(), LAYER_LATE_MS) : 0;
    this.#alignLayer();
  }

  /** Keeps so many of the layer's rows at each end, and replaces those between with new HTML. */
  #replaceRows([keptAtStart, keptAtEnd, html]) {
    const rows = this.#rows;
    const added = [...new Range().createContextualFragment(html).children];
    const next = rows[keptAtStart];
    const removed = rows.splice(keptAtStart, rows.length - keptAtStart - keptAtEnd, ...added);
    if (next && added.length < ROWS_IN_GROUP) {
      next.before(...added);
    } else {
      this.#layer.textContent = "";
      for (let start = 0; start < rows.length; start += ROWS_IN_GROUP) {
        this.#layer.appendChild(document.createElement("section")).append(...rows.slice(start, start + ROWS_IN_GROUP));
      }
    }
    removed.forEach((row) => row.remove());
  }

  /** An exercise's editor is open from the start, and follows other tabs until it is used. */
  #fillExercise() {
    if (!this.#player.startup.session && this.#typedAt === null && this.#rows.length === 0) this.#fillFromStarter();
  }

  /** Says whether it could. Only Python can read a share link, or the file that an address names. */
  #fillFromStarter() {
    const player = this.#player;
    const { program, starter, version } = this.#view.byId("ide").dataset;
    if (!program || player.isShareLink() || player.query.has("src")) return false;
    const owner = player.config.storageKeys.draft + player.folder + program;
    this.#filledFrom = storedItems()?.[owner];
    this.#fill(decodeDraft(this.#filledFrom, [JSON.parse(version), BUNDLE])?.text ?? starter, owner);
    return true;
  }

  /** Until Python has drawn the text, it has not stored it either. Another tab's is never replaced. */
  #storeEarlyTyping(/** @type {Event} */ leaving) {
    if (this.#typedAt === null || this.#rows.length > 0) return;
    const { value, dataset } = this.#textarea;
    try {
      if (dataset.owner === OWN_DRAFT) return this.#keepSnippet(leaving);
      if (storedItems()[dataset.owner] !== this.#filledFrom) return leaving.preventDefault();
      const draft = encodeDraft(JSON.parse(this.#view.byId("ide").dataset.version), value + this.#otherFiles);
      localStorage.setItem(dataset.owner, draft);
      this.#filledFrom = draft;
    } catch {
      leaving.preventDefault();
    }
  }

  /** A draft's key has its language, which only Python knows. So this becomes an earlier version. */
  #keepSnippet(/** @type {Event} */ leaving) {
    if (leaving.type === "beforeunload") return leaving.preventDefault();
    const { config, options } = this.#player;
    const path = `${options.element.folder}snippet${keyEnding(options.element)}`;
    localStorage.setItem(earlierKey(config.storageKeys.earlier, "page", this.#text, path), this.#text);
  }
}
