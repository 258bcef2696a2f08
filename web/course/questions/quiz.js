// A `quiz` block. Its answer is the values of the chosen inputs, in alphabetical order.

export class Quiz {
  /** `right` holds the one right answer. */
  constructor(/** @type {HTMLElement} */ block, /** @type {string[]} */ [right], words) {
    this.block = block;
    this.right = right;
    this.words = words;
    this.inputs = [...block.querySelectorAll("input")];
    this.whenEmpty = words.unchosen;
    block.addEventListener("change", () => this.#mark("")); // A verdict is about what was checked.
  }

  get answer() {
    return this.inputs.filter(({ checked }) => checked).map(({ value }) => value).sort().join("");
  }

  counts = (/** @type {string} */ answer) => answer === this.right;

  /** Shows an answer that was given, or none if it is empty. */
  show(/** @type {string} */ answer) {
    for (const input of this.inputs) input.checked = answer.includes(input.value);
    this.#mark(answer);
  }

  /** Returns what a screen reader is to hear after the verdict. */
  reveal() {
    return this.inputs.filter(({ checked }) => checked).map((input) => input.parentElement.innerText).join("\n");
  }

  /** Explains each choice that was made, and every one once the answer is right. */
  #mark(/** @type {string} */ answer) {
    const isRight = answer === this.right;
    for (const input of this.inputs) {
      const feedback = /** @type {HTMLElement} */ (input.parentElement.querySelector(".feedback"));
      feedback.hidden = !(isRight || answer.includes(input.value));
      feedback.dataset.verdict = this.right.includes(input.value) ? "right" : "wrong";
      if (feedback.hidden) input.removeAttribute("aria-describedby");
      else input.setAttribute("aria-describedby", feedback.id);
    }
    const isPart = [...answer].every((letter) => this.right.includes(letter));
    const verdict = isRight ? "right" : isPart ? "partly" : "wrong";
    this.block.dataset.verdict = answer && verdict;
    this.block.querySelector(".verdict").textContent = answer && this.words[verdict];
  }
}
