// Fingers on the page's keys, and gamepads.

const fingerOf = ({ pointerId }) => `pointer ${pointerId}`;
const undecided = new Map(); // fingers that may yet turn out to be scrolling, with their keys
const sliding = new Set(); // fingers on keys that act at once

function land(finger) {
  if (undecided.has(finger)) send("touch", { finger, keys: undecided.get(finger) });
  undecided.delete(finger);
}

on(document, "pointerdown", (event) => {
  const [{ key }, finger] = [dataOf(event, "[data-key]"), fingerOf(event)];
  if (!key) return;
  undecided.set(finger, key);
  if (event.target.closest("[data-at-once]")) {
    sliding.add(finger);
    if (event.target.hasPointerCapture(event.pointerId)) event.target.releasePointerCapture(event.pointerId);
  }
  const mayScroll = event.pointerType !== "mouse" && event.isPrimary && !sliding.has(finger);
  if (mayScroll) setTimeout(() => land(finger), config.longPress);
  else [...undecided.keys()].forEach(land);
});
on(document, "pointerover", (event) => {
  const [{ key }, finger] = [dataOf(event, "[data-at-once] [data-key]"), fingerOf(event)];
  if (sliding.has(finger)) send(key ? "touch" : "lift", { finger, keys: key });
});
on(document, "pointerup pointercancel", (event) => {
  const finger = fingerOf(event);
  if (event.type === "pointerup") land(finger);
  [undecided, sliding].forEach((fingers) => fingers.delete(finger));
  send("lift", { finger });
});
on(document, "contextmenu", (event) => dataOf(event, "[data-key]").key && event.preventDefault());

// A gamepad has no events, so it is looked at for as long as one is connected.
const pushed = new Set();
let polling;

function poll() {
  const pads = [...navigator.getGamepads()].filter(Boolean);
  const playing = player.dataset.state === "running" && document.hasFocus();
  for (const { keys, buttons, axis, sign } of config.gamepad) {
    const finger = `gamepad ${keys}`;
    const isDown = (pad) =>
      buttons.some((it) => pad.buttons[it] && pad.buttons[it].pressed) || pad.axes[axis] * sign > config.deadZone;
    const down = playing && pads.some(isDown);
    if (down !== pushed.has(finger)) send(down ? "touch" : "lift", { finger, keys });
    pushed[down ? "add" : "delete"](finger);
  }
  polling = pads.length && requestAnimationFrame(poll);
}

on(window, "gamepadconnected", () => polling || poll());
