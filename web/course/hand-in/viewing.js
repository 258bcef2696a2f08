// The dialog for a file that was handed in: whose it is, and a share link to each exercise's work.
// Nothing here writes to storage.

import { fetchExercises, fill, listExercises, showDialog } from "./exercises.js";

/** Resolves once the dialog closes, to whether the viewer asked to restore the work as their own. */
export async function showHandedIn({ learner, course, saved, drafts }) {
  const { words } = HAND_IN;
  const dialog = /** @type {HTMLDialogElement} */ (document.getElementById("handed-in"));
  const date = new Date(saved);
  const about = [
    isNaN(date.getTime()) ? "" : fill(words.when, { date: date.toLocaleString() }),
    course === COURSE.title ? "" : fill(words.otherCourse, { course: course.slice(0, COURSE.longestTitle) }),
  ];
  dialog.querySelector("h2").textContent = fill(words.whose, { learner: [...learner].slice(0, HAND_IN.longestName).join("") });
  dialog.querySelector(".about").textContent = about.join(" ");
  // Each opens in a new tab, so that this list stays.
  const linkTo = async (address, draft) => draft && { href: `${address}#${await fragmentOf(draft)}`, target: "_blank" };
  await listExercises(dialog, await fetchExercises(), drafts, linkTo);

  let isOwn = false;
  /** @type {HTMLElement} */ (dialog.querySelector("[data-own]")).onclick = () => {
    isOwn = true;
    dialog.close();
  };
  showDialog(dialog);
  await new Promise((resolve) => (dialog.onclose = resolve));
  return isOwn;
}

/** The format belongs to player/document/links.py. */
async function fragmentOf({ version, text }) {
  const packed = await new Response(new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `${HAND_IN.linkPrefix}${version}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}
