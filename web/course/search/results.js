// Fetches a course's index and lists what a query finds. SEARCH comes from course/pages/search.py.

import { fold, matchesIn, patternsOf, scoreOf } from "./matching.js";

const [BEFORE, LONGEST] = [50, 170]; // characters of an excerpt before its first match, and in all

/** Returns the function that puts a query's results in `list`, and their number in `status`. */
export async function loadSearch(/** @type {Element} */ list, /** @type {Element} */ status) {
  const top = new URL(document.body.dataset.top, location.href);
  // The index keeps its address when the course changes, so a cached copy has to be confirmed.
  const fetchIndex = (cache) => fetch(new URL(SEARCH.index, top), { cache });
  const pages = await (await fetchIndex("no-cache").catch(() => fetchIndex("force-cache"))).json();
  const passages = pages.flatMap(([folder, title, parts]) =>
    parts.map(([anchor, heading, text]) => ({
      address: `${top.href}${folder}index.html${anchor && `#${anchor}`}`,
      label: heading ? `${title} › ${heading}` : title,
      text,
      folded: { title: fold(title), heading: fold(heading || title), text: fold(text) },
    })),
  );

  return (/** @type {string} */ query) => {
    const patterns = patternsOf(query);
    const scored = patterns ? passages.map((passage) => ({ passage, score: scoreOf(passage.folded, patterns) })) : [];
    const found = scored.filter(({ score }) => score).sort((one, other) => other.score - one.score);
    list.replaceChildren(...found.slice(0, SEARCH.mostResults).map(({ passage }) => resultOf(passage, patterns)));
    list.scrollTop = 0;
    const { none, some, all } = SEARCH.words;
    const message = found.length === 0 ? none : found.length > SEARCH.mostResults ? some : all;
    status.textContent = patterns ? message.replaceAll("{count}", String(found.length)) : "";
  };
}

function resultOf({ address, label, text, folded }, patterns) {
  const link = elementOf("a", elementOf("b", label), " ", ...excerptOf(text, folded.text, patterns));
  link.href = address;
  return elementOf("li", link);
}

/** The part of the best row that is around its first match, as strings and <mark> elements. */
function excerptOf(text, foldedText, patterns) {
  const foldedRows = foldedText.split("\n");
  const best = [patterns.phrase, ...patterns.words].map((pattern) => foldedRows.findIndex((row) => pattern.test(row)));
  const row = text.split("\n")[best.find((index) => index >= 0) ?? 0];
  const matches = matchesIn(row, patterns);
  const first = matches[0]?.[0] ?? 0;
  const space = row.indexOf(" ", first - BEFORE);
  const start = first <= BEFORE ? 0 : space >= 0 && space < first ? space + 1 : first - BEFORE;
  const end = start + LONGEST;
  const parts = [start ? "…" : ""];
  let at = start;
  for (const [from, to] of matches.filter(([from]) => from < end)) {
    parts.push(row.slice(at, from), elementOf("mark", row.slice(from, to)));
    at = to;
  }
  return [...parts, row.slice(at, end), row.length > Math.max(at, end) ? "…" : ""];
}

/** Strings are appended as text, so nothing in a lesson can become markup. */
function elementOf(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}
