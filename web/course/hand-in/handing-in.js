// The dialog of Hand in: it says which exercises have work, takes a name, and saves the file.

import { saveWorkFile } from "../work-file.js";
import { courseAddress, fetchExercises, fill, listExercises, showDialog } from "./exercises.js";

const MOST_NAME_BYTES = 200; // File systems allow 255, and a browser adds to the name as it downloads.
const nameKey = HAND_IN.nameKey + courseAddress.pathname;

/** `currentWork` gives the contents of a work file, as they are at that moment. */
export async function offerHandIn(currentWork) {
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("hand-in"));
  const [field, status] = [dialog.querySelector("input"), dialog.querySelector("[role=status]")];
  const saveButton = /** @type {HTMLElement} */ (dialog.querySelector(".primary"));
  const exercises = await fetchExercises();
  const list = ({ drafts }) => listExercises(dialog, exercises, drafts, (href) => ({ href }));

  saveButton.onclick = () => {
    const learner = field.value.normalize().replace(/[\s\p{Cc}]+/gu, " ").trim();
    const fault = faultIn(learner);
    field.setAttribute("aria-invalid", String(Boolean(fault)));
    status.textContent = fault;
    if (fault) return field.focus();
    const [work, file] = [currentWork(), fileNameFor(learner)];
    saveWorkFile(file, { ...work, learner });
    status.textContent = fill(HAND_IN.words.saved, { file });
    rememberName(learner);
    list(work); // Another tab may have changed it.
  };
  field.onkeydown = ({ key, isComposing }) => {
    if (key === "Enter" && !isComposing) saveButton.click();
  };
  await list(currentWork());
  field.value = localStorage.getItem(nameKey) ?? field.value;
  status.textContent = "";
  showDialog(dialog);
}

function faultIn(/** @type {string} */ name) {
  if (!/[\p{L}\p{N}]/u.test(name)) return HAND_IN.words.unnamed;
  return [...name].length > HAND_IN.longestName ? HAND_IN.words.tooLong : "";
}

function rememberName(/** @type {string} */ name) {
  try {
    localStorage.setItem(nameKey, name);
  } catch {
    // Storage is full, which is no reason not to hand in.
  }
}

/** The name comes first, so that a folder of these sorts by learner. */
function fileNameFor(/** @type {string} */ learner) {
  const letters = [...[...learner.match(/[\p{L}\p{M}\p{N}]+/gu), COURSE.fileName.replace(/\.json$/, "")].join("-")];
  while (new TextEncoder().encode(letters.join("")).length > MOST_NAME_BYTES) letters.pop();
  return `${letters.join("")}.json`;
}
