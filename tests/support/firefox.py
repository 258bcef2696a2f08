"""Drives an installed Firefox over WebDriver BiDi, which needs no driver program."""

import json
import shutil
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from websockets.sync.client import connect

from support.webdriver import PATIENCE_SECONDS, Tab, poll, running

NO_LOOKUPS = 'user_pref("network.dns.disabled", true);'  # or Firefox calls its maker's services


class FirefoxTab(Tab):
    def __init__(self, socket):
        self.socket = socket
        self.ids = count(1)
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def set_viewport(self, width, height):
        viewport = {"width": width, "height": height}
        self.send("browsingContext.setViewport", context=self.context, viewport=viewport)

    def run(self, script):
        target = {"context": self.context}
        done = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        if done["type"] == "exception":
            raise RuntimeError(done["exceptionDetails"]["text"])
        return done["result"]["value"]

    def perform(self, source):
        self.send("input.performActions", context=self.context, actions=[source])

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(PATIENCE_SECONDS))
        if answer["type"] == "error":
            raise RuntimeError(f"{method}: {answer['message']}")
        return answer["result"]


@contextmanager
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not installed")
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text(NO_LOOKUPS)
        options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        with running(program, *options):
            note = Path(profile, "WebDriverBiDiServer.json")
            server = json.loads(poll(lambda: note.exists() and note.read_text(), "Firefox's port"))
            address = "ws://{ws_host}:{ws_port}/session".format(**server)
            with connect(address, proxy=None, max_size=None) as socket:
                yield FirefoxTab(socket)
