/** Copies a field's text, and says so for a while in the element after the button. */
export function copyField(field, button, /** @type {Record<string, string>} */ { copied, uncopied }, /** @type {number} */ milliseconds) {
  field.select();
  const isCopied = document.execCommand("copy"); // The newer way is closed to iframes and to HTTP.
  button.focus();
  const status = button.nextElementSibling;
  const message = isCopied ? copied : uncopied;
  // A screen reader repeats the message only if its text has changed.
  status.textContent = status.textContent === message ? `${message}\u00a0` : message;
  clearTimeout(status.timer);
  status.timer = setTimeout(() => (status.textContent = ""), milliseconds);
}
