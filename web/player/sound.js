/** @import { View } from "./view.js" */
import { restSoundCard, soundCard, wakeSoundCard } from "./sound-card.js";

/** A player's sound. It is heard from a press on that player until a press on another. */
export class Speaker {
  constructor(/** @type {View} */ view, /** @type {number} */ sampleRate) {
    if (!view.byId("screen")) return;
    view.on(view.root, "click keydown touchend", ({ target }) => {
      if (target.closest("run-here")) return; // That has a speaker of its own.
      this.claim();
      wakeSoundCard(sampleRate);
    });
    view.onDispose(() => {
      this.hush();
      if (soundCard.owner === this) soundCard.owner = null;
    });
  }

  /** The sound card's clock in seconds, or null while this player cannot be heard. */
  get time() {
    return soundCard.owner === this ? (soundCard.context?.currentTime ?? null) : null;
  }

  /** Silences any other player in favour of this one. */
  claim() {
    if (soundCard.owner !== this && soundCard.isSounding) restSoundCard();
    soundCard.owner = this;
  }

  /** Schedules 16-bit samples for a moment on the sound card's clock. */
  play(/** @type {number} */ when, /** @type {number} */ rate, /** @type {ArrayBuffer} */ bytes) {
    const { context, owner } = soundCard;
    if (owner !== this) return;
    if (!soundCard.isSounding) context.resume();
    soundCard.isSounding = true;
    const samples = Float32Array.from(new Int16Array(bytes), (sample) => sample / 32768);
    const buffer = context.createBuffer(1, samples.length, rate);
    buffer.copyToChannel(samples, 0);
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(when);
  }

  hush() {
    if (soundCard.owner === this) restSoundCard();
  }
}
