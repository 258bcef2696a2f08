// A `predict` block. Its answer is the text that was typed.

// course/checks/predictions.py has done the same to the texts that match.
const tidied = (text) => text.split("\n").map((row) => row.trim().replace(/\s+/g, " ")).filter(Boolean).join("\n");

export class Prediction {
  constructor(/** @type {HTMLElement} */ block, /** @type {string[]} */ matches, words) {
    this.block = block;
    this.matches = matches;
    this.words = words;
    this.field = block.querySelector("textarea");
    this.outcome = /** @type {HTMLElement} */ (block.querySelector(".outcome"));
    this.whenEmpty = words.untyped;
    this.field.oninput = () => this.#mark("");
  }

  get answer() {
    return this.field.value.trim() && this.field.value;
  }

  counts = () => true;

  /** Shows an answer that was given, or none if it is empty. */
  show(/** @type {string} */ answer) {
    this.field.value = answer;
    this.outcome.hidden = !answer;
    this.#mark(answer);
  }

  /** Runs the program. Returns what a screen reader is to hear after the verdict. */
  reveal() {
    const element = /** @type {Control} */ (this.outcome.querySelector("run-here"));
    customElements.whenDefined("run-here").then(() => element.run());
    return /** @type {HTMLElement} */ (this.outcome.querySelector(".printed")).innerText;
  }

  #mark(/** @type {string} */ answer) {
    const isMatch = this.matches.includes(tidied(answer));
    this.block.dataset.verdict = answer && (isMatch ? "right" : "partly");
    this.block.querySelector(".verdict").textContent = answer && (isMatch ? this.words.matches : this.words.differs);
  }
}
