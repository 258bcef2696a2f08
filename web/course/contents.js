// The contents, as a menu or a sidebar: they show the current lesson, and mark the heading in view.

const READING_LINE = 0.25; // A heading counts as reached once it is above this part of the window.

export function connectContents() {
  const contents = document.getElementById("course-contents");
  const list = contents.querySelector(".pages");
  const links = [...list.querySelectorAll(".headings a")];
  const headings = links.map((link) => document.getElementById(decodeURIComponent(link.getAttribute("href").slice(1))));

  // Unlike `scrollIntoView`, this moves neither the page nor the place where Tab begins.
  function reveal(/** @type {Element | null} */ link) {
    if (!link) return;
    const [box, frame] = [link.getBoundingClientRect(), list.getBoundingClientRect()];
    if (box.top < frame.top || box.bottom > frame.bottom) list.scrollTop += box.top - frame.top - frame.height / 4;
  }

  function markHeading() {
    const isAtEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
    const line = innerHeight * (isAtEnd ? 1 : READING_LINE);
    const current = links[headings.findLastIndex((heading) => heading.getBoundingClientRect().top < line)];
    if (current?.hasAttribute("aria-current")) return;
    for (const link of links) link.removeAttribute("aria-current");
    current?.setAttribute("aria-current", "location");
    reveal(current);
  }

  const revealLesson = () => reveal(list.querySelector("[aria-current=page]"));
  new ResizeObserver(revealLesson).observe(list); // It gains a size when the menu opens.
  addEventListener("scroll", markHeading);
  markHeading();
  list.addEventListener("click", ({ target }) => {
    if (/** @type {Element} */ (target).closest("a") && contents.matches(":popover-open")) contents.hidePopover();
  });
}
