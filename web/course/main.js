// The script of a course's page.

import { connectContents } from "./contents.js";
import { connectCopyButtons } from "./copy-buttons.js";
import { connectDock } from "./dock.js";
import { connectSearch } from "./search/dialog.js";
import { connectTicks } from "./ticks.js";
import { connectWorkButtons } from "./work-buttons.js";

// Someone who follows a share link wants the player and its listing, which may be far down the page.
function scrollToSharedProgram() {
  if (location.hash.startsWith("#listing=")) document.getElementById("desk")?.scrollIntoView();
}
addEventListener("hashchange", scrollToSharedProgram);
if (document.querySelector(".prose")) scrollToSharedProgram();

connectWorkButtons();
connectSearch();
connectCopyButtons();
connectDock();
connectTicks();
connectContents();
