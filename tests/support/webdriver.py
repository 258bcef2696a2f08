"""A tab of a browser that Playwright cannot drive. `firefox.py` and `webkit.py` each give one.

with firefox() as tab:  # skips the test where there is no Firefox
    tab.open(url)
    tab.click("button")
    tab.type("14")
    tab.wait_for("document.title == 'won'")
"""

import json
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import contextmanager

PATIENCE_SECONDS = 90
ENTER = "\ue007"


def element(selector):
    return f"document.querySelector({json.dumps(selector)})"


class Tab(ABC):
    @abstractmethod
    def open(self, url): ...

    @abstractmethod
    def set_viewport(self, width, height): ...

    @abstractmethod
    def run(self, script):
        """The string that a script's promise gives."""

    @abstractmethod
    def perform(self, source):
        """One input source's actions, which WebDriver's two protocols write alike."""

    def evaluate(self, expression):
        """The value of a JavaScript expression, awaited, as JSON would carry it."""
        return json.loads(self.run(f"(async () => JSON.stringify(await ({expression}) ?? null))()"))

    def wait_for(self, expression):
        return poll(lambda: self.evaluate(expression), expression)

    def resize(self, width, height):
        self.set_viewport(width, height)
        self.wait_for(f"innerWidth === {width} && innerHeight === {height}")

    def click(self, selector):
        target = element(selector)
        self.wait_for(f"{target}?.checkVisibility()")
        self.evaluate(f"{target}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
        box = self.evaluate(f"{target}.getBoundingClientRect()")
        x, y = int(box["x"] + box["width"] / 2), int(box["y"] + box["height"] / 2)
        is_on_top = self.evaluate(f"{target}.contains(document.elementFromPoint({x}, {y}))")
        assert is_on_top, f"something covers {selector}"
        clicks = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        actions = [{"type": "pointerMove", "x": x, "y": y}, *clicks]
        self.perform({"type": "pointer", "id": "mouse", "actions": actions})

    def type(self, keys):
        actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.perform({"type": "key", "id": "keyboard", "actions": actions})


def poll(look, what):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"still waiting for {what}")
        time.sleep(0.05)
    return found


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
