// Connects the listing's tools to Python: the editor, the browser's storage, and scrolling.
// It follows page.js, in the same page.
"use strict";

const [editor, layer] = [byId("editor"), byId("layer")];
const [LATE, PAUSE] = [80, 300]; // milliseconds
const GROUP = 32; // rows. A browser lays out only the group that has changed.
const layerRows = [];
let editorText = editor.value;
let lateness, selecting, typedAt;

function sendSelection() {
  clearTimeout(selecting);
  const { selectionStart: start, selectionEnd: end } = editor;
  send("select", { start, end, length: editorText.length });
}

// Python does these in the browser's place, so that they share one history of steps to undo.
function takeOver(event, type, details) {
  if (!worker) return;
  event.preventDefault();
  sendSelection();
  send(type, details);
}

// For as long as the layer is late, the textarea shows its own text.
function watchLayer() {
  editor.toggleAttribute("data-unanswered", unanswered.length > 0);
  lateness = unanswered.length > 0 && setTimeout(watchLayer, LATE);
  layer.scrollTop = editor.scrollTop;
}

on(editor, "input", ({ inputType }) => {
  const [before, after] = [editorText, editor.value];
  if (after === before) return; // several rows that come at once have an event each
  [editorText, typedAt] = [after, performance.now()];
  editor.dataset.typed = "";
  askToPersist();
  if (worker) send("typed", { before, after, owner: editor.dataset.owner, how: inputType });
  else ask(false); // and Python starts with what the editor holds
  lateness = lateness || setTimeout(watchLayer, LATE);
});
on(editor, "scroll", () => (layer.scrollTop = editor.scrollTop));
// Reading the selection is slow in a long text, and Python can tell where typing leaves it.
on(document, "selectionchange", () => {
  if (document.activeElement !== editor) return;
  if (!(performance.now() - typedAt < LATE)) return sendSelection();
  clearTimeout(selecting);
  selecting = setTimeout(sendSelection, PAUSE);
});
on(editor, "blur", sendSelection);
on(editor, "paste", (event) => {
  takeOver(event, "paste_in_editor", { text: event.clipboardData.getData("text") });
});
on(editor, "beforeinput", (event) => {
  const keys = { historyUndo: "Ctrl+Z", historyRedo: "Ctrl+Y" }[event.inputType]; // from a menu
  if (keys) takeOver(event, "shortcut", { keys });
});
on(editor, "keydown", (event) => {
  const { key = "", code = "", ctrlKey, metaKey, shiftKey, altKey, isComposing } = event;
  if (altKey || isComposing) return;
  const name = /^[!-~]+$/.test(key) ? key : code.replace(/^Key/, ""); // or else by its place
  const modifiers = (ctrlKey || metaKey ? "Ctrl+" : "") + (shiftKey ? "Shift+" : "");
  const keys = modifiers + name.replace(/^./, (first) => first.toUpperCase());
  if (keys === "Ctrl+Enter") byId("run-changes").click();
  if (editor.dataset.shortcuts.split(" ").includes(keys)) takeOver(event, "shortcut", { keys });
});
// A sandbox may forbid forms, so Enter does by hand what it would do in one.
on(byId("ide"), "keydown", ({ key, target }) => {
  const form = key === "Enter" && target.matches("input") && target.closest("[data-form]");
  if (form) form.querySelector("button").click();
});

// Python sets `rows` to how many to keep at each end, and the HTML of those between.
Object.defineProperty(layer, "rows", {
  set([first, last, html]) {
    const fresh = [...new Range().createContextualFragment(html).children];
    const next = layerRows[first];
    const old = layerRows.splice(first, layerRows.length - first - last, ...fresh);
    if (next && fresh.length < GROUP) next.before(...fresh);
    else {
      layer.textContent = "";
      for (let at = 0; at < layerRows.length; at += GROUP) {
        const group = layer.appendChild(document.createElement("section"));
        group.append(...layerRows.slice(at, at + GROUP));
      }
    }
    old.forEach((row) => row.remove());
  },
});

Object.assign(effects, {
  set_text({ text, over, owner, caret }) {
    if (editor.value !== over) return;
    if (text !== over) editor.value = editorText = text;
    editor.dataset.owner = owner;
    editor.setSelectionRange(caret, caret);
  },
  fill({ id, text, select }) {
    byId(id).value = text;
    if (select) byId(id).focus();
    if (select) byId(id).select();
  },
  reveal({ id }) {
    const { offsetTop, offsetHeight, offsetParent: box } = byId(id) || {};
    const [above, room] = box ? [offsetTop - box.scrollTop, box.clientHeight - offsetHeight] : [];
    if (above < 0 || above > room) box.scrollTop = offsetTop - room / 2;
  },
  scroll_to({ id }) {
    layer.scrollTop = editor.scrollTop;
    if (byId(id)) byId(id).scrollIntoView({ block: "nearest" });
    editor.scrollTop = layer.scrollTop;
  },
});

const folder = new URL(absolute(config.home)).pathname;
const exercise = byId("exercise");
const version = exercise && JSON.parse(exercise.dataset.version);
let filledFrom;

// An exercise can be typed in before Python has started. Only Python can read a share link.
function fillEditor() {
  if (worker || typedAt || layerRows.length || isLink()) return;
  const owner = `runhere:draft:${folder}${exercise.dataset.program}`;
  let draft;
  try {
    draft = JSON.parse(stored()[owner]);
  } catch (_) {
    draft = null;
  }
  const readable = draft && draft.version === version && typeof draft.text === "string";
  editor.value = readable ? draft.text : exercise.dataset.starter;
  editor.setSelectionRange(0, 0);
  filledFrom = (stored() || {})[owner];
  [editorText, editor.dataset.owner] = [editor.value, owner];
  byId("editing").hidden = byId("run-changes").hidden = false;
}

// Until Python has drawn the text, it has not stored it either. Another tab's is never replaced.
function keepTyped(leaving) {
  if (!typedAt || layerRows.length) return;
  const { owner } = editor.dataset;
  try {
    if (stored()[owner] !== filledFrom) return leaving.preventDefault();
    localStorage.setItem(owner, JSON.stringify({ version, text: editor.value }));
    filledFrom = stored()[owner];
  } catch (_) {
    leaving.preventDefault();
  }
}

if (exercise && !byId("ide").hidden) {
  fillEditor();
  on(window, "storage pageshow", fillEditor);
  on(window, "beforeunload pagehide runhere-store", keepTyped);
}

// Python sets this attribute while a draft could not be stored, so that leaving would lose it.
on(window, "beforeunload", (event) => {
  if ("unsaved" in byId("unstored").dataset) event.preventDefault();
});

// Only Python can show a draft or mark a mistake, so where there may be one it starts unasked.
if (mayHoldWork()) {
  config.preload = true;
  observe();
}
