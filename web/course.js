// A learner's ticks. They need no Python, since most pages of a course never start it.
// A completed lesson is the key DONE + its folder's path: see docs/player.md.
"use strict";

{
  const all = (selector) => document.querySelectorAll(selector);
  const pathOf = (address) => new URL(address, location.href).pathname;
  const { lesson, done: DONE } = document.body.dataset;
  const own = document.getElementById("player");

  const isDone = (folder) => localStorage.getItem(DONE + pathOf(folder)) !== null;

  const draw = () => {
    for (const tick of all("[data-tick]")) {
      const folders = tick.dataset.tick.split(" ");
      const done = folders.filter(isDone).length;
      tick.hidden = !done;
      tick.toggleAttribute("data-whole", done === folders.length);
      if (tick.dataset.words) tick.textContent = tick.dataset.words.replaceAll("\t", done);
    }
    all("#finished").forEach((box) => (box.checked = isDone(lesson)));
    localStorage.getItem(DONE); // which throws where storage is not allowed, even with no ticks to draw
    dispatchEvent(new Event("runhere-ticks")); // for work/buttons.js
  };

  // Where the browser allows no storage, there are no ticks, and nothing offers them.
  const storing = (change) => () => {
    try {
      change();
      draw();
      document.body.dataset.ticks = "";
    } catch (_) {
      delete document.body.dataset.ticks;
    }
  };
  const set = (done) => localStorage[done ? "setItem" : "removeItem"](DONE + pathOf(lesson), "1");
  const [redraw, complete] = [storing(() => {}), storing(() => set(true))];

  for (const box of all("#finished")) box.onchange = storing(() => set(box.checked));
  for (const link of all("[data-completes]")) link.onclick = complete;
  if (own && lesson) {
    const heard = () => own.hasAttribute("data-completed") && complete();
    new MutationObserver(heard).observe(own, { attributeFilter: ["data-completed"] });
  }
  addEventListener("storage", redraw);
  addEventListener("pageshow", redraw);

  for (const menu of all("#course-contents")) {
    addEventListener("click", ({ target }) => menu.contains(target) || (menu.open = false));
    menu.onkeydown = ({ key }) => {
      if (key !== "Escape") return;
      menu.open = false;
      menu.querySelector("summary").focus();
    };
  }

  // A share link is about the program, wherever in the prose that stands.
  const follow = () => own && location.hash.startsWith("#listing=") && own.scrollIntoView();
  addEventListener("hashchange", follow);
  if (document.querySelector(".prose")) follow();
  redraw();
}
