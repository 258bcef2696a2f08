// Finds a query in a course's passages, as substrings, whatever their case and accents.

const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g; // Latin, Greek and Cyrillic; Hebrew; Arabic
// Unicode does not take these apart, though a reader may type them so.
const PLAIN = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ı: "i", ς: "σ", "‘": "'", "’": "'", "“": '"', "”": '"', "−": "-" };
const NOT_PLAIN = new RegExp(`[${Object.keys(PLAIN).join("")}]`, "g");

/** A text as it is compared. */
export const fold = (text) => text.normalize("NFKD").toLowerCase().replace(ACCENTS, "").replace(NOT_PLAIN, (letter) => PLAIN[letter]);

/** The patterns for a query: the phrase, the same with no letter beside it, and each word. Null if it is empty. */
export function patternsOf(/** @type {string} */ query) {
  let text = fold(query).trim().replace(/\s+/g, " ").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  if (!text) return null;
  for (const keyword of SEARCH.spacedKeywords) {
    const either = keyword.replace(" ", "\\s?");
    text = text.replace(new RegExp(`\\b${either}\\b`, "g"), () => either);
  }
  const asWord = new RegExp(`(?<!\\p{L})${text}(?!\\p{L})`, "u");
  return { phrase: new RegExp(text), asWord, words: text.split(" ").map((word) => new RegExp(word)) };
}

/** How well a passage's folded texts match, or 0 if it lacks a word. */
export function scoreOf({ title, heading, text }, { phrase, asWord, words }) {
  const isInPassage = (word) => word.test(heading) || word.test(text);
  if (!words.some(isInPassage) || !words.every((word) => isInPassage(word) || word.test(title))) return 0;
  const weigh = (part) => (phrase.test(part) ? (asWord.test(part) ? 4 : 1) : 0);
  return 1 + 3 * weigh(heading) + 2 * weigh(text) + weigh(title) + words.filter((word) => word.test(heading)).length;
}

/** Where the phrase, or else any word, is in a text that is not folded, as [start, end] in order. */
export function matchesIn(/** @type {string} */ text, { phrase, words }) {
  let folded = "";
  const origins = []; // the index in `text` of each unit of `folded`
  let at = 0;
  for (const character of text) {
    folded += fold(character);
    while (origins.length < folded.length) origins.push(at);
    at += character.length;
  }
  origins.push(at);
  const source = phrase.test(folded) ? phrase.source : words.map((word) => word.source).join("|");
  return [...folded.matchAll(new RegExp(source, "g"))].map((match) => [origins[match.index], origins[match.index + match[0].length]]);
}
