"""`runhere serve`: a site kept in memory, shown to this computer alone, and rebuilt on change."""

import errno
import json
import mimetypes
import os
import sys
import time
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path, PurePosixPath
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from runhere.console import as_text, print_message, print_result
from runhere.course.building import build
from runhere.course.reading.files import WatchedFiles
from runhere.errors import RunHereError, counted
from runhere.runtime import WEB, scripts

HOST = "127.0.0.1"
PORTS_TRIED = 100  # that are in use
WSAEACCES = 10013  # Windows reserves ports for Hyper-V and the like, hundreds at a stretch
POLL_SECONDS = 0.2
STATUS, SCRIPT, STYLE = ".runhere/news.json", ".runhere/live.js", ".runhere/live.css"
NOT_FOUND = (
    b"<!doctype html><head><title>Not found</title></head>"
    b'<p>The site has no such file. <a href="/">Go to its home page</a>.'
)

# Our own table, since the system's may lack a type or, in Windows' registry, have a wrong one.
TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
}
_PYTHONS_TYPES = mimetypes.MimeTypes()  # for the author's own files


def serve(folder: Path, port: int) -> None:
    """Serve a course on the first free port from `port`, rebuilding it until interrupted."""
    WatchedFiles().within(folder)  # a mistyped folder is an error, not something to wait for
    with _listen(port) as server:
        watcher = Watcher(folder, server)
        watcher.rebuild()
        Thread(target=server.serve_forever, args=[POLL_SECONDS], daemon=True).start()
        with suppress(KeyboardInterrupt):
            print_result(f"Serving {folder} at http://{HOST}:{server.port}/ (Ctrl-C stops)")
            while True:
                time.sleep(POLL_SECONDS)
                if watcher.changed():
                    watcher.rebuild()
        server.shutdown()


class Built(NamedTuple):
    """The files of the last good build."""

    files: dict[str, bytes]
    stamp: str  # changes with the files, and tells an open page to reload


class Server(ThreadingTCPServer):
    """An HTTP server on the loopback address, which holds the site and the last build's error."""

    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # there it would let us share a port that is in use
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        super().__init__((HOST, port), Handler)
        self.port: int = self.server_address[1]
        self.built = Built({}, "")
        self.error = ""  # why the last build failed

    def handle_error(self, request: Any, client_address: Any) -> None:
        """Report a failed request in one line, unless the connection merely closed."""
        if not isinstance(error := sys.exception(), OSError):  # as when a tab is closed
            print_message(f"A request failed: {error}")


def _listen(first: int) -> Server:
    in_use = 0
    for port in range(first, 0x10000):
        try:
            return Server(port)
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                in_use += 1
            elif getattr(error, "winerror", None) != WSAEACCES:
                raise RunHereError(f"port {port} cannot be used: {error.strerror}") from None
        if in_use == PORTS_TRIED:
            break
    raise RunHereError(f"ports {first} to {port} are all in use: choose another with --port")


class Watcher:
    """Builds a course for a server, and notices when its files change."""

    def __init__(self, folder: Path, server: Server) -> None:
        self.folder, self.server = folder, server
        self._seen = WatchedFiles()

    def changed(self) -> bool:
        """Whether any file that the last build read has changed."""
        return self._seen.changed

    def rebuild(self) -> None:
        """Build the course. If that fails, the server keeps the last good site."""
        server, self._seen = self.server, WatchedFiles()
        try:
            course, files, _ = build(self.folder, self._seen, drafts=True)
        except (RunHereError, OSError) as error:
            server.error = as_text(error)
            still = "The last good site is still served. " if server.built.files else ""
            print_message(error, f"{still}Mend that and save, and the site is built again.")
            return
        if files != server.built.files:
            server.built = Built(files, str(time.time_ns()))
        server.error = ""
        print_result(f"{time.strftime('%X')} Built {counted(len(course.lessons), 'lesson')}")


class Handler(BaseHTTPRequestHandler):
    """Answers one connection's requests from the site in memory."""

    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        """Answer with a file, a redirect to its folder, or the status of the build."""
        (files, stamp), error = self.server.built, self.server.error
        path, mark, query = self.path.partition("?")
        name = unquote(path).removeprefix("/") + ("index.html" if path.endswith("/") else "")
        if name == STATUS:
            self._answer(HTTPStatus.OK, json.dumps({"stamp": stamp, "error": error}).encode(), name)
        elif name == SCRIPT:
            self._answer(HTTPStatus.OK, scripts.joined(WEB / "course/live.js"), name)
        elif name == STYLE:
            self._answer(HTTPStatus.OK, (WEB / "styles/live.css").read_bytes(), name)
        elif not files:
            self._answer(HTTPStatus.SERVICE_UNAVAILABLE, error.encode(), Refresh="1")
        elif name in files:
            self._answer(HTTPStatus.OK, _live(name, files[name], stamp), name)
        elif f"{name}/index.html" in files:
            self._answer(HTTPStatus.FOUND, b"", Location=f"/{quote(name)}/{mark}{query}")
        else:
            self._answer(HTTPStatus.NOT_FOUND, _live("404.html", NOT_FOUND, stamp), "404.html")

    do_HEAD = do_GET

    def _answer(self, status: HTTPStatus, body: bytes, name: str = "_.txt", **more: str) -> None:
        unchanging = name.startswith("runtime/")  # its folder is named by its content
        headers = {
            "Content-Type": _type_of(name),
            "Content-Length": str(len(body)),
            "Cache-Control": "max-age=31536000, immutable" if unchanging else "no-store",
            "Access-Control-Allow-Origin": "*",  # a sandboxed frame has no origin of its own
            "X-Content-Type-Options": "nosniff",
        }
        self.send_response(status)
        for header in (headers | more).items():
            self.send_header(*header)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, since requests would scroll the build's errors away."""


def _type_of(name: str) -> str:
    known = TYPES.get(PurePosixPath(name).suffix.lower())
    return known or _PYTHONS_TYPES.guess_type(name)[0] or "application/octet-stream"


def _live(name: str, content: bytes, stamp: str) -> bytes:
    """A page of ours, with the script that polls for the status of the build."""
    if not name.endswith(".html") or name.startswith("assets/"):
        return content
    added = (
        f'<link rel="stylesheet" href="/{STYLE}">'
        f'<script defer src="/{SCRIPT}" data-status="/{STATUS}" data-stamp="{stamp}"></script>'
    )
    return content.replace(b"</head>", added.encode() + b"</head>", 1)
