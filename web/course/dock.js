// Keeps the <run-here> element that was last run in view, once its own place has scrolled away.
// This marks it `data-docked`, and columns.css moves its player where the window has room.

export function connectDock() {
  /** @type {HTMLButtonElement} */
  const closeButton = document.querySelector(".with-side .undock");
  if (!closeButton) return;
  const desk = document.querySelector("main > .desk");
  const inView = new Set();
  /** @type {HTMLElement | null} */
  let latest = null;

  function setDocked(/** @type {boolean} */ isDocked) {
    if (!latest || isDocked === latest.hasAttribute("data-docked")) return;
    latest.style.minHeight = isDocked ? `${latest.getBoundingClientRect().height}px` : ""; // The prose must not move.
    latest.toggleAttribute("data-docked", isDocked);
  }

  // The page's own player has its column back while its listing is in view.
  function update() {
    const hasScreen = Boolean(latest?.shadowRoot.querySelector("[part~=player]:not([hidden])"));
    setDocked(hasScreen && !inView.has(latest) && !inView.has(desk));
  }

  function choose(/** @type {HTMLElement | null} */ element) {
    if (element === latest) return;
    setDocked(false);
    latest = element;
    update();
  }

  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) inView[isIntersecting ? "add" : "delete"](target);
    update();
  });
  for (const element of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("run-here"))) {
    observer.observe(element);
    const chooseIfRunning = () => element.dataset.state === "running" && element.matches(":focus-within") && choose(element);
    for (const type of ["state", "focusin"]) element.addEventListener(type, chooseIfRunning);
  }
  if (desk) observer.observe(desk);
  desk?.addEventListener("focusin", () => choose(null));
  closeButton.onclick = () => choose(null);
}
