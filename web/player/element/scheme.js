/**
 * Keeps `data-scheme` on an element the same as its host page's, which is dark if its text is light.
 * Themes switch in many ways, but each changes the colour of the probe, whose transition tells us.
 */
export function followScheme(/** @type {HTMLElement} */ probe, /** @type {HTMLElement} */ target) {
  const update = () => {
    const channels = getComputedStyle(probe).outlineColor.match(/[\d.]+(e-\d+)?/g) ?? []; // Each is from 0 to 1.
    const [red, green, blue] = channels.map(Number);
    target.dataset.scheme = red + green + blue > 1.5 ? "dark" : "light";
  };
  probe.ontransitionend = update;
  update();
}
