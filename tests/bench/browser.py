"""The page in Chromium: its top speed, how soon it answers, and how much memory it keeps."""

import shutil
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.speed import WARM_UP
from support.host import serve
from support.learner import button, open_file, python_is_ready, run, shows, state_is

# Python's `machine`, run flat out, with each frame that changed put on a canvas.
FLAT_OUT = """
import time, js
from runhere.bridge import players
(player,) = players.values()
machine = next(it.workspace for it in player.panels if hasattr(it, "workspace")).emulator.machine
pixels = machine.computer.monitor.pixels.items
rgba = js.Uint8ClampedArray.new(pixels.buffer, pixels.byteOffset, pixels.byteLength)
picture, canvas = js.ImageData.new(rgba, 320), js.OffscreenCanvas.new(320, 240).getContext("2d")
paint = canvas.putImageData.bind(canvas, picture, 0, 0)
def frames_a_second(frames):
    began = time.perf_counter()
    for _ in range(frames):
        machine.run_frame()
        machine.sound.clear()
        if machine.computer.draw():
            paint()
    return frames / (time.perf_counter() - began)
frames_a_second(%d)
max(frames_a_second(500) for _ in range(40))
"""
# From a press until the reply that says that it has been done
UNTIL = """async ([press, done]) => {
  const began = performance.now();
  await new Promise((resolve) => {
    const { worker } = player.component.options.connection;
    worker.addEventListener("message", () => eval(done) && resolve());
    document.querySelector(press).click();
  });
  return (performance.now() - began) / 1000;
}"""
# Each tick comes as soon as the last is answered, with the clock moved on to when it was due.
TIME_MACHINE = """
let clock = 0; performance.now = () => clock;
const later = setTimeout;
window.setTimeout = (call, wait = 0) => wait > 5000 ? 0 : later(() => { clock += wait; call(); });
"""
HEAPS = """[
  pyodide._module.HEAP8.length,
  pyodide.runPython("import gc; gc.collect(); len(gc.get_objects())"),
]"""


@contextmanager
def opened_up(site):
    """A host for a copy of the site whose worker lets us at its Pyodide."""
    with TemporaryDirectory() as temporary:
        copy = Path(shutil.copytree(site, Path(temporary, "site")))
        (worker,) = copy.glob("runtime/*/worker.js")
        worker.write_text(worker.read_text().replace("const pyodide=", "self.pyodide="))
        with serve(copy) as host:
            yield host


@contextmanager
def visit(browser, address, script=""):
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(script)
        page = context.new_page()
        page.goto(address)
        yield page


def top_speed(browser, host, tape):
    with visit(browser, host.url + "play.html") as page:
        open_file(page, tape, "bench.tap")
        button(page, "Pause").click()
        state_is(page, "paused")
        return page.workers[0].evaluate("code => pyodide.runPython(code)", FLAT_OUT % WARM_UP)


def answers(browser, host):
    """Seconds to start when warm, and then to run a first edit."""
    with visit(browser, host.url + "three/") as page:
        page.locator("#player").scroll_into_view_if_needed()
        python_is_ready(page)
        start = page.evaluate(UNTIL, ["#run", "player.dataset.state === 'running'"])
        shows(page, "X to move")
        button(page, "Edit").click()
        page.wait_for_function("editor.value")
        page.locator("#editor").fill(page.locator("#editor").input_value() + "9999 REM mine")
        return start, page.evaluate(UNTIL, ["#run-changes", "document.getElementById('line-9999')"])


def memory(browser, host):
    """Pyodide's bytes, Python's objects and the page's bytes: once rewind is full, and later."""
    with visit(browser, host.url + "three/", TIME_MACHINE) as page:
        page.locator("#player").scroll_into_view_if_needed()
        python_is_ready(page)  # or the head start would use up the first minutes
        run(page)
        session, readings = page.context.new_cdp_session(page), []
        for step in range(1, 13 * 4 + 1):
            page.keyboard.type("r14253")
            page.wait_for_function(f"performance.now() > {step * 15_000}", polling=100)
            if step in (3 * 4, 13 * 4):
                session.send("HeapProfiler.collectGarbage")
                own = session.send("Runtime.getHeapUsage")["usedSize"]
                readings.append((*page.workers[0].evaluate(HEAPS), own))
        return readings
