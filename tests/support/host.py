"""A static host on this machine that gzips what it sends, and keeps count."""

import gzip
import threading
import time
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".wasm": "application/wasm",
}


class Host(ThreadingHTTPServer):
    """`sent` lists each answer's path and size on the wire. While it `is_down`, it hangs up.

    It answers at once, unless it is given a `line`.
    """

    def __init__(self, folder, types=TYPES, headers=()):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.types, self.headers = Path(folder), types, dict(headers)
        self.url = f"http://127.0.0.1:{self.server_port}/"
        self.sent, self.is_down, self.line = [], False, None
        self.trouble = None  # what to do with each request's handler, in place of answering

    def handle_error(self, request, client_address):
        """A browser that closes in mid-download is no fault."""


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        if self.server.is_down:
            self.close_connection = True
            return
        if self.server.trouble:
            self.server.trouble(self)
            return
        name = unquote(urlsplit(self.path).path).lstrip("/")
        path = self.server.folder / name
        if path.is_dir():
            path /= "index.html"
        found = path.is_file()
        body = path.read_bytes() if found else b""
        encoding = "gzip" if "gzip" in self.headers.get("Accept-Encoding", "") else "identity"
        if encoding == "gzip":
            body = gzipped(body)
        self.server.sent.append((name, len(body)))
        if line := self.server.line:
            time.sleep(line.delay)
        self.send_response(200 if found else 404)
        headers = {
            "Content-Type": self.server.types.get(path.suffix, "application/octet-stream"),
            "Content-Encoding": encoding,
            "Content-Length": len(body),
        }
        for header in (headers | self.server.headers).items():
            self.send_header(*header)
        self.end_headers()
        if line:
            line.carry(body, self.wfile.write)
        else:
            self.wfile.write(body)

    def do_HEAD(self):
        self.send_response(200)
        self.send_header("Content-Length", 0)
        self.end_headers()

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
