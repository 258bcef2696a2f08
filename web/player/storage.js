// Where a learner's work goes: the browser's storage, and files. The storage may be full, forbidden,
// or changed by another tab.

/** @import { Player } from "./player.js" */
import { OUR_PREFIX, storedItems } from "./stored-items.js";

let hasAskedToPersist = false;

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

/** Tells a player's Python of other tabs' and players' changes, and gives the effect by which it writes. */
export function connectStorage(/** @type {Player} */ player) {
  const sendAll = () => {
    const items = storedItems();
    if (items) player.send("storage_changed", { items, whole: true });
  };
  const sendOne = (key) => player.send("storage_changed", { items: { [key]: localStorage.getItem(key) } });
  player.view.on(window, "storage", ({ key }) => (key === null ? sendAll() : key.startsWith(OUR_PREFIX) && sendOne(key)));
  // A browser tells only other tabs of a write, and this page may have other players.
  player.view.on(window, "runhere-written", ({ detail: { key, writer } }) => writer !== player && sendOne(key));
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
        dispatchEvent(new CustomEvent("runhere-written", { detail: { key, writer: player } }));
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
