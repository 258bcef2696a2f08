// Copies a learner's ticks, drafts and answers between the browser's storage and an LMS's suspend_data.

import { decodeDraft, earlierKey, encodeDraft, parseJson } from "../../player/drafts.js";
import { answerKey, encodeAnswer, isImprovement, storedAnswer } from "../answers.js";

// Compresses a draft into pieces. Each is a row that the learner wrote, or the start and length of
// a run of rows from the starter.
export function toPieces(text, starter) {
  const rows = starter.split("\n");
  const pieces = [];
  for (const row of text.split("\n")) {
    const run = pieces.at(-1);
    if (Array.isArray(run) && rows[run[0] + run[1]] === row) run[1]++;
    else pieces.push(row && rows.includes(row) ? [rows.indexOf(row), 1] : row);
  }
  return pieces;
}

export function fromPieces(pieces, starter) {
  const rows = starter.split("\n");
  const run = (/** @type {number[]} */ [start, length]) => rows.slice(start, start + length);
  return pieces.flatMap((piece) => (Array.isArray(piece) ? run(piece) : piece)).join("\n");
}

// The JSON is escaped to ASCII, since some LMSs count its length in bytes.
const escaped = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
export const toAscii = (value) => JSON.stringify(value).replace(/[^ -~]/g, escaped);

// One learner's ticks, drafts and answers. Any method throws if storage is full or not allowed.
export class Work {
  constructor(config, storage) {
    this.config = config;
    this.storage = storage;
    this.programs = config.lessons.filter((lesson) => lesson.program);
    this.done = new Set(); // Completed lessons stay here even if the learner clears the ticks.
    this.copies = new Map(); // Each lesson's last entry that fitted in suspend_data.
    this.answers = []; // As they were last seen, in the form that suspend_data has.
  }

  // Copies the LMS's record into storage. Where both have a draft, the later one wins.
  // Returns the lessons whose starter has changed since the learner worked on them.
  restore({ done, work, answers = [] }) {
    this.restoreAnswers(answers);
    const { lessons, code: length } = this.config;
    const [ticked, changed] = [done.match(new RegExp(`.{${length}}`, "g")) ?? [], []];
    for (const lesson of lessons.filter(({ code }) => ticked.includes(code))) {
      localStorage.setItem(this.tickKey(lesson), "1");
    }
    this.times = parseJson(localStorage.getItem(this.storage.timesKey)) ?? {};
    for (const [code, edition, time, ...pieces] of work) {
      const lesson = this.programs.find((each) => each.code === code);
      if (lesson && edition === lesson.edition) this.copies.set(lesson, [code, edition, time, ...pieces]);
      if (lesson && edition !== lesson.edition) {
        const own = pieces.filter((piece) => !Array.isArray(piece)).join("\n");
        if (this.keep(lesson, own)) changed.push(lesson);
      } else if (lesson && time > (this.times[code] ?? 0)) {
        this.replace(lesson, fromPieces(pieces, lesson.starter));
        this.times[code] = time;
      }
    }
    this.seen = new Map(this.programs.map((lesson) => [lesson, this.text(lesson)]));
    return changed;
  }

  // Writes the work back after an LMS has cleared storage, so that it is not taken as undone.
  recover() {
    this.storage.claim();
    this.done.forEach((lesson) => localStorage.setItem(this.tickKey(lesson), "1"));
    this.seen.forEach((text, lesson) => this.replace(lesson, text));
    this.restoreAnswers(this.answers);
  }

  // An answer to a question that has since been edited or removed is dropped.
  restoreAnswers(entries) {
    for (const [id, answer, counts] of entries.filter(([id]) => Object.hasOwn(this.config.questions, id))) {
      const [key, given] = [this.answerKey(id), { answer: String(answer), counts: Boolean(counts) }];
      if (isImprovement(key, given)) localStorage.setItem(key, encodeAnswer(given));
    }
  }

