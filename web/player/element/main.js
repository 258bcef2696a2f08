// The <run-here> element, which is all of runhere.js. Until it is pressed it is one row of buttons.
// A press fetches mount.js, which holds the player. ROW comes from course/pages/element.py.

/** @import { Mounted } from "./mount.js" */
/** @import { Program } from "./program.js" */
import { draftOf } from "../drafts.js";
import { wakeSoundCard } from "../sound-card.js";
import { isSameProgram, programOf } from "./program.js";
import { followScheme } from "./scheme.js";

// This file may be loaded as a module or as a plain script, and only a stack names it in both.
const SCRIPT_ADDRESS = /\w+:\/\/.*(?=:\d+:\d+)/.exec(new Error().stack)[0];
const ROW_STYLE = new CSSStyleSheet();
ROW_STYLE.replaceSync(ROW.style);
let failedImports = 0;

async function importPlayer() {
  if (location.protocol === "file:") throw new Error(ROW.words.file);
  const address = new URL(ROW.player, SCRIPT_ADDRESS);
  if (failedImports) address.search = `again=${failedImports}`; // A browser remembers a failure.
  return import(address.href).catch(() => {
    failedImports++;
    throw new Error(address.origin === location.origin ? ROW.words.missing : ROW.words.cors.replace("{host}", address.host));
  });
}

class RunHere extends HTMLElement {
  static observedAttributes = ["src", "lesson", "language", "buttons", "pad", "keys", "open", "id"];

  /** @type {Program | null} What the player was made for, from the moment that one is asked for. */
  #program = null;
  /** @type {Promise<Mounted | null> | null} It gives null if the player could not be had. */
  #mounting = null;
  /** @type {Mounted | null} */
  #mounted = null;
  /** @type {KeyboardEvent[] | null} The keys that are pressed between a press on the row and the player. */
  #earlyKeys = null;
  /** @type {((result: object | null) => void)[]} Those who await a `check`, in order. */
  #checks = [];

  constructor() {
    super();
    this.attachShadow({ mode: "open" });
    this.#drawRow();
  }

  // The methods are the iframe's messages.

  run = () => this.#command({ type: "run" });
  pause = () => this.#command({ type: "pause" });
  reset = () => this.#command({ type: "reset" });
  retry = () => this.#command({ type: "retry" });
  type = (/** @type {string} */ text) => this.#command({ type: "type", text });

  /** Runs another program: a listing, a file's bytes, or `{ text, bytes, name }`. */
  load = (program, name = undefined) => {
    const isBytes = program instanceof ArrayBuffer || program instanceof Uint8Array;
    const given = typeof program === "string" ? { text: program } : isBytes ? { bytes: program } : program;
    return this.#command({ name, ...given, type: "load" });
  };

