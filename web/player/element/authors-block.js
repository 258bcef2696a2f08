// Hiding the author's code block while an element's editor stands in its place.

import { withWrappers } from "./block.js";

/** @type {WeakMap<HTMLElement, { display: string, count: number }>} Several elements may run one block. */
const hiddenBlocks = new WeakMap();

/**
 * Hides a block, unless the element is not just after or around it, and so not in its place.
 * @returns {(() => void) | null} What shows it again.
 */
export function hideBlock(/** @type {HTMLElement} */ code, /** @type {HTMLElement} */ host) {
  const block = withWrappers(code).at(-1);
  if (!(host.contains(block) || isJustBefore(block, host))) return null;
  const hidden = hiddenBlocks.get(block) ?? { display: block.style.display, count: 0 };
  hiddenBlocks.set(block, hidden);
  hidden.count++;
  block.style.setProperty("display", "none", "important");
  return () => {
    if (--hidden.count > 0) return;
    block.style.display = hidden.display;
    hiddenBlocks.delete(block);
  };
}

function isJustBefore(/** @type {HTMLElement} */ block, /** @type {HTMLElement} */ host) {
  const between = new Range();
  between.setStartAfter(block);
  between.setEndBefore(host);
  return Boolean(block.compareDocumentPosition(host) & Node.DOCUMENT_POSITION_FOLLOWING) && !between.toString().trim();
}
