"""A page of six snippets, each with a <run-here> element."""

import re
from pathlib import Path
from statistics import median

from bench.browser import visit
from support.host import serve
from support.learner import python_is_ready, run, shows

SNIPPETS = 6
ROUNDS = 3
SNIPPET = "<pre>10 FOR n=1 TO 9: PRINT n*%d: NEXT n</pre><run-here></run-here>"
UNTIL_RUNNING = """(element) => new Promise((resolve) => {
  const began = performance.now();
  element.addEventListener("state", ({ detail }) => {
    if (detail.state === "running") resolve((performance.now() - began) / 1000);
  });
  element.scrollIntoView();
  element.shadowRoot.getElementById("run").click();
})"""


def megabytes(browser):
    """The proportional set size of all Chromium's processes, which only Linux reports."""
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    reports = (Path(f"/proc/{each['id']}/smaps_rollup").read_text() for each in found)
    return sum(int(re.search(r"Pss:\s+(\d+)", each)[1]) for each in reports) / 1000


def one_visit(browser, host):
    host.sent.clear()
    with visit(browser, host.url + "snippets.html") as page:
        page.wait_for_timeout(1000)
        downloaded = sum(size for name, size in host.sent if not name.endswith((".html", ".ico")))
        first, second, *others = page.locator("run-here").all()
        before = megabytes(browser)
        cold = first.evaluate(UNTIL_RUNNING)
        python_is_ready(first)
        page.wait_for_timeout(5000)
        one = megabytes(browser) - before
        warm = second.evaluate(UNTIL_RUNNING)
        for element in others:
            run(element)
            shows(element, "OK")
        page.wait_for_timeout(5000)
        six = megabytes(browser) - before
        return downloaded, cold, warm, one, six, len(page.workers), len(page.frames) - 1


def snippets(browser, site):
    body = "".join(SNIPPET % number for number in range(SNIPPETS))
    Path(site, "snippets.html").write_text(f'<script defer src="runhere.js"></script>{body}')
    with serve(site) as host:
        visits = [one_visit(browser, host) for _ in range(ROUNDS)]
    downloaded, cold, warm, one, six, workers, frames = map(median, zip(*visits, strict=True))
    yield "before any press", f"{downloaded / 1e3:.1f} KB gzipped, against codapi's 6.6"
    yield "added memory with six run", f"{six:.0f} MB, {six / one:.2f}x one's {one:.0f} MB"
    yield "workers and frames", f"{workers} and {frames}"
    yield "a second press, to running", f"{warm:.3f} s, {warm / cold:.3f}x the first's {cold:.2f} s"
