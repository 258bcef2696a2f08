// The files that were chosen or dropped, each with its path within any folder.

const MOST_FILES = 1000; // One more is passed on, for Python to refuse.

/** @typedef {[string, File]} Named */

/** @returns {Named[]} */
export function chosen(/** @type {HTMLInputElement} */ picker) {
  const named = [...picker.files].map((file) => /** @type {Named} */ ([file.webkitRelativePath || file.name, file]));
  return named.filter(([path]) => !path.includes("/.")).slice(0, MOST_FILES + 1);
}

/** Passes on what was dropped. Only a folder takes time to read. */
export function whenDropped(/** @type {DataTransfer} */ transfer, /** @type {(files: Named[]) => void} */ open) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  if (entries.some((entry) => entry?.isDirectory)) filesUnder(entries).then(open);
  else open([...transfer.files].map((file) => [file.name, file]));
}

/** @returns {Promise<Named[]>} */
async function filesUnder(/** @type {any[]} */ entries) {
  /** @type {Named[]} */
  const found = [];
  for (const entry of entries) {
    if (!entry || entry.name.startsWith(".") || found.length > MOST_FILES) continue;
    if (entry.isFile) found.push([entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]);
    // A folder is read in batches, and the loop goes on to what they add.
    for (let reader = entry.createReader?.(); reader; ) {
      const batch = await new Promise((...ends) => reader.readEntries(...ends));
      if (!batch.length) break;
      entries.push(...batch);
    }
  }
  // A folder with no files is passed on as an empty file in it, for Python to refuse by its name.
  return found.length ? found : [[`${entries.find(Boolean).name}/`, new File([], "")]];
}
