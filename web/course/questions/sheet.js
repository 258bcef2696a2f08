// One page's answers, and the tick that they earn.

/** @import { Answer } from "../answers.js" */
import { answerKey, encodeAnswer, storedAnswer } from "../answers.js";

export class AnswerSheet {
  /** @type {Map<string, Answer>} The answers that storage refused, which last as long as the page. */
  #unstored = new Map();

  /** `table` comes from course/pages/questions.py. */
  constructor(table) {
    const { top, done } = document.body.dataset;
    this.table = table;
    this.path = new URL(top, location.href).pathname + table.folder;
    this.tickKey = done + this.path;
  }

  get(/** @type {string} */ id) {
    try {
      return this.#unstored.get(id) ?? storedAnswer(answerKey(this.table.prefix, id, this.path));
    } catch {
      return null; // Storage is not allowed.
    }
  }

  /** Returns whether the answer was stored. */
  set(/** @type {string} */ id, /** @type {Answer} */ answer) {
    const isStored = this.#write(answerKey(this.table.prefix, id, this.path), encodeAnswer(answer));
    if (isStored) this.#unstored.delete(id);
    else this.#unstored.set(id, answer);
    return isStored;
  }

  get questionsLeft() {
    return Object.keys(this.table.right).filter((id) => !this.get(id)?.counts).length;
  }

  get isProgramLeft() {
    return Boolean(this.table.program) && !this.get(this.table.program);
  }

  /** A tick is never taken away, whatever is answered or added later. */
  tickIfEarned() {
    if (this.table.isLesson && this.questionsLeft === 0 && !this.isProgramLeft) this.#write(this.tickKey, "1");
  }

  #write(key, value) {
    try {
      localStorage.setItem(key, value);
    } catch {
      return false;
    }
    dispatchEvent(new CustomEvent("runhere-written", { detail: { key } })); // ticks.js listens for this.
    return true;
  }
}
