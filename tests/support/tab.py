"""A stand-in for a browser tab: a real page's markup and Python, on a clock that a test turns."""

import json
import re
from collections import defaultdict
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

from runhere.author.checks import checked_course
from runhere.author.folder import Folder
from runhere.author.pages import site_files
from runhere.player.page import Page

SITE = "https://example.org/course/"
NO_MODIFIERS = {"ctrl": False, "alt": False, "meta": False, "altGraph": False, "repeat": False}


@cache
def our_site():
    course = checked_course(Folder(Path(__file__).parents[2] / "tapes"))
    return dict(site_files(course, "hash"))


def ids_in(html):
    return set(re.findall(r' id="([^"]+)"', html))


def words(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


class Tab:
    def __init__(self, path, stored=(), files=None, unsaved=""):
        self.files, self.address = files or our_site(), SITE + path
        html = self._file(self.address).decode()
        config = json.loads(re.search(r"data-config='([^']*)'", html)[1])
        query = dict(parse_qsl(urlsplit(path).query, keep_blank_values=True))
        self.ids, self.shown, self.effects = ids_in(html), defaultdict(dict), defaultdict(list)
        self.stored = None if stored is None else dict(stored)
        self.page, self.now, self.wake, self.audio = Page(), 1000.0, None, None
        plain_embed = "embed.html" in path and "listing" not in query
        bench = "bench" in self.ids and not plain_embed
        home, lesson = urljoin(self.address, config["home"]), config["lesson"]
        opening = {"home": home, "query": query, "stored": self.stored, "unsaved": unsaved}
        self.send("open", lesson=lesson, bench=bench, **opening)
        if lesson["file"]:
            url = urljoin(self.address, lesson["file"])
            self.send("fetched", url=url, data=self._file(url))

    def _file(self, url):
        return self.files[unquote(urlsplit(url).path).removeprefix("/course/")]

    def part(self, kind):
        return next(part for part in self.page.parts if isinstance(part, kind))

    @property
    def runner(self):
        return self.page.parts[0].runner

    @property
    def machine(self):
        return self.runner.machine

    def send(self, type, **details):
        clocks = {"now": self.now, "audio": self.audio, "address": self.address}
        reply = self.page.handle({"type": type} | clocks | details)
        json.dumps([reply.updates, reply.effects], allow_nan=False)
        for element, what, value in reply.updates:
            # Only the listing's own marks may miss: a direct command has no line, for one.
            assert element in self.ids or re.match("line-|data-|keep-state|hint-", element), element
            self.shown[element][what] = value
        for name, argument in reply.effects:
            self.effects[name].append((argument, reply.buffers.get(name)))
            if name == "store" and self.stored is not None:
                self.stored[argument[0]] = argument[1]
                self.stored = {key: value for key, value in self.stored.items() if value}
        self.wake = reply.wake
        return reply

    def wait(self, seconds):
        end = self.now + 1000 * seconds
        while self.wake is not None and self.wake <= end:
            self.now = max(self.now + 1, self.wake)
            self.send("tick")
        self.now = end

    def down(self, key, code="", **modifiers):
        self.send("keydown", key=key, code=code, **NO_MODIFIERS | modifiers)

    def up(self, key, code=""):
        self.send("keyup", key=key, code=code)

    def type(self, text):
        for key in text:
            key = "Enter" if key == "\n" else key
            self.down(key)
            self.up(key)

    def open(self, listing, seconds=1):
        self.send("file", name="test.bas", data=listing.encode())
        self.wait(seconds)

    def edit(self, text):
        self.send("edit")
        self.send("editor", value=text, how="insertText")

    def text(self, element):
        shown = self.shown[element]
        return shown.get("textContent") or words(shown.get("innerHTML", ""))

    def marked(self, name):
        return {key for key, shown in self.shown.items() if shown.get(f"@data-{name}") == ""}

    @property
    def screen(self):
        return self.text("screen-text")

    @property
    def state(self):
        return self.shown["player"].get("@data-state", "ready")

    @property
    def editor(self):
        return self.shown["editor"]["value"]
