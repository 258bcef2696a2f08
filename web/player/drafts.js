// A draft in the browser's storage, for the scripts that run without Python: an exercise's editor,
// Save my work, and the SCORM launcher. The format belongs to player/document/drafts.py.

import { storedItems } from "./stored-items.js";

/** The end of a draft's key, after its lesson's folder. */
export const PROGRAM = /^(opened\/.*|[^/]*):[0-9a-f]{8}$/s;

/** Gives null for anything that is not JSON. */
export function parseJson(/** @type {string | null} */ json) {
  try {
    return JSON.parse(json);
  } catch {
    return null;
  }
}

/** Whether this is a draft in one of these versions of the format. */
export function isDraft(draft, /** @type {unknown[]} */ versions) {
  return typeof draft?.text === "string" && versions.includes(draft.version);
}

/** @returns {{ version: unknown, text: string } | null} The draft in a stored value, if it can be read. */
export function decodeDraft(/** @type {string | null} */ value, /** @type {unknown[]} */ versions) {
  const draft = parseJson(value);
  return isDraft(draft, versions) ? { version: draft.version, text: draft.text } : null;
}

// A program of several files is one text. The format belongs to languages/bundles.py.
export const BUNDLE = "asm2";

/** A draft's main file, and all that follows it. */
export function mainAndRest(/** @type {string} */ text) {
  const [main] = text.split("\n\x1c; ", 1);
  return [main, text.slice(main.length)];
}

/** The version that a text is stored with, given its language's version for one file. */
export const versionFor = (version, text) => (version === "asm1" && mainAndRest(text)[1] ? BUNDLE : version);

export function encodeDraft(/** @type {unknown} */ version, /** @type {string} */ text) {
  return JSON.stringify({ version: versionFor(version, text), text });
}

/** Whether a key is of a draft or an earlier version of the lesson in exactly this folder. */
export function isWorkOf(/** @type {string} */ key, /** @type {string} */ folder, /** @type {StorageKeys} */ prefixes) {
  const path = key.slice(key.indexOf("/"));
  const isWork = key.startsWith(prefixes.draft) || key.startsWith(prefixes.earlier);
  return isWork && path.startsWith(folder) && PROGRAM.test(path.slice(folder.length));
}

/** How the key of an element's own draft ends, after its name. Only Python knows the name. */
export function keyEnding(/** @type {PageElement} */ { mark, text }) {
  return `#${mark}:${text === null ? "" : crc32(text)}`;
}

/** @returns {string | undefined} The text of the draft of a `<run-here>` element's own program. */
export function draftOf(/** @type {PageElement} */ element, /** @type {string} */ prefix) {
  const [start, ending] = [prefix + element.folder, keyEnding(element)];
  const isOwn = (key) => key.startsWith(start) && !key.startsWith(`${start}opened/`) && key.includes(ending);
  const [, value] = Object.entries(storedItems() ?? {}).find(([key]) => isOwn(key)) ?? [];
  const text = parseJson(value)?.text;
  return typeof text === "string" ? text : undefined;
}

/** The key for keeping a text as an earlier version. `path` is its draft's key without the prefix. */
export function earlierKey(prefix, cause, /** @type {string} */ text, path) {
  return `${prefix}${Date.now()}:${cause}:${crc32(text)}:${path}`;
}

export function crc32(/** @type {string} */ text) {
  let sum = ~0;
  for (const byte of new TextEncoder().encode(text)) {
    sum ^= byte;
    for (let bit = 0; bit < 8; bit++) sum = (sum >>> 1) ^ (sum & 1 ? 0xedb88320 : 0);
  }
  return (~sum >>> 0).toString(16).padStart(8, "0");
}
