// Save my work, Restore my work and Clear my ticks, in a course's contents.

import { askToPersist, saveFile } from "../player/storage.js";
import { CourseKeys } from "./keys.js";
import { readWorkFile, Refusal, restoreWork, savedWork } from "./work-file.js";

const root = new URL(document.body.dataset.top, location.href).pathname;
const keys = new CourseKeys(root, Object.keys(COURSE.lessons));
const fill = (template, values) => template.replace(/\{(\w+)\}/g, (all, name) => values[name] ?? all);
const counts = ({ ticks, drafts }) => ({ ticks: ticks.length, drafts: drafts.length });

// A page is not told of its own changes to storage, but its ticks and its player have to follow.
const announceChange = (key) => dispatchEvent(new StorageEvent("storage", { key }));
// This has the editor store what was typed before Python started.
const storeTyping = () => dispatchEvent(new Event("runhere-store"));

// `save` and `restore` each return the message for the learner.
function save() {
  storeTyping();
  const unsaved = document.getElementById("unstored")?.dataset.unsaved ?? "{}";
  const work = savedWork(keys, JSON.parse(unsaved));
  if (work.ticks.length + work.drafts.length === 0) return COURSE.words.nothing;
  saveFile(COURSE.fileName, new Blob([JSON.stringify(work, null, 1)], { type: "application/json" }));
  return fill(COURSE.words.saved, { file: COURSE.fileName, ...counts(work) });
}

async function restore(file) {
  const { words } = COURSE;
  const work = await readWorkFile(file);
  const question = fill(words.otherTitle, { course: work.course.slice(0, COURSE.longestTitle) });
  if (work.course !== COURSE.title && !confirm(question)) throw new Refusal(words.otherCourse);
  storeTyping();
  const { written, kept } = restoreWork(keys, work);
  written.forEach(announceChange);
  askToPersist();
  const message = [fill(words.restored, counts(work))];
  if (kept) message.push(words.kept);
  if (work.skipped) message.push(fill(words.skipped, { count: work.skipped }));
  return message.join(" ");
}

function clearTicks() {
  for (const { key } of keys.stored(COURSE.keys.done)) {
    localStorage.removeItem(key);
    announceChange(key);
  }
}

function connect(group) {
  const [picker, status] = [group.querySelector("input"), group.querySelector("[role=status]")];
  const button = (name) => group.querySelector(`[data-${name}]`);
  const show = (message, isRefusal = false) => {
    status.replaceChildren(Object.assign(document.createElement("span"), { textContent: message }));
    status.toggleAttribute("data-refusal", isRefusal);
    status.scrollIntoView({ block: "nearest" });
  };
  button("save").onclick = () => show(save());
  button("restore").onclick = () => picker.click();
  picker.onchange = async () => {
    const [file] = picker.files;
    if (!file) return;
    try {
      show(await restore(file));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      show(fill(COURSE.words.refused, { file: file.name, why: error.message }), true);
    } finally {
      picker.value = ""; // so that the same file can be chosen again
    }
  };
  button("clear").onclick = () => {
    if (!confirm(button("clear").dataset.clear)) return;
    clearTicks();
    button("restore").focus(); // The button that had the focus has gone.
  };
  // ticks.js sends this whenever it has drawn the ticks, and so only where storage is allowed.
  addEventListener("runhere-ticks", () => {
    button("clear").disabled = keys.stored(COURSE.keys.done).length === 0;
  });
}

document.querySelectorAll(".work").forEach(connect);
