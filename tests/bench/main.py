"""`python3 build.py bench [PART ...]`: every figure in docs/internals/performance.md."""

import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from bench import browser as in_browser
from bench import speed, startup
from bench.assembling import assembling
from bench.course import builds
from bench.editing import editing
from bench.element import snippets
from bench.line import Line
from bench.marking import marking
from bench.page_weight import page_weight
from bench.playing import playing
from runhere.hardware.spectrum48 import SPECTRUM_48K
from support.chromium import launch_options
from support.host import serve
from support.learner import python_is_ready, run

TAPES = Path(__file__).parents[2] / "tapes"
ROUNDS = 9
PRESS = """addEventListener("DOMContentLoaded", () => {
  document.getElementById("run").click();
  const check = () => player.dataset.%s && resolve();
  new MutationObserver(check).observe(player, { attributes: true });
});"""
PLAYS, TAKEN_OVER = PRESS % 'state === "running"', PRESS % 'python === "ready"'


def runhere(*arguments):
    """Seconds for the whole command."""
    began = time.perf_counter()
    command = [sys.executable, "-P", "-m", "runhere", *arguments]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def desktop(browser, site):
    for name, tape in speed.workloads().items():
        ours, drawing, peer = speed.measure(tape)
        yield name, f"{ours:,.0f} frames/s, {ours / peer:.2f}x CCMIOSimulator's {peer:,.0f}"
        yield "  with RGBA made of each frame", f"{drawing:,.0f} frames/s, {drawing / peer:.2f}x"


def chromium(browser, site):
    with in_browser.opened_up(site) as host:
        for name, tape in speed.workloads().items():
            rate = in_browser.top_speed(browser, host, tape)
            yield (
                f"{name}, painted",
                f"{rate:,.0f} frames/s, {rate / SPECTRUM_48K.frames_per_second:.0f}x real time",
            )


def _in_turn(ours, theirs, rounds=ROUNDS):
    pairs = [(ours(), theirs()) for _ in range(rounds)]
    ours, theirs = (median(each.seconds for each in side) for side in zip(*pairs, strict=True))
    return pairs, f"{ours:.2f} s, {ours / theirs:.3f}x {{}}'s {theirs:.2f} s"


def start(browser, site):
    with startup.stock_site() as stock, serve(site) as host:
        path = "three/embed.html"
        still = startup.cold_start(browser, host, path, "setTimeout(resolve, 1000)")
        yield "first screen and button", f"{still.bytes_sent / 1e3:.1f} KB gzipped"
        host.line = stock.line = Line(10_000_000, 0.04)
        pairs, figure = _in_turn(
            lambda: startup.cold_start(browser, host, path, PLAYS),
            lambda: startup.time_stock(browser, stock, bare=True),
            rounds=5,
        )
        yield "cold at 10 Mbit/s, until it plays", figure.format("bare Pyodide")
        yield "  downloaded", f"{pairs[0][0].bytes_before_python / 1e3:.1f} KB gzipped"
        host.line = stock.line = None
        pairs, figure = _in_turn(
            lambda: startup.cold_start(browser, host, path, TAKEN_OVER),
            lambda: startup.time_stock(browser, stock),
        )
        yield "cold, until Python has taken over", figure.format("stock Pyodide")
        sizes = [f"{each.bytes_sent / 1e6:.2f} MB" for each in pairs[0]]
        yield "  downloaded", f"{sizes[0]} gzipped, against {sizes[1]}"
        answers = [in_browser.answers(browser, host) for _ in range(5)]
        warm, edit = map(median, zip(*answers, strict=True))
        yield "warm, to running", f"{warm:.3f} s"
        yield "a first edit, to running", f"{edit:.3f} s"
    with serve(site, headers={"Cache-Control": "max-age=600"}) as host:
        with in_browser.visit(browser, host.url + path) as page:
            run(page)
            python_is_ready(page)
            host.sent.clear()
            page.goto(host.url + "battle/embed.html")
            run(page)
            python_is_ready(page)
        yield "the next lesson", f"{sum(size for _, size in host.sent) / 1e3:.1f} KB gzipped"


def commands(browser, site):
    play = ("run", TAPES / "three.tap", "--keys", "14253")
    yield "run three.tap --keys 14253", f"{median(runhere(*play) for _ in range(ROUNDS)):.2f} s"


def main(names):
    every = desktop, chromium, start, snippets, editing, playing, assembling, commands, builds
    parts = {part.__name__: part for part in (*every, marking, page_weight)}
    if not parts.keys() >= set(names):
        sys.exit(f"The benchmark's parts are {', '.join(parts)}.")
    expect.set_options(timeout=startup.PATIENCE_MS)
    with TemporaryDirectory() as site, sync_playwright() as playwright:
        runhere("site", TAPES, "-o", site)
        browser = playwright.chromium.launch(**launch_options(playwright, whole=True))
        for name in names or parts:
            print(name)
            for what, figure in parts[name](browser, site):
                print(f"  {what:34}{figure}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
