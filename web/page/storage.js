// The browser's storage, which may be full, forbidden or changed by another tab.

function stored() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith("runhere:"));
    return Object.fromEntries(ours);
  } catch (_) {
    return null;
  }
}

// Asks the browser, once, not to delete this site's storage by itself. It is free to refuse.
let askedToPersist = false;
function askToPersist() {
  if (askedToPersist) return;
  askedToPersist = true;
  Promise.resolve().then(() => navigator.storage.persist()).catch(() => {});
}

function sendAllStored() {
  const items = stored();
  if (items) send("storage_changed", { items, whole: true });
}

on(window, "storage", ({ key }) => {
  if (key === null) return sendAllStored();
  const items = { [key]: localStorage.getItem(key) };
  if (key.startsWith("runhere:")) send("storage_changed", { items });
});
on(window, "pageshow", ({ persisted }) => persisted && sendAllStored()); // it has heard nothing

Object.assign(effects, {
  store({ writes }) {
    const [overwritten, unwritten] = [{}, {}];
    try {
      for (; writes.length; writes.shift()) {
        const [key, value, expected] = writes[0];
        const found = localStorage.getItem(key);
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, value);
        if (key.startsWith("runhere:draft:")) askToPersist();
        if (found !== expected) overwritten[key] = found;
      }
    } catch (_) {
      for (const [key, , expected] of writes) unwritten[key] = expected;
    }
    send("stored", { overwritten, unwritten });
  },
});
