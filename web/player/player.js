// The player as a component. It passes events to its Python, and shows what comes back.
//
//   const connection = connectionTo(workerAddress);
//   const player = new Player(shadowRoot, { config, connection, address: () => location.href });
//   player.command({ type: "run" });
//   player.dispose();

/** @import { Connection } from "./python/connection.js" */
import { draftOf, isWorkOf } from "./drafts.js";
import { connectControls } from "./input/controls.js";
import { Editor } from "./input/editor.js";
import { connectKeyboard } from "./input/keyboard.js";
import { connectGamepads, connectPointers } from "./input/pointers.js";
import { Output } from "./output.js";
import { Speaker } from "./sound.js";
import { Startup } from "./startup.js";
import { connectStorage } from "./storage.js";
import { storedItems } from "./stored-items.js";
import { View } from "./view.js";

/**
 * All that a player knows of the page around it.
 * @typedef {object} PlayerOptions
 * @property {Config} config
 * @property {Connection} connection
 * @property {() => string} address The current address, with the options and any share link.
 * @property {PageElement} [element] What its `<run-here>` element says, if it is in one.
 * @property {boolean} [framed] Whether another page embeds this one.
 * @property {(message: object) => void} [post] Takes each message for the player's host.
 * @property {(address: string) => void} [navigate] Changes the address, without a reload.
 * @property {() => void} [reload]
 * @property {() => Promise<boolean>} [isOutdated] Whether the site has changed since the page came.
 */

export class Player {
  #postedState = "";
  #inView = new IntersectionObserver((entries) => this.#onIntersection(entries));

  /**
   * @param {HTMLElement | ShadowRoot} root It holds the markup of one player.
   * @param {PlayerOptions} options
   */
  constructor(root, options) {
    const view = new View(root);
    this.view = view;
    this.options = options;
    this.config = options.config;
    this.query = new URL(options.address()).searchParams;
    this.folder = new URL(this.config.home, options.address()).pathname;

    const ide = view.byId("ide");
    const wantsListing = options.element || this.query.has("listing") || (this.config.ideAlone && !options.framed);
    if (ide && wantsListing) ide.hidden = false;
    this.showsListing = Boolean(ide && !ide.hidden);
    const hasOtherListing = this.mayHoldWork() || (this.showsListing && (this.isShareLink() || this.query.has("src")));
    this.preloads = !options.element && (this.config.preload || this.query.has("preload") || hasOtherListing);

    this.startup = new Startup(this);
    this.speaker = new Speaker(view, this.config.sampleRate);
    this.editor = this.showsListing ? new Editor(this) : null;
    this.output = new Output(this, { ...connectStorage(this), ...this.editor?.effects });
    connectControls(this);
    connectKeyboard(this);
    connectPointers(this);
    connectGamepads(this);

    const states = new MutationObserver(() => this.#reportState());
    states.observe(view.player, { attributeFilter: ["data-state", "data-python"] });
    view.onDispose(() => [states, this.#inView].forEach((observer) => observer.disconnect()));
    view.on(document, "visibilitychange", () => this.send("visibility", { visible: !document.hidden }));
    this.#reportState();
    this.reportVisibility();
    if (this.config.startsItself) this.startup.ask("program");
    this.#takeEarlyPress();
    if (this.showsListing && this.config.listedAt && !hasOtherListing) this.#borrowListing().catch(() => {});
  }

  /** A lesson's embed comes without its listing, which its page has. Failing that, Python draws it. */
  async #borrowListing() {
    const listing = this.view.byId("listing");
    const html = await (await fetch(this.resolve(this.config.listedAt))).text();
    const theirs = new DOMParser().parseFromString(html, "text/html").getElementById("listing");
    if (!listing.hasChildNodes() && this.view.flags.python !== "ready") listing.append(...theirs.childNodes);
  }

  /** Stops the player, and frees its machine and its document. The markup is left as it stands. */
  dispose() {
    this.view.dispose();
  }

  /** Sends an event to whichever has the machine: the head start, or Python. */
  send(/** @type {PlayerEvent} */ ...event) {
    this.startup.send(...event);
  }

  /** Obeys a message from the host, such as `{ type: "run" }`. Python judges its fields. */
  command(/** @type {Record<string, any>} */ { type, text, name, bytes }) {
    if (typeof type !== "string") return;
    [text, name] = [text, name].map((field) => (field === undefined || typeof field === "string" ? field : null));
    const { startup } = this;
    if (type === "retry" && (startup.isStalled || this.#isBroken())) {
      startup.restart();
      type = "run";
    } else if (type === "retry" && this.view.flags.state === "error") {
      type = "run"; // A file was refused, and Python is as it was.
    }
    if (type === "run") startup.ask("lesson");
    else if (["reset", "load", "check"].includes(type)) startup.ask("tool");
    const isFile = bytes instanceof ArrayBuffer || bytes instanceof Uint8Array;
    const content = isFile ? Promise.resolve(bytes.slice(0, this.config.largest + 1)) : undefined;
    this.send("host_message", { message: { type, text, name } }, content);
  }

  /** Tells the player that the fragment of its address has changed. */
  addressChanged() {
    this.send("address_changed", { link: this.isShareLink() });
  }

  isShareLink() {
    return new URL(this.options.address()).hash.startsWith("#listing=");
  }

  /** Whether the editor may have a draft or an exercise to show, which only Python can do. */
  mayHoldWork() {
    if (!this.showsListing) return false;
    const { element } = this.options;
    if (element && !this.config.program) return draftOf(element, this.config.storageKeys.draft) !== undefined;
    const isWork = (key) => isWorkOf(key, this.folder, this.config.storageKeys);
    return Boolean(this.view.byId("exercise")) || Object.keys(storedItems() ?? {}).some(isWork);
  }

  /** Makes an address in the config absolute. */
  resolve(/** @type {string} */ address) {
    return new URL(address, this.options.address()).href;
  }

  /** Sends events that say afresh what can be seen, for a Python or a head start that is new. */
  reportVisibility() {
    this.#inView.disconnect();
    this.view.root.querySelectorAll("[data-observed]").forEach((element) => this.#inView.observe(element));
    this.send("visibility", { visible: !document.hidden });
  }

  #onIntersection(/** @type {IntersectionObserverEntry[]} */ entries) {
    for (const { target, isIntersecting: visible } of entries) {
      if (visible && this.preloads && !navigator.connection?.saveData) this.startup.warmUp();
      this.send("intersection", { id: target.id, visible });
    }
  }

  #isBroken() {
    return this.view.player.matches("[data-state=error]:not([data-refused]), [data-python=failed]");
  }

  async #reportState() {
    const { state } = this.view.flags;
    if (state !== this.#postedState) this.options.post?.({ type: "state", state });
    this.#postedState = state;
    const isOutdated = this.#isBroken() && (await this.options.isOutdated?.().catch(() => false));
    this.view.byId("course-changed").hidden = !isOutdated;
  }

  /** Until the script arrives, the markup remembers a press by opening a popover. */
  #takeEarlyPress() {
    const { view } = this;
    const wasPressed = "popover" in view.player && view.byId("pressed")?.matches(":popover-open");
    view.player.querySelectorAll("[data-early]").forEach((element) => element.remove());
    view.byId("run")?.removeAttribute("popovertarget");
    if (wasPressed && view.flags.state === "ready") view.byId("run").click();
  }
}
