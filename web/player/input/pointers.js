// Fingers on the page's keys, and gamepads. To Python, each is a finger that touches keys and lifts.

/** @import { Player } from "../player.js" */
import { dataAround } from "../view.js";

const fingerOf = (/** @type {PointerEvent} */ event) => `pointer ${event.pointerId}`;

export function connectPointers(/** @type {Player} */ player) {
  const { view, config } = player;
  const undecided = new Map(); // Fingers that may yet turn out to be scrolling, with their keys.
  const sliding = new Set(); // Fingers on keys that act at once.
  const down = new Set(); // All the fingers that have landed on this player's keys.

  function land(finger) {
    if (undecided.has(finger)) player.send("touch", { finger, keys: undecided.get(finger) });
    undecided.delete(finger);
  }

  view.on(view.root, "pointerdown", (event) => {
    const { target, pointerId } = event;
    const { key } = dataAround(target, "[data-key]");
    const finger = fingerOf(event);
    if (!key) return;
    down.add(finger);
    undecided.set(finger, key);
    if (target.closest("[data-at-once]")) {
      sliding.add(finger);
      if (target.hasPointerCapture(pointerId)) target.releasePointerCapture(pointerId);
    }
    const mayScroll = event.pointerType !== "mouse" && event.isPrimary && !sliding.has(finger);
    if (mayScroll) setTimeout(() => land(finger), config.longPress);
    else [...undecided.keys()].forEach(land);
  });
  view.on(view.root, "pointerover", (event) => {
    const { key } = dataAround(event.target, "[data-at-once] [data-key]");
    const finger = fingerOf(event);
    if (sliding.has(finger)) player.send(key ? "touch" : "lift", { finger, keys: key });
  });
  // A finger may lift after it has left the player.
  view.on(window, "pointerup pointercancel", (event) => {
    const finger = fingerOf(event);
    if (!down.delete(finger)) return;
    if (event.type === "pointerup") land(finger);
    undecided.delete(finger);
    sliding.delete(finger);
    player.send("lift", { finger });
  });
  view.on(view.root, "contextmenu", (event) => {
    if (dataAround(event.target, "[data-key]").key) event.preventDefault();
  });
}

/** A gamepad has no events, so it is polled for as long as one is connected. */
export function connectGamepads(/** @type {Player} */ player) {
  const { view, config } = player;
  const fingersDown = new Set();
  let nextPoll = 0;

  function hasFocusHere() {
    const focused = view.tree.activeElement;
    return Boolean(focused) && !focused.matches("run-here");
  }

  function poll() {
    const pads = [...navigator.getGamepads()].filter(Boolean);
    const isPlaying = view.flags.state === "running" && document.hasFocus() && hasFocusHere();
    for (const { keys, buttons, axis, sign } of config.gamepad) {
      const finger = `gamepad ${keys}`;
      const isPushed = (pad) =>
        buttons.some((index) => pad.buttons[index]?.pressed) || pad.axes[axis] * sign > config.deadZone;
      const isDown = isPlaying && pads.some(isPushed);
      if (isDown !== fingersDown.has(finger)) player.send(isDown ? "touch" : "lift", { finger, keys });
      if (isDown) fingersDown.add(finger);
      else fingersDown.delete(finger);
    }
    nextPoll = pads.length > 0 ? requestAnimationFrame(poll) : 0;
  }

  view.on(window, "gamepadconnected", () => nextPoll || poll());
  // An element's player may be made long after that event.
  if (player.options.element) view.on(view.player, "focusin", () => nextPoll || (navigator.getGamepads && poll()));
  view.onDispose(() => cancelAnimationFrame(nextPoll));
}
