// Connects the listing's tools to Python: the editor, the browser's storage, and scrolling.
// It follows page.js, in the same page.
/* global byId, on, send, stored, effects, worker */
"use strict";

const editor = byId("editor");
let editorText = editor.value;

function sendSelection() {
  const { selectionStart: start, selectionEnd: end, textLength: length } = editor;
  send("select", { start, end, length });
}

// Python does these in the browser's place, so that they share one history of steps to undo.
function takeOver(event, type, details) {
  if (!worker) return;
  event.preventDefault();
  sendSelection();
  send(type, details);
}

on(editor, "input", () => {
  send("typed", { before: editorText, after: editor.value, owner: editor.dataset.owner });
  editorText = editor.value;
  document.body.dataset.unanswered = ""; // if the layer is late, the textarea shows its own text
});
on(document, "selectionchange", () => document.activeElement === editor && sendSelection());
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

function sendAllStored() {
  const items = stored();
  if (items) send("storage_changed", { items, whole: true });
}

on(window, "storage", ({ key }) => {
  if (key === null) return sendAllStored();
  const items = { [key]: localStorage.getItem(key) };
  if (key.startsWith("runhere:")) send("storage_changed", { items });
});
on(window, "pageshow", ({ persisted }) => persisted && sendAllStored()); // it has heard nothing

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
  scroll_to: ({ id }) => byId(id) && byId(id).scrollIntoView({ block: "nearest" }),
  store({ writes }) {
    const [overwritten, unwritten] = [{}, {}];
    try {
      for (; writes.length; writes.shift()) {
        const [key, value, expected] = writes[0];
        const found = localStorage.getItem(key);
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, value);
        if (found !== expected) overwritten[key] = found;
      }
    } catch (_) {
      for (const [key, , expected] of writes) unwritten[key] = expected;
    }
    send("stored", { overwritten, unwritten });
  },
});
