// Tab and Enter in an editor for assembly. They cannot wait for Python, since the next key will not.

/** Makes the edit that a key stands for, and says whether it stands for one. */
export function indent(/** @type {Control} */ textarea, /** @type {string} */ keys) {
  const { value, selectionStart: start, selectionEnd: end } = textarea;
  const rowStart = start && value.lastIndexOf("\n", start - 1) + 1;
  if (keys === "Enter") {
    const [margin] = /^(?:[\w.]+:)?[ \t]+/.exec(value.slice(rowStart, start)) ?? [""];
    document.execCommand("insertText", false, `\n${margin.replace(/\S/g, " ")}`);
  } else if (keys === "Tab" && value.slice(start, end).includes("\n")) {
    const rows = value.slice(rowStart, end).replace(/^(?=.)/gm, "\t");
    textarea.setRangeText(rows, rowStart, end, "select");
    textarea.dispatchEvent(new InputEvent("input", { inputType: "insertText" }));
  } else if (keys === "Tab") {
    document.execCommand("insertText", false, "\t"); // Unlike setRangeText, this keeps the caret in view.
  }
  return keys === "Enter" || keys === "Tab";
}
