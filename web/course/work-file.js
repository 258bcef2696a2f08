// The file that Save my work and Hand in write, and Restore my work reads: ticks, drafts and answers.
// COURSE comes from course/pages/work.py.

import { decodeDraft, earlierKey, encodeDraft, isDraft, parseJson, PROGRAM } from "../player/drafts.js";
import { saveFile } from "../player/storage.js";
import { answerKey, encodeAnswer, isAnswer, isImprovement, storedAnswer } from "./answers.js";

const FORMAT = "runhere-work";
const VERSION = 1;
const lessonNames = new Map(Object.entries(COURSE.lessons)); // by folder
const lessonFolders = new Map([...lessonNames].map(([folder, name]) => [name, folder]));

// An error that says why a file was not restored. Its message is shown to the learner.
export class Refusal extends Error {}

const isText = (value) => typeof value === "string";

// Returns the contents of the file to save. `unsaved` holds the drafts that did not fit in storage.
export function savedWork(keys, unsaved) {
  const stored = keys.stored(COURSE.keys.draft).map(({ key }) => [key, localStorage.getItem(key)]);
  const drafts = [];
  for (const [key, value] of Object.entries({ ...Object.fromEntries(stored), ...unsaved })) {
    const { folder, program } = keys.parse(key) ?? {};
    const draft = decodeDraft(value, COURSE.draftVersions);
    if (program && draft) drafts.push({ lesson: lessonNames.get(folder), program, ...draft });
  }
  const ticks = keys.stored(COURSE.keys.done).map(({ folder }) => lessonNames.get(folder));
  const saved = new Date().toISOString();
  const answers = savedAnswers(keys);
  return { format: FORMAT, version: VERSION, course: COURSE.title, saved, ticks, drafts, ...(answers.length && { answers }) };
}

export function saveWorkFile(/** @type {string} */ name, work) {
  saveFile(name, new Blob([JSON.stringify(work, null, 1)], { type: "application/json" }));
}

function savedAnswers(keys) {
  const answers = keys.stored(COURSE.keys.answer).map(({ key, prefix, folder }) => {
    const question = prefix.slice(COURSE.keys.answer.length, -1);
    return { lesson: lessonNames.get(folder), question, ...storedAnswer(key) };
  });
  return answers.filter(isAnswer);
}

/** How many ticks, drafts and answers some work has in all. */
export const sizeOf = ({ ticks, drafts, answers = [] }) => ticks.length + drafts.length + answers.length;

// Returns the ticks, drafts and answers that are for this course's lessons, and how many others were `skipped`.
// Throws a Refusal unless the whole file is valid. Fields that it does not know are ignored.
export async function readWorkFile(file) {
  const { words } = COURSE;
  if (file.size > COURSE.largest) throw new Refusal(words.tooLarge);
  const text = await file.text().catch(() => {
    throw new Refusal(words.unreadable);
  });
  const work = parseJson(text);
  if (work?.format !== FORMAT) {
    const isCutOff = work === null && text.includes(`"${FORMAT}"`);
    throw new Refusal(isCutOff ? words.damaged : words.wrong);
  }
  if (work.version > VERSION) throw new Refusal(words.later);
  if (!isValid(work)) throw new Refusal(words.damaged);
  if (!work.drafts.every((draft) => isDraft(draft, COURSE.draftVersions))) throw new Refusal(words.later);
  const ticks = work.ticks.filter((lesson) => lessonFolders.has(lesson));
  const drafts = work.drafts.filter(({ lesson }) => lessonFolders.has(lesson));
  const answers = (work.answers ?? []).filter(({ lesson }) => lessonFolders.has(lesson));
  const size = sizeOf({ ticks, drafts, answers });
  const skipped = sizeOf(work) - size;
  const learner = isText(work.learner) ? work.learner.trim() : "";
  if (size === 0 && skipped) throw new Refusal(words.otherCourse);
  if (size === 0 && !learner) throw new Refusal(words.empty); // A teacher wants to see even an empty hand-in.
  return { learner, course: work.course, saved: work.saved, ticks, drafts, answers, skipped };
}

function isValid({ version, course, ticks, drafts, answers = [] }) {
  const isWhole = (draft) =>
    [draft?.lesson, draft?.program, draft?.text].every(isText) &&
    PROGRAM.test(draft.program) &&
    draft.version !== undefined;
  const isPlaced = (each) => isAnswer(each) && [each.lesson, each.question].every(isText) && /^[\w-]+$/.test(each.question);
  if (version !== VERSION || !isText(course) || ![ticks, drafts, answers].every(Array.isArray)) return false;
  return ticks.every(isText) && drafts.every(isWhole) && answers.every(isPlaced);
}

// Adds the work to storage. A different draft that is there first becomes an earlier version.
// Returns the keys that were `written`, and how many drafts were `kept` in that way.
// If there is no room, it puts everything back and throws a Refusal.
export function restoreWork(keys, { ticks, drafts, answers }) {
  const before = new Map();
  const write = (key, value) => {
    if (!before.has(key)) before.set(key, localStorage.getItem(key));
    localStorage.setItem(key, value);
  };
  let kept = 0;
  try {
    for (const { lesson, program, version, text } of drafts) {
      const path = keys.root + lessonFolders.get(lesson) + program;
      const value = localStorage.getItem(COURSE.keys.draft + path);
      const old = decodeDraft(value, COURSE.draftVersions)?.text ?? value; // An unreadable draft is kept as it is.
      if (old === text) continue;
      if (old?.trim()) {
        write(earlierKey(COURSE.keys.earlier, "work", old, path), old);
        kept++;
      }
      write(COURSE.keys.draft + path, encodeDraft(version, text));
    }
    for (const each of answers) {
      const key = answerKey(COURSE.keys.answer, each.question, keys.root + lessonFolders.get(each.lesson));
      if (isImprovement(key, each)) write(key, encodeAnswer(each));
    }
    for (const lesson of ticks) write(COURSE.keys.done + keys.root + lessonFolders.get(lesson), "1");
  } catch {
    // All are removed before any is put back, so that there is sure to be room.
    before.forEach((_, key) => localStorage.removeItem(key));
    before.forEach((value, key) => value === null || localStorage.setItem(key, value));
    throw new Refusal(COURSE.words.noRoom);
  }
  return { written: [...before.keys()], kept };
}