  // Adds as many answers to `data` as fit, first those that a tick still depends on.
  // Returns the lessons that have one of those left out.
  addAnswers(data) {
    const { questions, lessons, room } = this.config;
    this.answers = Object.keys(questions).flatMap((id) => {
      const given = storedAnswer(this.answerKey(id));
      return given ? [[id, given.answer, Number(given.counts)]] : [];
    });
    const unfinished = new Map(lessons.filter((each) => !this.done.has(each)).map((each) => [each.folder, each]));
    const waiting = ([id]) => unfinished.get(questions[id]);
    const unfitted = [];
    for (const entry of [...this.answers.filter(waiting), ...this.answers.filter((each) => !waiting(each))]) {
      const answers = [...(data.answers ?? []), entry];
      if (toAscii({ ...data, answers }).length <= room) data.answers = answers;
      else if (waiting(entry)) unfitted.push(waiting(entry));
    }
    return unfitted;
  }

  // Returns suspend_data, with the ticks, as many drafts as fit, latest first, and then the answers; and the
  // lessons that did not fit. A draft keeps its last copy that did, since storage may be emptied at any login.
  collect() {
    const { times, config } = this;
    for (const lesson of config.lessons) {
      if (localStorage.getItem(this.tickKey(lesson))) this.done.add(lesson);
    }
    const now = Math.max(Math.floor(Date.now() / 1000), ...Object.values(times).map((t) => t + 1));
    for (const lesson of this.programs) {
      const text = this.text(lesson);
      const known = times[lesson.code] ? this.seen.get(lesson) : lesson.starter;
      if (text !== known) times[lesson.code] = now;
      this.seen.set(lesson, text);
    }
    localStorage.setItem(this.storage.timesKey, JSON.stringify(times));
    const data = { version: 1, done: [...this.done].map(({ code }) => code).join(""), work: [] };
    const [worked, unfitted] = [this.programs.filter(({ code }) => times[code]), []];
    const fits = (entry) => toAscii({ ...data, work: [...data.work, entry] }).length <= config.room;
    for (const lesson of worked.sort((a, b) => times[b.code] - times[a.code])) {
      const [{ code, edition, starter }, text] = [lesson, this.seen.get(lesson)];
      const [entry, copy] = [[code, edition, times[code], ...toPieces(text, starter)], this.copies.get(lesson)];
      if (fits(entry)) {
        data.work.push(entry);
        this.copies.set(lesson, entry);
      } else if (text !== starter) {
        if (copy && fits(copy)) data.work.push(copy);
        unfitted.push(lesson);
      }
    }
    unfitted.push(...this.addAnswers(data));
    return { suspended: toAscii(data), unfitted: [...new Set(unfitted)] };
  }

  // Parses suspend_data. Returns "later" if a later release wrote it, or null if it is damaged.
  static read(suspended) {
    const data = suspended ? parseJson(suspended) : { version: 1, done: "", work: [] };
    if (data?.version > 1) return "later";
    const isTable = (rows) => Array.isArray(rows) && rows.every(Array.isArray);
    const whole = data?.version === 1 && typeof data.done === "string" && isTable(data.work);
    return whole && (data.answers === undefined || isTable(data.answers)) ? data : null;
  }

  tickKey = ({ folder }) => this.config.keys.done + this.storage.root + folder;
  answerKey = (id) => answerKey(this.config.keys.answer, id, this.storage.root + this.config.questions[id]);
  path = ({ folder, program }) => this.storage.root + folder + program;

  text(lesson) {
    const value = localStorage.getItem(this.config.keys.draft + this.path(lesson));
    return decodeDraft(value, this.config.draftVersions)?.text ?? lesson.starter;
  }

  replace(lesson, text) {
    const [key, old] = [this.config.keys.draft + this.path(lesson), this.text(lesson)];
    if (text === old) return;
    if (old !== lesson.starter) this.keep(lesson, old);
    if (text === lesson.starter) localStorage.removeItem(key);
    else localStorage.setItem(key, encodeDraft(lesson.version, text));
  }

  // Keeps a text as an earlier version, unless it is blank. Returns whether it did.
  keep(lesson, text) {
    const key = earlierKey(this.config.keys.earlier, "lms", text, this.path(lesson));
    if (text.trim()) localStorage.setItem(key, text);
    return Boolean(text.trim());
  }
}
