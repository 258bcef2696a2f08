// What a <run-here> element is to run, from its attributes and the page around it.

import { crc32 } from "../drafts.js";
import { blockClasses, blockText, findBlock, withWrappers } from "./block.js";

/**
 * @typedef {object} Program
 * @property {string} src The absolute address of its file, or "".
 * @property {string} lesson The absolute address of its lesson, or "".
 * @property {HTMLElement | undefined} block The code block with its wrappers, if it runs one.
 * @property {PageElement} element What Python is told.
 */

/** @returns {Program | null} It is null if the element has nothing to run. */
export function programOf(/** @type {HTMLElement} */ host) {
  const attribute = (name) => host.getAttribute(name) ?? "";
  const address = (name) => (attribute(name) ? (URL.parse(attribute(name), host.baseURI)?.href ?? attribute(name)) : "");
  const [src, lesson] = ["src", "lesson"].map(address);
  const block = src || lesson ? undefined : findBlock(host);
  if (!(src || lesson || block)) return null;
  const text = block ? blockText(block) : null;
  const element = {
    folder: pageFolder(),
    mark: crc32(host.id || `${twinsBefore(host, text)} ${text ?? src.split("/").at(-1)}`),
    text,
    classes: block ? blockClasses(block) : [],
    language: attribute("language"),
    buttons: attribute("buttons"),
    pad: attribute("pad"),
    keys: attribute("keys"),
  };
  return { src, lesson, block: block && withWrappers(block).at(-1), element };
}

/** Whether two readings of an element come to the same. A highlighter may have changed the classes. */
export function isSameProgram(/** @type {Program} */ one, /** @type {Program | null} */ other) {
  const essence = ({ src, lesson, element: { text, language, buttons, pad, keys } }) =>
    JSON.stringify([src, lesson, text, language, buttons, pad, keys]);
  return Boolean(other) && essence(one) === essence(other);
}

/** Stands for the page in drafts' keys. No page's path holds a #, so none begins with another's. */
function pageFolder() {
  return `${location.pathname.replace(/\/(index\.html?)?$|\.html?$/, "")}/#/`;
}

/** How many earlier elements run the same text. Each must have a draft of its own. */
function twinsBefore(/** @type {HTMLElement} */ host, /** @type {string | null} */ text) {
  const all = [.../** @type {ParentNode} */ (host.getRootNode()).querySelectorAll("run-here")];
  const earlier = /** @type {HTMLElement[]} */ (all.slice(0, Math.max(all.indexOf(host), 0)));
  const blocks = text === null ? [] : earlier.filter((other) => !other.matches("[src], [lesson]")).map(findBlock);
  return blocks.filter((block) => block && blockText(block) === text).length;
}
