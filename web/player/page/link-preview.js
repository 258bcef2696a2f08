// The start of a share link's listing, shown in place of the lesson's picture until it is run.
// It cannot wait for Python, which an embed does not fetch unasked. The format is document/links.py's.

/** @import { Player } from "../player.js" */
import { readAtMost } from "../python/download.js";

const MOST_PREVIEWED = 2000; // bytes

export async function previewLink(/** @type {Player} */ player) {
  const preview = player.view.byId("link-preview");
  if (!preview) return;
  // Python says what is wrong with a link that is damaged.
  preview.textContent = player.isShareLink() ? await listingStart(location.hash).catch(() => "") : "";
  const listing = player.view.byId("listing");
  const isUnlisted = preview.textContent && !listing.hasChildNodes() && player.view.flags.python !== "ready";
  if (isUnlisted) listing.append(Object.assign(document.createElement("pre"), { textContent: preview.textContent }));
}

async function listingStart(/** @type {string} */ fragment) {
  const base64 = fragment.slice(fragment.indexOf(".") + 1).replaceAll("-", "+").replaceAll("_", "/");
  const packed = new Blob([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))]);
  const unpacked = new Response(packed.stream().pipeThrough(new DecompressionStream("deflate")));
  const bytes = await readAtMost(unpacked, MOST_PREVIEWED, () => {});
  return new TextDecoder().decode(bytes.slice(0, MOST_PREVIEWED));
}
