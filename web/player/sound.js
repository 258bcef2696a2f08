/** @import { View } from "./view.js" */

/** A player's sound. It is woken by the first press, and rests while there is nothing to hear. */
export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  #isAllowed = false;
  #isSounding = false;

  constructor(/** @type {View} */ view, /** @type {number} */ sampleRate) {
    if (!(view.byId("screen") && self.AudioContext)) return;
    // No browser lets sound start before a press, and iOS only if the context is woken during one.
    view.on(view.root, "click keydown touchend", async () => {
      if (this.#isAllowed && !this.#isSounding) return;
      this.#context ??= new AudioContext({ sampleRate });
      await this.#context.resume().catch(() => {}); // Disposal rejects it.
      this.#isAllowed = true;
      if (!this.#isSounding) this.hush();
    });
    view.onDispose(() => this.#context?.close());
  }

  /** The sound card's clock in seconds, or null until sound is allowed. */
  get time() {
    return this.#context?.currentTime ?? null;
  }

  /** Schedules 16-bit samples for a moment on the sound card's clock. */
  play(/** @type {number} */ when, /** @type {number} */ rate, /** @type {ArrayBuffer} */ bytes) {
    const context = this.#context;
    if (!this.#isSounding) context.resume();
    this.#isSounding = true;
    const samples = Float32Array.from(new Int16Array(bytes), (sample) => sample / 32768);
    const buffer = context.createBuffer(1, samples.length, rate);
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(when);
  }

  hush() {
    this.#context.suspend().catch(() => {});
    this.#isSounding = false;
  }
}
