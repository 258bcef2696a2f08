// The script of a course's page: the contents menu, the ticks, and scrolling to a shared program.

import { connectCopyButtons } from "./copy-buttons.js";
import { connectTicks } from "./ticks.js";

const menu = /** @type {HTMLDetailsElement} */ (document.getElementById("course-contents"));
if (menu) {
  addEventListener("click", ({ target }) => {
    if (!menu.contains(/** @type {Node} */ (target))) menu.open = false;
  });
  menu.onkeydown = ({ key }) => {
    if (key !== "Escape") return;
    menu.open = false;
    menu.querySelector("summary").focus();
  };
}

// Someone who follows a share link wants the player, which may be far down the page.
function scrollToSharedProgram() {
  if (location.hash.startsWith("#listing=")) document.getElementById("player")?.scrollIntoView();
}
addEventListener("hashchange", scrollToSharedProgram);
if (document.querySelector(".prose")) scrollToSharedProgram();

connectCopyButtons();
connectTicks();
