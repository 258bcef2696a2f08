"""axe finds nothing, and nothing scrolls sideways, on a phone in light and a desk in dark."""

from axe_playwright_python.sync_playwright import Axe

RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
# Only these come back, since sending all that passed takes longer than the audit.
VIOLATIONS = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) => nodes.map((it) => [id, it.html, it.failureSummary]));
}"""


def audit(page):
    if page.evaluate("!window.axe"):
        page.evaluate(Axe().axe_script)
    for scheme, width in (("light", 320), ("dark", 1280)):
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("scrollTo(0, 0)")  # where a player that sticks covers nothing
        violations = page.evaluate(VIOLATIONS, RULES)
        assert not violations, violations
        assert page.evaluate("document.documentElement.scrollWidth") <= width
