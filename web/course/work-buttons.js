// The buttons Save my work, Hand in, Restore my work and Clear my ticks. work-actions.js does their work.

import { onDemand } from "./on-demand.js";

export function connectWorkButtons() {
  const { work, top, done, answer, notLoaded } = document.body.dataset;
  const fetchActions = onDemand(work);
  /** @returns {Promise<typeof import("./work-actions.js") | null>} */
  const actions = () => fetchActions().catch(() => null);
  // It is fetched at the first press anywhere, so that work can be saved if the connection is then lost.
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, actions, { once: true, capture: true });

  for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-hand-in]"))) {
    button.onclick = () => fetchActions().then(({ handIn }) => handIn()).catch(() => alert(notLoaded));
  }
  for (const group of document.querySelectorAll(".work")) {
    const [picker, status] = [group.querySelector("input"), group.querySelector("[role=status]")];
    const button = (name) => /** @type {HTMLButtonElement} */ (group.querySelector(`[data-${name}]`));
    const show = ({ message, isRefusal } = { message: notLoaded, isRefusal: true }) => {
      if (!message) return status.replaceChildren();
      status.replaceChildren(Object.assign(document.createElement("span"), { textContent: message }));
      status.toggleAttribute("data-refusal", isRefusal);
      status.scrollIntoView({ block: "nearest" });
    };
    button("save").onclick = async () => {
      const message = (await actions())?.save();
      show(message ? { message, isRefusal: false } : undefined);
    };
    button("restore").onclick = () => picker.click();
    picker.onchange = async () => {
      const [file] = picker.files;
      if (!file) return;
      try {
        show(await (await actions())?.restore(file));
      } finally {
        picker.value = ""; // so that the same file can be chosen again
      }
    };
    button("clear").onclick = async () => {
      if (!confirm(button("clear").dataset.clear)) return;
      (await actions()).clearTicks();
      button("restore").focus(); // The button that had the focus has gone.
    };
    // ticks.js sends this whenever it has drawn the ticks, and so only where storage is allowed.
    addEventListener("runhere-ticks", async () => {
      const root = new URL(top, location.href).pathname;
      const isProgress = (key) => (key.startsWith(done) || key.startsWith(answer)) && key.includes(`:${root}`);
      const mayHaveTicks = Object.keys(localStorage).some(isProgress);
      button("clear").disabled = !(mayHaveTicks && (await actions())?.hasTicks());
    });
  }
}
