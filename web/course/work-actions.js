// What Save my work, Hand in, Restore my work and Clear my ticks do. work-buttons.js fetches this module.

import { decodeDraft, encodeDraft, mainAndRest } from "../player/drafts.js";
import { askToPersist } from "../player/storage.js";
import { courseAddress, fill } from "./hand-in/exercises.js";
import { offerHandIn } from "./hand-in/handing-in.js";
import { showHandedIn } from "./hand-in/viewing.js";
import { CourseKeys } from "./keys.js";
import { readWorkFile, Refusal, restoreWork, savedWork, saveWorkFile, sizeOf } from "./work-file.js";

const keys = new CourseKeys(courseAddress.pathname, Object.keys(COURSE.lessons));
const counts = ({ ticks, drafts }) => ({ ticks: ticks.length, drafts: drafts.length });

// A page is not told of its own changes to storage, but its ticks and its player have to follow.
const announceChange = (key) => dispatchEvent(new StorageEvent("storage", { key }));
// This has the editor store what was typed before Python started.
const storeTyping = () => dispatchEvent(new Event("runhere-store"));

/** An exercise's text as a draft under its key, since Python may be yet to store the last of it. */
function draftInEditor(unsaved) {
  if (!document.getElementById("exercise")) return {};
  const { program, starter, version } = document.getElementById("ide").dataset;
  const { value, dataset } = /** @type {Control} */ (document.getElementById("editor"));
  if (keys.parse(dataset.owner ?? "")?.program !== program || value === starter) return {};
  const kept = decodeDraft(unsaved[dataset.owner] ?? localStorage.getItem(dataset.owner), COURSE.draftVersions);
  const [, otherFiles] = mainAndRest(kept?.text ?? "");
  return { [dataset.owner]: encodeDraft(JSON.parse(version), value + otherFiles) };
}

function currentWork() {
  storeTyping();
  const unsaved = JSON.parse(document.getElementById("unstored")?.dataset.unsaved ?? "{}");
  return savedWork(keys, { ...unsaved, ...draftInEditor(unsaved) });
}

export const handIn = () => offerHandIn(currentWork);

/** Returns the message for the learner. */
export function save() {
  const work = currentWork();
  if (sizeOf(work) === 0) return COURSE.words.nothing;
  saveWorkFile(COURSE.fileName, work);
  const message = fill(COURSE.words.saved, { file: COURSE.fileName, ...counts(work) });
  return work.answers ? `${message} ${COURSE.words.answers}` : message;
}

/** Shows a file that was handed in. If the course has no exercises to show, it only asks. */
function isViewersOwn(work) {
  if (!COURSE.hasExercises) return confirm(fill(COURSE.words.whose, { learner: work.learner.slice(0, HAND_IN.longestName) }));
  return showHandedIn(work).catch(() => {
    throw new Refusal(document.body.dataset.notLoaded);
  });
}

async function restoreOrThrow(file) {
  const { words } = COURSE;
  const work = await readWorkFile(file);
  if (work.learner && !(await isViewersOwn(work))) return "";
  const question = fill(words.otherTitle, { course: work.course.slice(0, COURSE.longestTitle) });
  if (work.course !== COURSE.title && !confirm(question)) throw new Refusal(words.otherCourse);
  storeTyping();
  const { written, kept } = restoreWork(keys, work);
  written.forEach(announceChange);
  askToPersist();
  const message = [fill(words.restored, counts(work))];
  if (work.answers.length) message.push(words.answers);
  if (kept) message.push(words.kept);
  if (work.skipped) message.push(fill(words.skipped, { count: work.skipped }));
  return message.join(" ");
}

/** Returns any message for the learner, and whether it says that the file was refused. */
export async function restore(file) {
  try {
    return { message: await restoreOrThrow(file), isRefusal: false };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { message: fill(COURSE.words.refused, { file: file.name, why: error.message }), isRefusal: true };
  }
}

// The answers go with the ticks, since they would earn those again.
const progressKeys = () => [...keys.stored(COURSE.keys.answer), ...keys.stored(COURSE.keys.done)].map(({ key }) => key);

export const hasTicks = () => progressKeys().length > 0;

export function clearTicks() {
  const cleared = progressKeys();
  cleared.forEach((key) => localStorage.removeItem(key));
  cleared.forEach(announceChange);
}
