// Where a learner's work goes: the browser's storage, and files. The storage may be full, forbidden,
// or changed by another tab.

/** @import { Player } from "./player.js" */

const OUR_PREFIX = "runhere:";
let hasAskedToPersist = false;

/** Our keys with their values, or null where the browser allows no storage. */
export function storedItems() {
  try {
    return Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.startsWith(OUR_PREFIX)));
  } catch {
    return null;
  }
}

/** Asks the browser, once, not to delete this site's storage by itself. It is free to refuse. */
export function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

export function saveFile(/** @type {string} */ name, /** @type {Blob} */ content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** Tells a player's Python of other tabs' changes, and gives the effect by which it writes. */
export function connectStorage(/** @type {Player} */ player) {
  const sendAll = () => {
    const items = storedItems();
    if (items) player.send("storage_changed", { items, whole: true });
  };
  player.view.on(window, "storage", ({ key }) => {
    if (key === null) return sendAll();
    if (key.startsWith(OUR_PREFIX)) player.send("storage_changed", { items: { [key]: localStorage.getItem(key) } });
  });
  // A page that comes back from the browser's history has heard nothing meanwhile.
  player.view.on(window, "pageshow", ({ persisted }) => persisted && sendAll());

  function store({ writes }) {
    const overwritten = {};
    const unwritten = {};
    let written = 0;
    try {
      for (const [key, value, expected] of writes) {
        const found = localStorage.getItem(key);
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, value);
        written++;
        if (key.startsWith(player.config.storageKeys.draft)) askToPersist();
        if (found !== expected) overwritten[key] = found;
      }
    } catch {
      for (const [key, , expected] of writes.slice(written)) unwritten[key] = expected;
    }
    player.send("stored", { overwritten, unwritten });
  }
  return { store };
}
