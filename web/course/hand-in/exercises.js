// What some work holds for each of the course's exercises. HAND_IN comes from course/pages/hand_in.py.

import { crc32, versionFor } from "../../player/drafts.js";

export const courseAddress = new URL(document.body.dataset.top, location.href);
export const fill = (template, values) => template.replace(/\{(\w+)\}/g, (all, name) => values[name] ?? all);

export async function fetchExercises() {
  const fetchList = (cache) => fetch(new URL(HAND_IN.exercises, courseAddress), { cache });
  return (await fetchList("no-cache").catch(() => fetchList("force-cache"))).json();
}

// The stem of a program's file. It is undefined for the draft of a link or of an opened file.
const stemOf = (program) => /^(?!.*#[0-9a-f]{8}:[0-9a-f]{8}$)([^/]*)\.[^./]*:[0-9a-f]{8}$/s.exec(program)?.[1];

// Finds the draft that will be marked, as `Work.text_for` does in player/document/work_file.py.
function workOn({ name, program, version, starter }, drafts) {
  const all = drafts.filter(({ lesson }) => lesson === name);
  const own = all.filter((each) => each.version === versionFor(version, each.text) && stemOf(each.program) === stemOf(program));
  const draft = own.find((each) => each.program === program) ?? own.at(-1);
  if (!draft?.text.trim() || crc32(draft.text) === starter) return { state: all.length > own.length ? "borrowed" : "none" };
  return { state: draft.program === program ? "current" : "outdated", draft };
}

/** Lists the exercises in a dialog. `linkTo` gives each one's link, or null, from its address and draft. */
export async function listExercises(/** @type {HTMLElement} */ dialog, exercises, drafts, linkTo) {
  const items = exercises.map(async (exercise) => {
    const { state, draft } = workOn(exercise, drafts);
    const address = new URL(`${exercise.name.split("/").map(encodeURIComponent).join("/")}/index.html`, courseAddress).href;
    const link = await linkTo(address, draft);
    const item = document.createElement("li");
    item.toggleAttribute("data-worked", Boolean(draft));
    item.append(
      Object.assign(document.createElement(link ? "a" : "span"), link, { textContent: exercise.title }),
      " ",
      Object.assign(document.createElement("small"), { textContent: HAND_IN.words[state] }),
    );
    return item;
  });
  dialog.querySelector("ol").replaceChildren(...(await Promise.all(items)));
  const count = dialog.querySelectorAll("[data-worked]").length;
  dialog.querySelector(".tally").textContent = fill(HAND_IN.words.count, { count, total: exercises.length });
}

export function showDialog(/** @type {HTMLDialogElement} */ dialog) {
  dialog.onkeydown = (event) => event.stopPropagation(); // A game that takes all of the page's keys must not hear these.
  /** @type {HTMLElement} */ (dialog.querySelector("[data-close]")).onclick = () => dialog.close();
  dialog.showModal();
}
