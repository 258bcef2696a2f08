// What Save my work, Restore my work and Clear my ticks do. work-buttons.js fetches this module.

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

/** Returns the message for the learner. */
export function save() {
  storeTyping();
  const unsaved = document.getElementById("unstored")?.dataset.unsaved ?? "{}";
  const work = savedWork(keys, JSON.parse(unsaved));
  if (work.ticks.length + work.drafts.length === 0) return COURSE.words.nothing;
  saveFile(COURSE.fileName, new Blob([JSON.stringify(work, null, 1)], { type: "application/json" }));
  return fill(COURSE.words.saved, { file: COURSE.fileName, ...counts(work) });
}

async function restoreOrThrow(file) {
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

/** Returns the message for the learner, and whether it says that the file was refused. */
export async function restore(file) {
  try {
    return { message: await restoreOrThrow(file), isRefusal: false };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { message: fill(COURSE.words.refused, { file: file.name, why: error.message }), isRefusal: true };
  }
}

export const hasTicks = () => keys.stored(COURSE.keys.done).length > 0;

export function clearTicks() {
  for (const { key } of keys.stored(COURSE.keys.done)) {
    localStorage.removeItem(key);
    announceChange(key);
  }
}
