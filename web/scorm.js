// A SCORM 1.2 package's launcher. It frames the site, and tells the LMS what the learner has done.
/* global Work */
"use strict";

const config = JSON.parse(document.body.dataset.config);
const [frame, notices] = ["course", "notices"].map((id) => document.getElementById(id));
const site = new URL(config.site, location.href).href;
const began = performance.now();

function findApi(from, openers = 4) {
  for (let at = from; ; at = at.parent) {
    try {
      if (at.API?.LMSInitialize) return at.API;
    } catch {
      // a window of another origin, though the next may be ours
    }
    if (at.parent && at.parent !== at) continue;
    return openers && at.opener && findApi(at.opener, openers - 1);
  }
}

const found = findApi(window);
const worked = (answer) => String(answer) === "true";
let api = found && worked(found.LMSInitialize("")) ? found : null;
const get = (name) => String(api?.LMSGetValue(`cmi.${name}`) ?? "");

// Shows one of the notices, or takes it away. Some are about a list of lessons.
function tell(name, about = true) {
  const lessons = Array.isArray(about) && about.map(({ title }) => title).join("; ");
  const text = about && lessons !== "" && config.words[name].replaceAll("{lessons}", () => lessons);
  const shown = notices.querySelector(`#${name}`);
  if (shown?.textContent === text) return;
  shown?.remove();
  if (!text) return;
  notices.append(Object.assign(document.createElement("p"), { id: name, textContent: text }));
}

const record = Work.read(get("suspend_data"));
let work = new Work(config, get("core.student_id"));
const left = get("core.lesson_location");
let page = config.pages.includes(left) ? left : config.home;
let timer;

// Neither the status nor the score ever falls, even if the course has since grown.
function progress() {
  const [values, isDone] = [{}, (lesson) => work?.done.has(lesson)];
  const complete = config.lessons.filter(({ required }) => required).every(isDone);
  if (!["completed", "passed"].includes(get("core.lesson_status"))) {
    values["core.lesson_status"] = complete ? "completed" : "incomplete";
  }
  const exercises = config.lessons.filter(({ scored }) => scored);
  const score = Math.floor((100 * exercises.filter(isDone).length) / exercises.length);
  if (score > Number(get("core.score.raw"))) {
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
  timer = clearTimeout(timer);
  if (!api) return;
  const values = { "core.exit": "suspend", "core.session_time": sessionTime() };
  values["core.lesson_location"] = page;
  try {
    if (work && !work.displaced) {
      const { suspended, unfitted } = work.collect();
      if (record !== "later") values.suspend_data = suspended;
      tell("unfitted", unfitted);
      tell("storage", false);
    }
  } catch {
    tell("storage");
  }
  const set = ([name, value]) => api.LMSSetValue(`cmi.${name}`, String(value));
  const answers = [...Object.entries({ ...values, ...progress() }).map(set), api.LMSCommit("")];
  tell("unsaved", !answers.every(worked));
}

function finish() {
  save();
  api?.LMSFinish("");
  api = null;
}

// If storage fails, the LMS keeps what it has. But another learner's work must never be shown.
function begin() {
  tell(found ? "refused" : "alone", !api);
  tell("unread", !record?.work);
  let mixed = false;
  try {
    mixed = work.displaced && localStorage.getItem(work.ownerKey) !== null;
    work.claim();
    mixed = false;
    tell("changed", work.restore(record?.work ? record : Work.read("")));
  } catch {
    work = null;
    tell("storage");
  }
  save();
  if (!mixed) frame.src = site + page;
}

frame.addEventListener("load", () => {
  const shown = frame.contentDocument;
  if (!shown?.URL.startsWith(site)) return;
  for (const link of shown.links) {
    // No link may take the learner out of the LMS, or put another site in the frame.
    if (link.origin !== location.origin) link.target = "_blank";
    else if (link.target === "_top") link.target = "";
  }
  const path = shown.URL.slice(site.length).replace(/[?#].*/, "");
  if (!config.pages.includes(path) || path === page) return;
  page = path;
  save();
});

addEventListener("storage", ({ key, newValue }) => {
  if (!work) return;
  if (key === null) return work.recover();
  if (work.displaced) {
    frame.remove();
    finish();
    tell("displaced");
  } else if (key.startsWith(config.keys.done) && newValue) save();
  else if (key.startsWith(config.keys.draft)) timer ??= setTimeout(save, config.saveAfter);
});
document.addEventListener("visibilitychange", () => document.hidden && save());
addEventListener("pagehide", finish);
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
begin();
