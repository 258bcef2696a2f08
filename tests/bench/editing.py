"""Typing in the middle of a 1,000-line listing, in our editor and in a bare textarea."""

import json
import time
from statistics import median
from typing import NamedTuple

from playwright.sync_api import expect

from bench.browser import visit
from support.host import serve
from support.learner import edit

ROUNDS = 5
KEY_GAP = 150  # milliseconds
# For each key in the editor: the milliseconds until the layer has it
LAYER_DELAYS = """() => {
  window.delays = [];
  let pressed = null;
  document.getElementById("editor").addEventListener("input", () => (pressed = performance.now()));
  new MutationObserver(() => {
    if (pressed !== null) delays.push(performance.now() - pressed);
    pressed = null;
  }).observe(document.getElementById("layer"), { childList: true, subtree: true });
}"""
LONG_LISTING = "".join(
    f'{5 * n} LET {chr(97 + n % 26)}={n}: PRINT "row";{chr(97 + n % 26)}\n' for n in range(1, 1001)
)
TYPED = ": IF score>hi THEN PRINT AT 1,2;score"
CARET_TO = "(editor, at) => { editor.blur(); editor.setSelectionRange(at, at); editor.focus() }"


class Key(NamedTuple):
    """Milliseconds of the page's thread."""

    working: float  # script, style and layout
    whole: float  # all that it does until the next key, with painting
    longest: float  # the longest task among that


def key_cost(browser, page):
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def metrics():
        return {m["name"]: m["value"] for m in session.send("Performance.getMetrics")["metrics"]}

    page.locator("#editor").evaluate(CARET_TO, LONG_LISTING.index("\n2505 "))
    page.keyboard.type(" ")
    page.wait_for_timeout(2000)
    before = metrics()
    page.keyboard.type(TYPED, delay=KEY_GAP)
    spent = {name: 1000 * (now - before[name]) / len(TYPED) for name, now in metrics().items()}
    working = sum(spent[f"{part}Duration"] for part in ("Script", "RecalcStyle", "Layout"))
    return Key(working, spent["TaskDuration"], longest_task(browser, page))


def longest_task(browser, page):
    browser.start_tracing(page=page, categories=["devtools.timeline", "toplevel"])
    page.keyboard.type(TYPED, delay=KEY_GAP)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    keys = [
        each for each in events if each.get("args", {}).get("data", {}).get("type") == "keydown"
    ]
    thread = keys[0]["pid"], keys[0]["tid"]
    tasks = [each for each in events if "tdur" in each and (each["pid"], each["tid"]) == thread]

    def longest_after(key):
        ends = key["ts"] + 1000 * KEY_GAP
        return max(t["tdur"] for t in tasks if key["ts"] <= t["ts"] + t["dur"] and t["ts"] < ends)

    return median(map(longest_after, keys)) / 1000


def in_ours(browser, host):
    """A key's cost; and milliseconds until it is in colour, and until a mistake is marked."""
    with visit(browser, host.url + "play.html") as page:
        edit(page).fill(LONG_LISTING)
        expect(page.locator("#layer div")).to_have_count(1001)
        page.wait_for_timeout(3000)
        page.evaluate(LAYER_DELAYS)
        key, coloured = key_cost(browser, page), median(page.evaluate("delays"))
        page.wait_for_timeout(2000)
        began = time.perf_counter()
        page.keyboard.type("+")
        page.wait_for_function("document.getElementById('reason')")
        return *key, coloured, 1000 * (time.perf_counter() - began)


def in_bare(browser):
    with visit(browser, "about:blank") as page:
        page.set_content(f"<textarea id=editor rows=17 cols=60 spellcheck=false>{LONG_LISTING}")
        return key_cost(browser, page)


def editing(browser, site):
    with serve(site) as host:
        rounds = [(*in_ours(browser, host), *in_bare(browser)) for _ in range(ROUNDS)]
    figures = [median(each) for each in zip(*rounds, strict=True)]
    names = "a key: script, style and layout", "  all, with painting", "  the longest task"
    for name, ours, bare in zip(names, figures[:3], figures[5:], strict=True):
        yield name, f"{ours:.1f} ms, {ours / bare:.1f}x a bare textarea's {bare:.1f} ms"
    yield "until the key is in colour", f"{figures[3]:.0f} ms"
    yield "until a mistake is marked", f"{figures[4]:.0f} ms"
