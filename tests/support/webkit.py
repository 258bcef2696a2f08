"""Drives WebKitGTK's MiniBrowser over WebDriver. It has no headless mode, so Xvfb is its screen."""

import json
import os
import shutil
import socket
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from subprocess import PIPE
from tempfile import TemporaryDirectory

import pytest

from support.webdriver import PATIENCE_SECONDS, Tab, poll, running

LOOPBACK = "127.0.0.1"
NARROW_TOOLBAR = "* { padding: 0; margin: 0; min-width: 0 }"  # or the window is wider than a phone
BRIEF_VISIT = {  # as in chromium.py: no imitated graphics card, and no optimising of Pyodide
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
    "WEBKIT_SKIA_ENABLE_CPU_RENDERING": "1",
    "JSC_useOMGJIT": "0",
}


class WebKitTab(Tab):
    def __init__(self, port):
        self.port, self.session = port, "/session"
        self.session += "/" + self.send("POST", "", capabilities={})["sessionId"]

    def open(self, url):
        self.send("POST", "/url", url=url)

    def set_viewport(self, width, height):
        toolbar = self.evaluate("outerHeight - innerHeight")
        self.send("POST", "/window/rect", width=width, height=height + toolbar)

    def run(self, script):
        return self.send("POST", "/execute/sync", script=f"return {script}", args=[])

    def perform(self, source):
        self.send("POST", "/actions", actions=[source])

    def close(self):
        self.send("DELETE", "")

    def send(self, method, path, **params):
        with closing(HTTPConnection(LOOPBACK, self.port, PATIENCE_SECONDS)) as driver:
            driver.request(method, self.session + path, json.dumps(params))
            answer = driver.getresponse()
            value = json.load(answer)["value"]
        if answer.status != 200:
            raise RuntimeError(f"{path}: {value['error']}: {value['message']}")
        return value


def free_port():
    with socket.create_server((LOOPBACK, 0)) as server:
        return server.getsockname()[1]


def is_listening(port):
    with suppress(ConnectionRefusedError), socket.create_connection((LOOPBACK, port)):
        return True
    return False


@contextmanager
def webkit():
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("WebKit is not installed: on Debian, it needs webkit2gtk-driver and xvfb")
    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as home,
        running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", stdout=PIPE) as screen,
    ):
        style = Path(home, ".config/gtk-3.0/gtk.css")
        style.parent.mkdir(parents=True)
        style.write_text(NARROW_TOOLBAR)
        display, port = f":{int(screen.stdout.readline())}", free_port()
        # Nothing else is passed on, so that it finds neither the user's desktop nor their proxy.
        environment = {"PATH": os.environ["PATH"], "HOME": home, "DISPLAY": display} | BRIEF_VISIT
        with running("WebKitWebDriver", f"--host={LOOPBACK}", f"--port={port}", env=environment):
            poll(lambda: is_listening(port), "WebKit's driver")
            with closing(WebKitTab(port)) as tab:
                yield tab
