// The script of a course's page: the contents menu, the ticks, and the way to a shared program.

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

// A share link is about the program, wherever in the prose that stands.
function scrollToSharedProgram() {
  if (location.hash.startsWith("#listing=")) document.getElementById("player")?.scrollIntoView();
}
addEventListener("hashchange", scrollToSharedProgram);
if (document.querySelector(".prose")) scrollToSharedProgram();

connectTicks();
