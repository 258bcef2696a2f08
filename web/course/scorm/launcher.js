// A SCORM 1.2 package's launcher. It frames the site, and tells the LMS what the learner has done.

import { Lms } from "./lms.js";
import { CourseStorage } from "./storage.js";
import { Work } from "./work.js";

const config = JSON.parse(document.body.dataset.config);
const frame = /** @type {HTMLIFrameElement} */ (document.getElementById("course"));
const notices = document.getElementById("notices");
const site = new URL(config.site, location.href).href;
const began = performance.now();

const lms = new Lms();

// Shows the named notice, or removes it if `about` is false or an empty list of lessons.
function notify(name, /** @type {boolean | { title: string }[]} */ about = true) {
  const lessons = Array.isArray(about) && about.map(({ title }) => title).join("; ");
  const text = about && lessons !== "" && config.words[name].replaceAll("{lessons}", () => lessons);
  const shown = notices.querySelector(`#${name}`);
  if (shown?.textContent === text) return;
  shown?.remove();
  if (!text) return;
  notices.append(Object.assign(document.createElement("p"), { id: name, textContent: text }));
}

const record = Work.read(lms.stored.suspend_data);
const storage = new CourseStorage(config, lms.learner);
let work = new Work(config, storage);
const lastPage = lms.stored["core.lesson_location"];
let page = config.pages.includes(lastPage) ? lastPage : config.home;
let timer; // Delays the save after typing.
let retryTimer; // Repeats a failed commit.
let retries = 0; // Counts retries since the last successful commit. Each doubles the next wait.

// Returns the status and score to commit. Neither ever falls, even if the course has grown.
function progress() {
  const values = {};
  const isDone = (lesson) => work?.done.has(lesson);
  const complete = config.lessons.filter(({ required }) => required).every(isDone);
  if (!["completed", "passed"].includes(lms.stored["core.lesson_status"])) {
    values["core.lesson_status"] = complete ? "completed" : "incomplete";
  }
  const scored = config.lessons.filter((lesson) => lesson.scored);
  const score = Math.floor((100 * scored.filter(isDone).length) / scored.length);
  if (score > Number(lms.stored["core.score.raw"])) {
    Object.assign(values, { "core.score.min": 0, "core.score.max": 100, "core.score.raw": score });
  }
  return values;
}

function sessionTime() {
  const seconds = Math.round((performance.now() - began) / 1000);
  const parts = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

function save() {
  clearTimeout(timer);
  timer = undefined;
  clearTimeout(retryTimer);
  if (!lms.open) return;
  const values = { "core.exit": "suspend", "core.session_time": sessionTime() };
  values["core.lesson_location"] = page;
  try {
    if (work && !storage.displaced) {
      const { suspended, unfitted } = work.collect();
      if (record !== "later") values.suspend_data = suspended;
      notify("unfitted", unfitted);
      notify("storage", false);
    }
  } catch {
    notify("storage");
  }
  const saved = lms.commit({ ...values, ...progress() });
  notify("unsaved", !saved);
  if (saved) retries = 0;
  else retryTimer = setTimeout(retry, Math.min(config.saveAfter * 2 ** retries, config.longestRetry));
}

function retry() {
  retries++;
  save();
}

function finish() {
  save();
  lms.finish();
}

// Restores the learner's work and opens the course. If storage fails, the LMS's record is left as
// it is, and the course still opens unless it would show another learner's work.
function begin() {
  notify(lms.found ? "refused" : "alone", !lms.open);
  notify("unread", !record?.work);
  let holdsOthersWork = false;
  try {
    holdsOthersWork = storage.hasAnotherOwner;
    storage.claim();
    holdsOthersWork = false;
    storage.takeOverEarlierUploads();
    notify("changed", work.restore(record?.work ? record : Work.read("")));
  } catch {
    work = null;
    notify("storage");
  }
  save();
  if (!holdsOthersWork) frame.src = site + page;
}

frame.addEventListener("load", () => {
  const shown = frame.contentDocument;
  if (!shown?.URL.startsWith(site)) return;
  for (const link of shown.links) {
    // No link may take the learner out of the LMS, or put another site in the frame.
    if (link.origin !== location.origin) link.target = "_blank";
    else if (link.target === "_top") link.target = "";
    // In a frame, play.html would be a bare player, without the way back that its listing has.
    if (link.href === `${site}play.html`) link.setAttribute("href", `${link.href}?listing`);
  }
  const path = shown.URL.slice(site.length).replace(/[?#].*/, "");
  if (!config.pages.includes(path) || path === page) return;
  page = path;
  save();
});

addEventListener("storage", ({ key, newValue }) => {
  if (!work) return;
  if (key === null) return work.recover();
  if (storage.displaced) {
    frame.remove();
    finish();
    notify("displaced");
  } else if (key.startsWith(config.keys.done) && newValue) save();
  else if (key.startsWith(config.keys.draft) || key.startsWith(config.keys.answer)) timer ??= setTimeout(save, config.saveAfter);
});
document.addEventListener("visibilitychange", () => document.hidden && save());
addEventListener("pagehide", finish);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
begin();
