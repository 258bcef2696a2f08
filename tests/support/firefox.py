"""Drives an installed Firefox over WebDriver BiDi, which needs no driver program.

with firefox() as tab:  # skips the test where there is no Firefox
    tab.open(url)
    tab.click("button")
    tab.press("1", "4")
    tab.wait_for("document.title == 'won'")
"""

import json
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from websockets.sync.client import connect

PATIENCE_SECONDS = 90
NO_LOOKUPS = 'user_pref("network.dns.disabled", true);'  # or Firefox calls its maker's services


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.ids = count(1)
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def evaluate(self, expression):
        """The value of a JavaScript expression, awaited, as JSON would carry it."""
        script = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        target = {"context": self.context}
        done = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        if done["type"] == "exception":
            raise RuntimeError(done["exceptionDetails"]["text"])
        return json.loads(done["result"]["value"])

    def wait_for(self, expression):
        return poll(lambda: self.evaluate(expression), expression)

    def click(self, selector):
        element = f"document.querySelector({json.dumps(selector)})"
        self.evaluate(f"{element}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
        box = self.evaluate(f"{element}.getBoundingClientRect()")
        middle = {"x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        clicks = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.perform("pointer", [{"type": "pointerMove", **middle}, *clicks])

    def press(self, *keys):
        kinds = ("keyDown", "keyUp")
        self.perform("key", [{"type": kind, "value": key} for key in keys for kind in kinds])

    def perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.context, actions=[source])

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        answer = json.loads(self.socket.recv(PATIENCE_SECONDS))
        if answer["type"] == "error":
            raise RuntimeError(f"{method}: {answer['message']}")
        return answer["result"]


def poll(look, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Firefox: still waiting for {what}")
        time.sleep(0.05)
    return found


@contextmanager
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("Firefox is not installed")
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text(NO_LOOKUPS)
        options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([program, *options], **quiet) as process:
            try:
                note = Path(profile, "WebDriverBiDiServer.json")
                server = json.loads(poll(lambda: note.exists() and note.read_text(), "its port"))
                address = "ws://{ws_host}:{ws_port}/session".format(**server)
                with connect(address, proxy=None, max_size=None) as socket:
                    yield Tab(socket)
            finally:
                process.terminate()
