"""What a page costs while it plays: the processor time of all Chromium's processes.

Much of that is the browser's own, and depends on the machine. So each figure stands beside that of
a bare page, which wakes, paints and sounds as often as ours did, and has no Spectrum behind it.
"""

import time
from typing import NamedTuple

from bench import speed
from bench.browser import memory, opened_up, visit
from runhere.hardware.spectrum48 import SPECTRUM_48K
from support.learner import button, open_file, python_is_ready, run, state_is

SECONDS = 10
COMPILING_MS = 10_000  # after which the browser has finished optimising Pyodide
MOVES = "123546879r"

COUNT = """() => {
  window.counts = { wakes: 0, pictures: 0, lines: 0, sounds: 0 };
  player.component.options.connection.worker.addEventListener("message", ({ data }) => {
    counts.wakes++;
    for (const { type, pixels } of data.reply.effects) {
      counts.pictures += type === "picture";
      counts.lines += type === "picture" ? pixels.byteLength / 1280 : 0;
      counts.sounds += type === "sound";
    }
  });
}"""
BARE = """({ wakes, pictures, lines, sounds, seconds, width }) => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 320, height: 240 });
  document.body.append(canvas);
  canvas.style = `width: ${width}px; image-rendering: pixelated`;
  const context = canvas.getContext("2d", { alpha: false });
  const image = new ImageData(320, Math.round(lines / pictures) || 1);
  const audio = sounds && new AudioContext({ sampleRate: 48000 });
  let owed = 0, shade = 0;
  setInterval(() => {
    if ((owed += pictures / wakes) < 1) return;
    owed--;
    image.data.fill(shade++ & 255);
    context.putImageData(image, 0, 0);
    if (!audio) return;
    const buffer = audio.createBuffer(1, 960, 48000);
    buffer.getChannelData(0).fill(0.1, 480);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start();
  }, 1000 * seconds / wakes);
}"""


class Cost(NamedTuple):
    share: float  # of one core
    bare: float
    pictures: int
    frames_due: int

    def __str__(self):
        ratio = self.share / self.bare
        return f"{self.share:.1%} of one core, {ratio:.1f}x a bare page's {self.bare:.1%}"


def share_of_core(page, keys):
    """With one of the keys, if there are any, pressed each second."""
    session = page.context.browser.new_browser_cdp_session()

    def used():
        processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return {process["id"]: process["cpuTime"] for process in processes}

    before, began = used(), time.perf_counter()
    for second in range(SECONDS):
        if keys:
            page.keyboard.press(keys[second % len(keys)])
        page.wait_for_timeout(1000)
    spent = sum(now - before.get(process, 0) for process, now in used().items())
    return spent / (time.perf_counter() - began)


def cost(browser, address, begin, keys=""):
    with visit(browser, address) as page:
        begin(page)
        page.wait_for_timeout(COMPILING_MS)
        page.evaluate(COUNT)
        began = page.evaluate("counts.pictures = 0, performance.now()")
        share = share_of_core(page, keys)
        work = page.evaluate(
            "at => ({ ...counts, seconds: (performance.now() - at) / 1e3 })", began
        )
        work["width"] = page.locator("#screen").bounding_box()["width"]
    with visit(browser, "about:blank") as page:
        page.mouse.click(0, 0)  # which allows sound
        page.evaluate(BARE, work)
        page.wait_for_timeout(2000)
        bare = share_of_core(page, keys)
    return Cost(
        share, bare, work["pictures"], round(work["seconds"] * SPECTRUM_48K.frames_per_second)
    )


def three(page):
    run(page)
    python_is_ready(page)
    page.keyboard.type("159r")


def three_watched(page):
    three(page)
    button(page, "Watch").click()
    page.locator("#screen").focus()


def machine_code(page):
    """Every frame of it differs from the last, so each is due a picture."""
    open_file(page, speed.workloads()["machine code"], "bench.tap")
    state_is(page, "running")
    page.locator("#screen").click()


def playing(browser, site):
    with opened_up(site) as host:
        yield "an embed", cost(browser, host.url + "three/embed.html", three, MOVES)
        yield "  waiting for a key", cost(browser, host.url + "three/embed.html", three)
        yield "a lesson's page", cost(browser, host.url + "three/", three, MOVES)
        yield "with Watch open", cost(browser, host.url + "three/", three_watched, MOVES)
        animated = cost(browser, host.url + "play.html", machine_code)
        yield "machine code, with sound", animated
        yield "  frames painted", f"{animated.pictures} of {animated.frames_due} due"
        for minute, (heap, objects, own) in zip((3, 13), memory(browser, host), strict=True):
            sizes = f"Pyodide {heap / 1e6:.1f} MB, {objects:,} objects; page {own / 1e6:.1f} MB"
            yield f"memory at minute {minute}", sizes
