// A learner's ticks. They need no Python, since most pages of a course never start it.
// A lesson is completed if storage has a key for the path of its folder. A page with questions
// names no `lesson` here, since questions/main.js decides when that is completed.

/** @returns {NodeListOf<Control>} */
const selectAll = (selector) => document.querySelectorAll(selector);

export function connectTicks() {
  const { lesson, done: prefix, answer } = document.body.dataset;
  const keyOf = (folder) => prefix + new URL(folder, location.href).pathname;
  const isDone = (folder) => localStorage.getItem(keyOf(folder)) !== null;

  function draw() {
    for (const tick of selectAll("[data-tick]")) {
      const folders = tick.dataset.tick.split(" ");
      const count = folders.filter(isDone).length;
      tick.hidden = count === 0;
      tick.toggleAttribute("data-whole", count === folders.length);
      if (tick.dataset.words) tick.textContent = tick.dataset.words.replaceAll("\t", String(count));
    }
    for (const box of selectAll("#finished")) box.checked = isDone(lesson);
    dispatchEvent(new Event("runhere-ticks")); // work-buttons.js listens for this.
  }

  /** Draws the ticks, after setting or clearing this lesson's if `done` is given. */
  function update(/** @type {boolean} */ done = undefined) {
    try {
      localStorage.getItem(prefix); // This throws where storage is not allowed.
      if (done === true) localStorage.setItem(keyOf(lesson), "1");
      if (done === false) localStorage.removeItem(keyOf(lesson));
      draw();
      document.body.dataset.ticks = "";
    } catch {
      delete document.body.dataset.ticks; // Nothing then offers ticks.
    }
  }

  for (const box of selectAll("#finished")) box.onchange = () => update(box.checked);
  for (const link of selectAll("[data-completes]")) link.onclick = () => update(true);
  const player = document.getElementById("player");
  if (player && lesson) {
    const onChange = () => player.hasAttribute("data-completed") && update(true);
    new MutationObserver(onChange).observe(player, { attributeFilter: ["data-completed"] });
  }
  addEventListener("storage", () => update());
  const isProgress = (key) => key.startsWith(prefix) || key.startsWith(answer ?? prefix);
  addEventListener("runhere-written", (/** @type {any} */ { detail }) => isProgress(detail.key) && update());
  addEventListener("pageshow", () => update());
  update();
}
