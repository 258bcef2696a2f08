/** @import { Player } from "./player.js" */
import { saveFile } from "./storage.js";

/** Applies Python's replies: it updates elements, performs effects, and sends the next tick. */
export class Output {
  #player;
  #tickTimer;

  /** @param {Effects} otherEffects Those of the storage and the editor. */
  constructor(/** @type {Player} */ player, otherEffects) {
    const { view, options, speaker, startup } = player;
    const screen = view.player.querySelector("canvas");
    this.#player = player;
    /** @type {Effects} */
    this.effects = {
      focus: ({ id }) => view.byId(id).focus({ preventScroll: id === "editor" }), // scroll_to moves the editor.
      announce: ({ text }) => (view.byId("announcement").textContent = text),
      picture: ({ top, pixels }) => paint(screen, pixels, top),
      paint: ({ id, pixels }) => paint(view.byId(id), pixels, 0),
      sound: ({ when, rate, samples }) => speaker.play(when, rate, samples),
      hush: () => speaker.hush(),
      download: ({ name, data }) => saveFile(name, new Blob([data])),
      fetch: ({ url }) => startup.fetchProgram(url, "omit"),
      navigate: ({ address }) => options.navigate?.(address),
      post: ({ message }) => options.post?.(message),
      ...otherEffects,
    };
  }

  apply(/** @type {Reply} */ { updates, effects, wake }) {
    const { view } = this.#player;
    const focused = view.tree.activeElement;
    for (const [id, what, value] of updates) {
      const element = view.byId(id);
      if (!element) continue;
      if (!what.startsWith("@")) element[what] = value;
      else if (value === null) element.removeAttribute(what.slice(1));
      else element.setAttribute(what.slice(1), value);
    }
    if (view.player.contains(focused) && focused.closest("[hidden]")) view.focusScreen();
    for (const effect of effects) this.effects[effect.type](effect);
    this.stopTicking();
    if (wake !== null) this.#tickTimer = setTimeout(() => this.#player.send("tick"), wake - performance.now());
  }

  stopTicking() {
    clearTimeout(this.#tickTimer);
  }
}

/** Puts whole rows of RGBA on a canvas, which is opaque so that it needs no blending. */
function paint(canvas, /** @type {ArrayBuffer} */ pixels, /** @type {number} */ top) {
  const image = new ImageData(new Uint8ClampedArray(pixels), canvas.width);
  canvas.getContext("2d", { alpha: false }).putImageData(image, 0, top);
}
