// The button beside each listing in a page's prose. It is hidden until this script can work it.

import { copyField } from "../player/clipboard.js";

export function connectCopyButtons() {
  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-copy]"))) {
    const { copy, done, failed, ms } = button.dataset;
    button.parentElement.hidden = false;
    button.onclick = () => {
      const value = copy || button.closest(".code").querySelector("pre").textContent;
      const field = Object.assign(document.createElement("textarea"), { value, className: "unseen", readOnly: true });
      button.before(field);
      copyField(field, button, { copied: done, uncopied: failed }, Number(ms));
      field.remove();
    };
  }
}
