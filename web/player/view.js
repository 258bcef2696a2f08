/** A player's part of the page. Every look-up and listener goes through it, so none outlives it. */
export class View {
  #lifetime = new AbortController();

  /** @param {HTMLElement | ShadowRoot} root What holds this player's markup, and no other's. */
  constructor(root) {
    this.root = root;
    this.tree = /** @type {Document | ShadowRoot} */ (root.getRootNode());
    this.player = this.byId("player");
    /** The `data-` attributes of `#player`, which the stylesheet and other scripts go by. */
    this.flags = this.player.dataset;
  }

  /** @returns {Control | null} */
  byId(id) {
    return this.root.querySelector(`#${CSS.escape(id)}`);
  }

  /** Listens for each of the types of event, which are separated by spaces, until disposal. */
  on(/** @type {EventTarget} */ target, /** @type {string} */ types, listener, { capture = false } = {}) {
    const { signal } = this.#lifetime;
    for (const type of types.split(" ")) target.addEventListener(type, listener, { signal, capture });
  }

  onDispose(/** @type {() => void} */ cleanUp) {
    this.#lifetime.signal.addEventListener("abort", cleanUp);
  }

  dispose() {
    this.#lifetime.abort();
  }

  focusScreen() {
    this.byId("screen")?.focus({ preventScroll: true });
  }

  /** Scrolls the page to the player, once the browser has laid it out afresh. */
  bringIntoView() {
    requestAnimationFrame(() => this.player.scrollIntoView({ block: "nearest" }));
  }
}

/** The `data-` attributes of the nearest element around a target that matches a selector. */
export function dataAround(target, /** @type {string} */ selector) {
  return target.closest?.(selector)?.dataset ?? {};
}
