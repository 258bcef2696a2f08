// The page's one sound card. It is woken by the first press, and rests while there is nothing to hear.

import { pageWide } from "./page-wide.js";

export const soundCard = pageWide("sound card", () => ({
  /** @type {AudioContext | undefined} */
  context: undefined,
  /** @type {object | null} The speaker of the player that was last pressed. No other is heard. */
  owner: null,
  isAllowed: false,
  isSounding: false,
}));

/** Call this during a press. No browser lets sound start before one, and iOS only during one. */
export async function wakeSoundCard(/** @type {number} */ sampleRate) {
  if (!self.AudioContext || (soundCard.isAllowed && !soundCard.isSounding)) return;
  if (navigator.audioSession) navigator.audioSession.type = "playback"; // An iPhone's silent switch would mute it.
  soundCard.context ??= new AudioContext({ sampleRate });
  await soundCard.context.resume().catch(() => {});
  soundCard.isAllowed = true;
  if (!soundCard.isSounding) restSoundCard();
}

export function restSoundCard() {
  soundCard.context?.suspend().catch(() => {});
  soundCard.isSounding = false;
}
