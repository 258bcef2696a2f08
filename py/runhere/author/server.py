"""`runhere serve`: a site kept in memory, shown to this computer alone, and rebuilt on change."""

import errno
import os
import sys
import time
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path, PurePosixPath
from socketserver import ThreadingTCPServer
from threading import Thread
from typing import Any
from urllib.parse import quote, unquote

from runhere.author.checks import checked_course
from runhere.author.console import counted, tell
from runhere.author.course.folder import Folder, lesson_files, stamp
from runhere.author.site import contents
from runhere.errors import RunHereError

HOST = "127.0.0.1"
PORTS_TRIED = 100
POLL_SECONDS = 0.2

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


def serve(folder: Path, port: int) -> None:
    lesson_files(folder)  # a mistyped folder is an error, not something to wait for
    with _listen(port) as server:
        watcher = Watcher(folder, server)
        watcher.rebuild()
        Thread(target=server.serve_forever, args=[POLL_SECONDS], daemon=True).start()
        with suppress(KeyboardInterrupt):
            print(f"Serving {folder} at http://{HOST}:{server.port}/ (Ctrl-C stops)", flush=True)
            while True:
                time.sleep(POLL_SECONDS)
                if watcher.changed():
                    watcher.rebuild()
        server.shutdown()


class Server(ThreadingTCPServer):
    daemon_threads = True
    allow_reuse_address = os.name != "nt"  # there it would let us share a port that is in use
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        super().__init__((HOST, port), Handler)
        self.port: int = self.server_address[1]
        self.files: dict[str, bytes] = {}
        self.error = ""  # why there are no files yet

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(error := sys.exception(), OSError):  # as when a tab is closed
            tell(f"A request failed: {error}")


def _listen(first: int) -> Server:
    for port in range(first, min(first + PORTS_TRIED, 0x10000)):
        try:
            return Server(port)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise RunHereError(f"port {port} cannot be used: {error.strerror}") from None
    raise RunHereError(f"ports {first} to {port} are all in use: choose another with --port")


class Watcher:
    def __init__(self, folder: Path, server: Server) -> None:
        self.folder, self.server = folder, server
        self.others: set[Path] = set()
        self.seen: dict[Path, object] = {}

    def changed(self) -> bool:
        return self._stamps() != self.seen

    def _stamps(self) -> dict[Path, object]:
        files = [*self.others]
        with suppress(RunHereError):  # the folder may be away for a moment
            files += lesson_files(self.folder)
        return {file: stamp(file) for file in files}

    def rebuild(self) -> None:
        self.seen = self._stamps()  # beforehand, so that a save during the build is not missed
        try:
            folder = Folder(self.folder)
            self.seen |= {file: stamp(file) for file in folder.others - self.others}
            self.others |= folder.others
            course = checked_course(folder)
            self.server.files = dict(contents(course))
        except (RunHereError, OSError) as error:
            self.server.error = str(error)
            still = "The last good site is still served. " * bool(self.server.files)
            tell(error, f"{still}Mend that and save, and the site is built again.")
        else:
            print(
                f"{time.strftime('%X')} Built {counted(len(course.lessons), 'lesson')}", flush=True
            )


class Handler(BaseHTTPRequestHandler):
    server: Server
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self) -> None:
        files = self.server.files
        path, mark, query = self.path.partition("?")
        name = unquote(path).removeprefix("/") + "index.html" * path.endswith("/")
        if not files:
            self._answer(HTTPStatus.SERVICE_UNAVAILABLE, self.server.error.encode(errors="replace"))
        elif name in files:
            self._answer(HTTPStatus.OK, files[name], name)
        elif f"{name}/index.html" in files:
            self._answer(HTTPStatus.FOUND, b"", Location=f"/{quote(name)}/{mark}{query}")
        else:
            self._answer(HTTPStatus.NOT_FOUND, b"The site has no such file.")

    do_HEAD = do_GET

    def _answer(self, status: HTTPStatus, body: bytes, name: str = "_.txt", **more: str) -> None:
        unchanging = name.startswith("runtime/")  # its folder is named by its content
        headers = {
            "Content-Type": TYPES.get(PurePosixPath(name).suffix, "application/octet-stream"),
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
        """Requests would scroll the errors away."""
