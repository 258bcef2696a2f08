// What the head start says until Python is there: the screen's new rows, and that the program has ended.
// The rules and the words are in tables from course/head_start/tables.py.

/** @import { View } from "./view.js" */

export class EarlyNarrator {
  #view;
  #config;
  #announced = "";

  constructor(/** @type {View} */ view, /** @type {HeadStartConfig} */ config) {
    this.#view = view;
    this.#config = config;
  }

  restart() {
    this.#announced = "";
    this.showEnding("");
  }

  showEnding(/** @type {string} */ headline) {
    const view = this.#view;
    if (!headline && view.byId("ending").contains(view.tree.activeElement)) view.focusScreen();
    view.byId("ending").hidden = !headline;
    view.byId("ending-headline").textContent = headline;
  }

  /** Call this while the program waits, with the screen's text and the headline of any ending. */
  announce(/** @type {string} */ text, /** @type {string} */ headline, /** @type {string} */ notWords) {
    const before = this.#announced;
    if (text === before) return;
    this.#announced = text;
    const { moves, worthSaying } = this.#config;
    const rowsOf = (screen) => screen.split("\n").map((row) => row.replace(new RegExp(notWords, "g"), " ").trim());
    const old = rowsOf(before);
    const rows = rowsOf(text).filter((row) => !old.includes(row) && new RegExp(worthSaying).test(row));
    const made = moves.filter(([place, label, prompt]) => before[place] === label && text[place] !== label && before.includes(prompt));
    this.#view.byId("announcement").textContent = [made.length === 1 ? made[0][3] : "", ...rows, headline].filter(Boolean).join("\n");
  }
}