  /** Plays the lesson's tries. Gives the `result`, or null if there is no player to give one. */
  check = () => {
    this.#command({ type: "check" });
    return new Promise((resolve) => this.#checks.push(resolve));
  };

  connectedCallback() {
    this.#followScheme();
    this.#reconsiderSoon();
  }

  disconnectedCallback() {
    this.#reconsiderSoon();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.#reconsiderSoon();
  }

  /** A move is a removal and then an insertion, and a block may be parsed after its element. */
  #reconsiderSoon() {
    if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => this.#reconsider(), { once: true });
    else setTimeout(() => this.#reconsider());
  }

  /** Reads what the element is to run, and drops any player that was made for something else. */
  #currentProgram() {
    const program = this.isConnected ? programOf(this, this.#program?.block) : null;
    if (this.#program && !isSameProgram(this.#program, program)) this.#unmount();
    if (this.#program) this.#program.block = program.block; // The page may have drawn it anew.
    return program;
  }

  /** Brings the element up to date with its place and its attributes. */
  #reconsider() {
    const program = this.#currentProgram();
    if (!this.isConnected) return;
    this.#mounted?.setBlock(program.block);
    if (this.hasAttribute("open")) this.#mount().then((mounted) => mounted?.showScreen(true));
    if (this.#program) return;
    this.#showMistake(program ? "" : ROW.words.noBlock);
    const hasDraft = program && draftOf(program.element, ROW.draftPrefix) !== undefined;
    this.#byId("launcher-note").textContent = hasDraft ? ROW.words.hasDraft : "";
  }

  #drawRow() {
    const root = this.shadowRoot;
    root.innerHTML = ROW.markup;
    root.adoptedStyleSheets = [ROW_STYLE];
    const frame = this.#byId("frame");
    frame.addEventListener("click", (event) => this.#onPress(event), { capture: true });
    for (const type of ["keydown", "keypress", "keyup"]) frame.addEventListener(type, (event) => this.#onKey(event));
  }

  /** Holds back a press on the row until there is a player to take it. */
  async #onPress(/** @type {Event} */ event) {
    const { id } = /** @type {Element} */ (event.target).closest("#run, #edit") ?? {};
    if (id) this.#currentProgram();
    if (!id || this.#mounted) return;
    event.stopPropagation();
    wakeSoundCard(ROW.sampleRate);
    if (this.#earlyKeys) return; // This is a second press.
    this.#earlyKeys = [];
    const mounted = await this.#mount();
    const keys = this.#earlyKeys;
    this.#earlyKeys = null;
    if (!mounted) return;
    (this.#byId(id) ?? this.#byId("run")).click(); // A game with no program has no Edit.
    keys.forEach((key) => mounted.replay(key));
  }

  /** A theme's shortcuts cannot see that a field in here has the focus, so they must not hear its keys. */
  #onKey(/** @type {any} */ event) {
    const isEarly = this.#earlyKeys && event.key !== "Tab" && !(event.ctrlKey || event.metaKey);
    if (isEarly) {
      this.#earlyKeys.push(event);
      event.preventDefault();
    }
    if (isEarly || event.target.closest("#player, #ide")) event.stopPropagation();
  }

  async #command(/** @type {Record<string, any>} */ message) {
    if (navigator.userActivation?.isActive) wakeSoundCard(ROW.sampleRate);
    const mounted = await this.#mount();
    if (mounted) mounted.command(message);
    else this.#abandonChecks();
  }

  #mount() {
    const program = this.#currentProgram();
    if (this.#mounting) return this.#mounting;
    this.#showMistake(program ? "" : ROW.words.noBlock);
    if (!program) return Promise.resolve(null);
    this.#program = program;
    this.#byId("launcher-note").textContent = ROW.words.starting;
    this.#mounting = this.#fetchPlayer(program);
    return this.#mounting;
  }

  async #fetchPlayer(/** @type {Program} */ program) {
    try {
      const { prepare } = await importPlayer();
      const mount = await prepare(this, program, SCRIPT_ADDRESS, ROW.words);
      if (this.#program !== program) return null; // It was removed or changed meanwhile.
      this.#mounted = mount((message) => this.#program === program && this.#announce(message));
      return this.#mounted;
    } catch (error) {
      if (this.#program !== program) return null;
      this.#program = this.#mounting = null;
      this.#byId("launcher-note").textContent = "";
      this.#showMistake(error.message);
      return null;
    }
  }

  #unmount() {
    this.#mounted?.dispose();
    this.#program = this.#mounting = this.#mounted = null;
    this.#abandonChecks();
    this.#drawRow();
    this.#followScheme();
  }

  #followScheme() {
    followScheme(this.#byId("host-colour"), this.#byId("desk"));
  }

  #abandonChecks() {
    this.#checks.splice(0).forEach((resolve) => resolve(null));
  }

  #showMistake(/** @type {string} */ cause) {
    const isNew = cause && this.#byId("mistake").textContent !== cause;
    const state = cause ? "error" : "ready";
    this.#byId("mistake").textContent = cause;
    this.#byId("player").dataset.state = state;
    this.#announce({ type: "state", state });
    if (isNew) this.#announce({ type: "error", cause });
  }

  /** Turns one of the player's messages into an event. An `error` that bubbled would look like a script's. */
  #announce(/** @type {Record<string, any>} */ { type, ...detail }) {
    if (type === "state" && this.dataset.state === detail.state) return;
    if (type === "state") this.dataset.state = detail.state;
    if (type === "result") this.#checks.shift()?.(detail);
    if (type === "error" && this.#mounted?.hasFailed) this.#abandonChecks();
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: type !== "error", composed: true }));
  }

  #byId(/** @type {string} */ id) {
    return this.shadowRoot.getElementById(id);
  }
}

if (!customElements.get("run-here")) customElements.define("run-here", RunHere);
