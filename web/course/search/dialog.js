// Opens and closes the search. Its index, and results.js which reads it, are fetched on first use.

import { onDemand } from "../on-demand.js";

export function connectSearch() {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("course-search"));
  const [field, status] = [dialog.querySelector("input"), dialog.querySelector("[role=status]")];
  const fetchResults = onDemand(dialog.dataset.script);
  /** @type {Promise<(query: string) => void> | null} */
  let loading = null;

  async function search() {
    if (!loading) status.textContent = dialog.dataset.loading;
    loading ??= fetchResults().then(({ loadSearch }) => loadSearch(dialog.querySelector("ol"), status));
    try {
      (await loading)(field.value);
    } catch {
      loading = null;
      status.textContent = document.body.dataset.notLoaded;
    }
  }

  // Enter may be pressed before the index has arrived.
  async function followFirstResult() {
    const query = field.value;
    await search();
    if (dialog.open && field.value === query) dialog.querySelector("a")?.click();
  }

  function open() {
    dialog.showModal();
    field.select();
    search();
  }

  document.querySelector("header .find").addEventListener("click", open);
  addEventListener("keydown", (event) => {
    const isShortcut = (event.ctrlKey || event.metaKey) && (event.key === "k" || event.code === "KeyK") && !event.altKey && !event.shiftKey;
    // A program and its editor have their own uses for Ctrl.
    if (!isShortcut || document.activeElement.closest("#screen, #editor, run-here")) return;
    event.preventDefault();
    open();
  });
  field.oninput = search;
  dialog.onclick = ({ target }) => {
    if (target === dialog || /** @type {Element} */ (target).closest("a, button")) dialog.close();
  };
  dialog.onkeydown = (event) => {
    event.stopPropagation(); // A game that takes all of the page's keys must not hear these.
    if (event.isComposing) return;
    const stops = [field, ...dialog.querySelectorAll("a")];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(/** @type {any} */ (event.target)) + step]?.focus();
    else if (event.key === "Escape") dialog.close(); // A search field would only empty itself.
    else if (event.key === "Enter" && event.target === field) followFirstResult();
    else return;
    event.preventDefault();
  };
}
