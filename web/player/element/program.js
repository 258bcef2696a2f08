// What a <run-here> element is to run, from its attributes and the page around it.

import { crc32 } from "../drafts.js";
import { blockClasses, blocksByElement, blockText } from "./block.js";

/**
 * @typedef {object} Program
 * @property {string} src The absolute address of its file, or "".
 * @property {string} lesson The absolute address of its lesson, or "".
 * @property {string} id
 * @property {HTMLElement | undefined} block The code block, if it runs one.
 * @property {PageElement} element What Python is told.
 */

/**
 * @param {HTMLElement} host
 * @param {HTMLElement} [running] A block that it already runs, which it keeps wherever it is moved to.
 * @returns {Program | null} It is null if the element has nothing to run.
 */
export function programOf(host, running = undefined) {
  const attribute = (name) => host.getAttribute(name) ?? "";
  const address = (name) => (attribute(name) ? (URL.parse(attribute(name), host.baseURI)?.href ?? attribute(name)) : "");
  const [src, lesson] = ["src", "lesson"].map(address);
  const blocks = blocksByElement(/** @type {ParentNode} */ (host.getRootNode()));
  const block = src || lesson ? undefined : running?.isConnected ? running : blocks.get(host);
  if (!(src || lesson || block)) return null;
  const text = block ? blockText(block) : null;
  const element = {
    folder: pageFolder(),
    mark: crc32(host.id || `${twinsBefore(host, blocks)} ${text ?? src.split("/").at(-1)}`),
    text,
    classes: block ? blockClasses(block) : [],
    language: attribute("language"),
    buttons: attribute("buttons"),
    pad: attribute("pad"),
    keys: attribute("keys"),
  };
  return { src, lesson, id: host.id, block, element };
}

/** Whether two readings of an element come to the same. A highlighter may have changed the classes. */
export function isSameProgram(/** @type {Program} */ one, /** @type {Program | null} */ other) {
  const essence = ({ src, lesson, id, element: { folder, text, language, buttons, pad, keys } }) =>
    JSON.stringify([src, lesson, id, folder, text, language, buttons, pad, keys]);
  return Boolean(other) && essence(one) === essence(other);
}

/** Stands for the page in drafts' keys. No page's path holds a #, so none begins with another's. */
function pageFolder() {
  return `${location.pathname.replace(/\/(index\.html?)?$|\.html?$/, "")}/#/`;
}

/** How many earlier elements run the same text, or a file of the same name. Each has its own draft. */
function twinsBefore(/** @type {Element} */ host, /** @type {Map<Element, Element>} */ blocks) {
  const subject = (it) => it.getAttribute("lesson") ?? it.getAttribute("src")?.split("/").at(-1) ?? blocks.get(it)?.textContent;
  const all = [...blocks.keys()];
  const own = subject(host);
  return all.slice(0, all.indexOf(host)).filter((other) => subject(other) === own).length;
}
