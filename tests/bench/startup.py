"""Cold start-up, ours against stock Pyodide with micropip.

    with stock_site() as stock, serve(site) as ours:
        ratio = cold_start(browser, ours, "three/", until).seconds / time_stock(browser, stock).seconds

Time the two in turn, a few times each, so that a busy machine slows both alike.
"""

import gzip
import json
import shutil
import threading
import time
from contextlib import contextmanager
from functools import cache
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from runhere.author.runtime import downloads, wheel

TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}
PATIENCE_MS = 120_000

STOCK_PAGE = """<!doctype html><script type="module">
new Worker("worker.js", {type: "module"}).onmessage = () => document.title = "imported";
</script>"""
STOCK_WORKER = """import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
await pyodide.loadPackage("micropip");
await pyodide.pyimport("micropip").install(new URL("%s", location).href);
pyodide.pyimport("runhere.player.bridge");
postMessage(0);"""


class Start(NamedTuple):
    seconds: float
    bytes_sent: int


class Host(ThreadingHTTPServer):
    """A static host that gzips everything. `sent` lists each answer's path and size on the wire."""

    def __init__(self, folder, types=TYPES, headers=()):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.types, self.headers = Path(folder), types, dict(headers)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.sent = []

    def handle_error(self, request, client_address):
        """A browser that closes in mid-download is no fault."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        name = unquote(urlsplit(self.path).path).lstrip("/")
        path = self.server.folder / name
        if path.is_dir():
            path /= "index.html"
        found = path.is_file()
        body = gzipped(path.read_bytes() if found else b"")
        self.server.sent.append((name, len(body)))
        self.send_response(200 if found else 404)
        headers = {
            "Content-Type": self.server.types.get(path.suffix, "application/octet-stream"),
            "Content-Encoding": "gzip",
            "Content-Length": len(body),
        }
        for header in (headers | self.server.headers).items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format, *args):
        pass


@cache
def gzipped(data):
    return gzip.compress(data, 6)


@contextmanager
def serve(folder, **options):
    """A `Host` for a folder, with its files compressed beforehand so that no run pays for it."""
    for path in filter(Path.is_file, Path(folder).rglob("*")):
        gzipped(path.read_bytes())
    with Host(folder, **options) as host:
        threading.Thread(target=host.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


@contextmanager
def stock_site():
    """A `Host` whose page starts Pyodide as released, and has micropip install our plain wheel."""
    with TemporaryDirectory() as temporary:
        site = Path(shutil.copytree(downloads.pyodide(), Path(temporary, "stock")))
        micropip = Path(shutil.copy(downloads.micropip(), site))
        # PyPI's wheel has the same code as the one in the lock file, but another hash.
        lock = json.loads((site / "pyodide-lock.json").read_bytes())
        lock["packages"]["micropip"]["sha256"] = sha256(micropip.read_bytes()).hexdigest()
        (site / "pyodide-lock.json").write_text(json.dumps(lock))
        (site / "index.html").write_text(STOCK_PAGE)
        (site / "worker.js").write_text(STOCK_WORKER % wheel.write(site).name)
        with serve(site) as host:
            yield host


def cold_start(browser, host, path, until):
    """From navigation in a fresh context until `until(page)` returns."""
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        host.sent.clear()
        began = time.perf_counter()
        page.goto(host.url + path, wait_until="commit")
        until(page)
        return Start(time.perf_counter() - began, sum(size for _, size in host.sent))


def time_stock(browser, host):
    """From navigation to our wheel imported, on the host that `stock_site` gives."""
    return cold_start(
        browser, host, "", lambda page: page.wait_for_function("document.title == 'imported'")
    )
