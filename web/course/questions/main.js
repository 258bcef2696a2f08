// The script of a page that has questions. It ticks that page's lesson, in place of ticks.js.
// The build has worked out what is right, so answering needs no Python.

import { Prediction } from "./prediction.js";
import { Quiz } from "./quiz.js";
import { AnswerSheet } from "./sheet.js";

const table = JSON.parse(document.body.dataset.questions);
const sheet = new AnswerSheet(table);

/** Returns a function that shows the question's stored answer. */
function connectQuestion(/** @type {HTMLElement} */ block) {
  const id = block.dataset.question;
  const question = new (block.matches(".quiz") ? Quiz : Prediction)(block, table.right[id], table.words);
  const [button, verdict] = [/** @type {HTMLElement} */ (block.querySelector("[data-check]")), block.querySelector(".verdict")];
  let shown = "";

  button.onclick = () => {
    const { answer } = question;
    if (!answer) return verdict.replaceChildren(question.whenEmpty);
    const isStored = sheet.set(id, { answer, counts: question.counts(answer) });
    question.show((shown = answer));
    if (!isStored) verdict.append(` ${table.words.unstored}`);
    verdict.append(Object.assign(document.createElement("span"), { className: "unseen", textContent: ` ${question.reveal()}` }));
    updateProgress();
  };
  block.onkeydown = (event) => {
    const target = /** @type {Element} */ (event.target);
    const isPlain = !(event.ctrlKey || event.metaKey);
    if (isPlain) event.stopPropagation(); // A game that takes all of the page's keys must not hear these.
    if (event.key === "Enter" && target.matches(isPlain ? "input" : "input, textarea")) button.click();
  };
  // What is chosen or typed but not yet checked stays, unless this very answer has changed.
  return () => {
    const stored = sheet.get(id)?.answer ?? "";
    if (stored !== shown) question.show((shown = stored));
  };
}

function updateProgress() {
  sheet.tickIfEarned();
  const [questions, program] = ["questions-left", "program-left"].map((id) => document.getElementById(id));
  const count = sheet.questionsLeft;
  if (questions) questions.textContent = count ? table.words.left.replaceAll("{count}", String(count)) : "";
  if (program) program.hidden = !sheet.isProgramLeft;
}

const followers = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-question]"))].map(connectQuestion);
function followStorage() {
  followers.forEach((follow) => follow());
  updateProgress();
}

if (table.program) {
  const player = document.getElementById("player");
  new MutationObserver(() => {
    if (player.hasAttribute("data-completed")) sheet.set(table.program, { answer: "", counts: true });
    updateProgress();
  }).observe(player, { attributeFilter: ["data-completed"] });
}
// A tick that has gone is not earned again at once, since Clear my ticks may be yet to reach the answers.
addEventListener("storage", ({ key }) => (key === null || key.startsWith(table.prefix)) && followStorage());
addEventListener("pageshow", followStorage);
followStorage();
