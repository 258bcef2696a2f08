// The markup and the settings of an element's player: a built lesson's, or those of any snippet.
// KIT comes from course/pages/element.py.

/** @import { Program } from "./program.js" */
import { crc32 } from "../drafts.js";
import { connectionTo, runtimeName } from "../python/connection.js";

/**
 * @typedef {object} Desk
 * @property {HTMLElement} player
 * @property {HTMLElement | null} ide
 * @property {Config} config
 * @property {string} address The page that the config's addresses start from, and share links lead to.
 */

/** The page's connection to the runtime that is beside runhere.js. */
export function ownConnection(/** @type {string} */ scriptAddress) {
  return connectionTo(new URL(`${KIT.runtime}/worker.js`, scriptAddress).href);
}

/** @returns {Promise<Desk>} It is taken from the lesson's embed. `lesson` is its folder or either page. */
export async function lessonDesk(/** @type {Program} */ { lesson, element }, words) {
  const refuse = (message) => Promise.reject(new Error(message.replace("{address}", () => lesson)));
  const folder = lesson.replace(/[?#].*/, "").replace(/(\/(index|embed)\.html|\/)?$/, "/");
  const response = await fetch(`${folder}embed.html`).catch(() => null);
  const desk = response?.ok && parseDesk(await response.text(), `${folder}index.html`);
  if (!desk) return refuse(words.noLesson);
  if (runtimeName(desk.config.worker) !== runtimeName(`${KIT.runtime}/`)) return refuse(words.otherVersion);
  if (element.buttons || element.pad || element.keys) desk.config.headStart = null;
  return desk;
}

/** @returns {Promise<Desk>} It has the snippet's head start and picture, if they are wanted and stored. */
export async function snippetDesk(/** @type {Program} */ { src, element }, scriptAddress, storedText) {
  const address = new URL(src ? `play.html?${new URLSearchParams({ src })}` : "play.html", scriptAddress).href;
  const desk = parseDesk(KIT.markup, address);
  const stored = storedText && (await storedSnippet({ ...element, text: storedText }, address));
  if (stored) {
    const select = (selector) => desk.player.querySelector(selector);
    desk.config.headStart = stored.headStart;
    select("#pads").innerHTML = stored.pads;
    select("#screen img").src = new URL(stored.picture, address).href;
    select("#screen-text").textContent = stored.screen;
  }
  return desk;
}

/** Gives what course/snippets/stored.py wrote for exactly this snippet, or null. */
async function storedSnippet(/** @type {PageElement} */ { text, buttons, pad, keys }, address) {
  const identity = [text, buttons, pad, keys].join("\0");
  const found = fetch(new URL(`${KIT.storedFolder}${crc32(identity)}.json`, address));
  const stored = await found.then((response) => response.json()).catch(() => null);
  return stored?.identity === identity ? stored : null;
}

/** @returns {Desk | null} */
function parseDesk(/** @type {string} */ html, /** @type {string} */ address) {
  const page = new DOMParser().parseFromString(html, "text/html");
  const player = page.getElementById("player");
  if (!player?.dataset.config) return null;
  page.querySelectorAll("#run, #edit, noscript").forEach((spare) => spare.remove()); // The row has those buttons.
  for (const name of ["src", "href"]) {
    for (const link of page.body.querySelectorAll(`[${name}]`)) link.setAttribute(name, new URL(link.getAttribute(name), address).href);
  }
  return { player, ide: page.getElementById("ide"), config: JSON.parse(player.dataset.config), address };
}
