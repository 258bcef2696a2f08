// A stored answer to a question, for the page's questions, Save my work and the SCORM launcher.

import { parseJson } from "../player/drafts.js";

/** @typedef {{ answer: string, counts: boolean }} Answer It `counts` if its lesson's tick needs no better one. */

/** `path` is that of the page's folder. */
export const answerKey = (prefix, id, path) => `${prefix}${id}:${path}`;

export const isAnswer = (value) => typeof value?.answer === "string" && typeof value.counts === "boolean";

export const encodeAnswer = (/** @type {Answer} */ { answer, counts }) => JSON.stringify({ answer, counts });

/** @returns {Answer | null} */
export function storedAnswer(/** @type {string} */ key) {
  const value = parseJson(localStorage.getItem(key));
  return isAnswer(value) ? { answer: value.answer, counts: value.counts } : null;
}

/** Whether an answer from a file or an LMS is to take the place of whatever this browser has. */
export function isImprovement(/** @type {string} */ key, /** @type {Answer} */ { counts }) {
  const here = storedAnswer(key);
  return !here || (counts && !here.counts);
}
