// Finding and reading the code block of a <run-here> element, whatever a site's generator has made
// of it. SELECTORS comes from course/snippets/blocks.py, and embed/blocks.py reads a block alike.

/** @returns {Map<Element, HTMLElement | undefined>} Each element's first block inside it, or else the last before it. */
export function blocksByElement(/** @type {ParentNode} */ tree) {
  const found = new Map();
  let latest;
  for (const node of tree.querySelectorAll(`run-here, ${SELECTORS.block}`)) {
    if (node.matches("run-here")) found.set(node, node.querySelector(SELECTORS.block) ?? latest);
    else latest = node;
  }
  return found;
}

/** A block's program. It has no empty rows above it, and ends in one newline. */
export function blockText(/** @type {HTMLElement} */ block) {
  return `${textWithin(block).replace(/^([ \t]*\n)+/, "").replace(/[ \t\n\xa0]+$/, "")}\n`;
}

function textWithin(/** @type {Element} */ parent) {
  let text = "";
  for (const node of parent.childNodes) {
    if (node instanceof Text) text += node.data;
    if (!(node instanceof Element) || node.matches(SELECTORS.decoration)) continue;
    const inner = node.matches("br") ? "\n" : textWithin(node);
    text += node.matches(SELECTORS.row) && !inner.endsWith("\n") ? `${inner}\n` : inner;
  }
  return text;
}

/** The block, and then each element that its generator has wrapped it in. */
export function withWrappers(/** @type {HTMLElement} */ block) {
  const isWrapper = (it) => it?.matches(SELECTORS.wrapper) && it.querySelectorAll(SELECTORS.block).length === 1;
  const found = [block];
  while (isWrapper(found.at(-1).parentElement)) found.push(found.at(-1).parentElement);
  return found;
}

/** @returns {string[]} Whatever may name the block's language, from the inside out. */
export function blockClasses(/** @type {HTMLElement} */ block) {
  const elements = [...block.querySelectorAll("code"), ...withWrappers(block)];
  const names = elements.flatMap(({ classList, dataset }) => [...classList, dataset.lang, dataset.language]);
  return names.filter(Boolean);
}
