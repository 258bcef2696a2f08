"""Cold start-up, ours against stock Pyodide with micropip.

    with stock_site() as stock, serve(site) as host:
        ours, theirs = cold_start(browser, host, "three/", until), time_stock(browser, stock)

Time the two in turn, a few times each, so that a busy machine slows both alike.
"""

import json
import shutil
from contextlib import contextmanager
from hashlib import sha256
from itertools import takewhile
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from runhere.runtime import downloads, wheel
from support.host import serve

PATIENCE_MS = 120_000
MICROPIP = {
    "micropip-0.11.1-py3-none-any.whl": (
        "768de165adb8e66906039d8fec4127a57f522dfdf8e6fbff877a4616941ecfd3"
    ),
}

STOCK_PAGE = """<!doctype html><script type="module">
new Worker("worker.js" + location.search, {type: "module"}).onmessage = imported;
</script>"""
STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
if (location.search !== "?bare") {
  await pyodide.loadPackage("micropip");
  await pyodide.pyimport("micropip").install(new URL("%s", location).href);
  pyodide.pyimport("runhere.bridge");
}
postMessage(0);"""


class Start(NamedTuple):
    seconds: float
    sent: list[tuple[str, int]]

    @property
    def bytes_sent(self):
        return sum(size for _, size in self.sent)

    @property
    def bytes_before_python(self):
        """All that was asked for before the worker's first request."""
        ours = takewhile(lambda it: "runtime/" not in it[0] or "worker.js" in it[0], self.sent)
        return sum(size for _, size in ours)


@contextmanager
def stock_site():
    """A `Host` whose page starts Pyodide as released, and has micropip install our plain wheel."""
    with TemporaryDirectory() as temporary:
        site = Path(shutil.copytree(downloads.pyodide(), Path(temporary, "stock")))
        micropip = Path(shutil.copy(downloads.wheels("micropip", MICROPIP)[0], site))
        # PyPI's wheel has the same code as the one in the lock file, but another hash.
        lock = json.loads((site / "pyodide-lock.json").read_bytes())
        lock["packages"]["micropip"]["sha256"] = sha256(micropip.read_bytes()).hexdigest()
        (site / "pyodide-lock.json").write_text(json.dumps(lock))
        (site / "index.html").write_text(STOCK_PAGE)
        (site / "worker.js").write_text(STOCK_WORKER % wheel.write(site).name)
        with serve(site) as host:
            yield host


def cold_start(browser, host, path, until):
    """By a fresh page's own clock, from navigation until the script `until` calls `resolve`."""
    with browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        host.sent.clear()
        page.add_init_script(
            f"window.done = new Promise((resolve) => {{ {until} }}).then(() => performance.now())"
        )
        page.goto(host.url + path)
        return Start(page.evaluate("done") / 1000, host.sent.copy())


def time_stock(browser, host, bare=False):
    """From navigation to our wheel imported, or to `bare` Pyodide, on `stock_site`'s host."""
    return cold_start(browser, host, "?bare" * bare, "window.imported = resolve")
