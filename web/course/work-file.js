// The file that Save my work writes and Restore my work reads: a course's ticks and drafts.
// COURSE comes from course/pages/work.py.

import { decodeDraft, earlierKey, encodeDraft, isDraft, parseJson, PROGRAM } from "../player/drafts.js";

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
  return { format: FORMAT, version: VERSION, course: COURSE.title, saved, ticks, drafts };
}

// Returns the ticks and drafts that are for this course's lessons, and how many others were `skipped`.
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
  const skipped = work.ticks.length + work.drafts.length - ticks.length - drafts.length;
  if (ticks.length + drafts.length === 0) throw new Refusal(skipped ? words.otherCourse : words.empty);
  return { course: work.course, ticks, drafts, skipped };
}

function isValid({ version, course, ticks, drafts }) {
  const isWhole = (draft) =>
    [draft?.lesson, draft?.program, draft?.text].every(isText) &&
    PROGRAM.test(draft.program) &&
    draft.version !== undefined;
  const hasLists = Array.isArray(ticks) && Array.isArray(drafts);
  return version === VERSION && isText(course) && hasLists && ticks.every(isText) && drafts.every(isWhole);
}

// Adds the work to storage. A different draft that is there first becomes an earlier version.
// Returns the keys that were `written`, and how many drafts were `kept` in that way.
// If there is no room, it puts everything back and throws a Refusal.
export function restoreWork(keys, { ticks, drafts }) {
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
    for (const lesson of ticks) write(COURSE.keys.done + keys.root + lessonFolders.get(lesson), "1");
  } catch {
    // All are removed before any is put back, so that there is sure to be room.
    before.forEach((_, key) => localStorage.removeItem(key));
    before.forEach((value, key) => value === null || localStorage.setItem(key, value));
    throw new Refusal(COURSE.words.noRoom);
  }
  return { written: [...before.keys()], kept };
}
