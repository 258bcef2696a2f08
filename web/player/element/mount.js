// The part of the <run-here> element that a press fetches: a player, and what it shows and hides.

/** @import { Desk } from "./desks.js" */
/** @import { Program } from "./program.js" */
/** @typedef {MountedPlayer} Mounted */
import { Player } from "../player.js";
import { hideBlock } from "./authors-block.js";
import { lessonDesk, ownConnection, snippetDesk } from "./desks.js";

const PLAYER_STYLE = new CSSStyleSheet();
PLAYER_STYLE.replaceSync(KIT.style);
const OPENS_SCREEN = "#run, #run-changes, #watch-button, [data-starts]";
const DRAIN_POLL_MS = 100;

/** Fetches what a program needs, and gives the function that mounts it. An error is for the reader. */
export async function prepare(/** @type {HTMLElement} */ host, /** @type {Program} */ program, scriptAddress, words) {
  const connection = ownConnection(scriptAddress);
  const isStored = KIT.storesSnippets || host.hasAttribute("stored");
  const wantsStored = isStored && (!connection.isReady || host.hasAttribute("open"));
  // A course's page says in `stored` what stands for the text of a file that has a head start.
  const storedText = wantsStored && (program.element.text ?? host.getAttribute("stored"));
  const desk = await (program.lesson ? lessonDesk(program, words) : snippetDesk(program, scriptAddress, storedText));
  if (connection.isReady) desk.config.headStart = null;
  return (post) => new MountedPlayer(host, program, desk, { connection, post, words });
}

/** A player in an element's shadow root. Its editor stands in for the author's block when it is wanted. */
class MountedPlayer {
  #host;
  #player;
  #words;
  #hadFailed = false;
  /** @type {HTMLElement | undefined} */
  #block;
  /** @type {(() => void) | null} Shows the author's block again, while it is hidden. */
  #restoreBlock = null;

  constructor(/** @type {HTMLElement} */ host, /** @type {Program} */ program, /** @type {Desk} */ desk, options) {
    const root = host.shadowRoot;
    const { connection, post, words } = options;
    this.#host = host;
    this.#words = words;
    this.#block = program.block;
    root.getElementById("desk").toggleAttribute("data-lesson", Boolean(program.lesson));
    this.#insert(desk, program.element.text);
    this.#player = new Player(root.getElementById("frame"), { ...desk, connection, post, element: program.element, address: () => desk.address });

    const { view } = this.#player;
    view.on(view.byId("desk"), "click", ({ target }) => target.closest(OPENS_SCREEN) && this.showScreen(true), { capture: true });
    view.on(view.byId("close"), "click", () => {
      view.byId("run").focus();
      this.showScreen(false);
    });
    const changes = new MutationObserver(() => this.#update());
    const attributeFilter = ["hidden", "data-changed", "data-watching", "data-busy", "data-state"];
    changes.observe(view.byId("desk"), { subtree: true, attributeFilter });
    view.onDispose(() => changes.disconnect());
    this.#update();
  }

  get hasFailed() {
    return this.#player.startup.hasGivenUp;
  }

  command(/** @type {Record<string, any>} */ message) {
    if (["run", "reset", "load", "retry"].includes(message.type)) {
      this.showScreen(true);
      this.#player.speaker.claim();
    }
    this.#player.command(message);
  }

  /** Gives the screen or the editor a key that was pressed before either was there. */
  replay(/** @type {KeyboardEvent} */ key) {
    const focused = this.#player.view.tree.activeElement;
    const text = key.key === "Enter" ? "\n" : key.key;
    if (focused?.id !== "editor") focused?.dispatchEvent(new KeyboardEvent(key.type, key));
    else if (key.type === "keydown" && text.length === 1) document.execCommand("insertText", false, text);
  }

  /** A screen that is closed is out of view, so its program stands still. */
  showScreen(/** @type {boolean} */ isShown) {
    const { view } = this.#player;
    for (const element of [view.player, view.byId("close")]) if (element.hidden === isShown) element.hidden = !isShown;
  }

  /** Takes the block that the element stands by after a move. */
  setBlock(/** @type {HTMLElement | undefined} */ block) {
    this.#hideBlock(false);
    this.#block = block;
    this.#update();
  }

  /** Frees the player, once Python has heard and stored all that was typed. */
  dispose() {
    const player = this.#player;
    this.#hideBlock(false);
    this.#block = undefined;
    const finish = () => (player.startup.isBusy && !player.startup.isStalled ? setTimeout(finish, DRAIN_POLL_MS) : player.dispose());
    finish();
  }

  #insert(/** @type {Desk} */ { player, ide }, /** @type {string | null} */ text) {
    const root = this.#host.shadowRoot;
    const byId = (id) => root.getElementById(id);
    root.adoptedStyleSheets = [PLAYER_STYLE, ...root.adoptedStyleSheets];
    player.hidden = true;
    player.part.add("player");
    byId("player").replaceWith(player);
    if (!ide) {
      byId("edit").remove(); // This is a game that has no program, and it starts itself.
      delete byId("run").dataset.do;
      byId("run").onclick = () => player.querySelector("button").focus();
      return;
    }
    ide.part.add("editor");
    if (text === null) return player.after(ide);
    byId("desk").prepend(ide);
  }

  #update() {
    const { view } = this.#player;
    const ide = view.byId("ide");
    const showsListing = Boolean(ide) && getComputedStyle(ide).display !== "none"; // element.css decides.
    if (!showsListing && this.#restoreBlock) this.#refocus();
    this.#hideBlock(showsListing);
    const isWaiting = "busy" in view.flags && view.player.hidden && !this.hasFailed;
    view.byId("launcher-note").textContent = isWaiting ? this.#words.starting : "";
    if (this.hasFailed && !this.#hadFailed) this.showScreen(true); // The cause and Retry are there.
    this.#hadFailed = this.hasFailed;
  }

  /** The listing has gone, and the focus must not go with it. */
  #refocus() {
    const { view } = this.#player;
    const isLost = document.activeElement === document.body || view.byId("ide").matches(":focus-within");
    if (isLost) view.byId("edit").focus({ preventScroll: true });
  }

  #hideBlock(/** @type {boolean} */ isHidden) {
    if (isHidden) {
      this.#restoreBlock ??= this.#block && hideBlock(this.#block, this.#host);
    } else {
      this.#restoreBlock?.();
      this.#restoreBlock = null;
    }
  }
}
