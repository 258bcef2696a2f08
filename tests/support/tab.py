"""A stand-in for a browser tab: a real page's markup and Python, on a clock that a test turns.

It does what the page's scripts do: it holds the editor's text, and shares storage with other tabs.
"""

import json
import re
from collections import defaultdict, deque
from functools import cache
from html import unescape
from itertools import count
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl, unquote, urljoin, urlsplit

from runhere.course.pages import site_files
from runhere.course.reading.folder import Folder
from runhere.games.table import GAMES
from runhere.player import protocol
from runhere.player.ide.editor.textarea import units
from runhere.player.page.browser import Browser
from runhere.player.player import Player
from runhere.player.run.clock import ClockPanel
from support.courses import checked_course

SITE = "https://example.org/course/"
NO_MODIFIERS = {"ctrl": False, "alt": False, "meta": False, "alt_graph": False, "repeat": False}
NOON = 1_800_014_400_000  # 15 January 2027, in Greenwich
GROUPS = {  # elements whose children Python fills
    "report": ("problems", "stopped"),
    "notice": [f"{c}-notice" for c in ("stale", "link", "tape", "typing", "spelling", "download")],
}


@cache
def our_site():
    course = checked_course(Folder(Path(__file__).parents[2] / "tapes"))
    return dict(site_files(course, "hash"))


def our_site_with(tape):
    """Three in a Row's pages run this in its place."""
    return {path: tape if path.endswith("/three.tap") else it for path, it in our_site().items()}


def config_of(html):
    return json.loads(re.search(r"data-config='([^']*)'", html)[1])


def ids_in(html):
    return set(re.findall(r' id="([^"]+)"', html))


def words(html):
    return unescape(re.sub(r"<[^>]*>", "", html))


class LocalStorage(dict):
    def __init__(self, items=()):
        super().__init__(items)
        self.tabs, self.quota = [], float("inf")

    def write(self, key, value, writer):
        """False if there is no room."""
        if value is None:
            self.pop(key, None)
        elif len(value) > len(self.get(key, "")) and (
            sum(map(len, (self | {key: value}).values())) > self.quota
        ):
            return False
        else:
            self[key] = value
        for tab in self.tabs:
            if tab is not writer:
                tab.unheard.append(key)
        return True


class Tab:
    def __init__(self, path, stored=(), files=None, **opening):
        self.files, self.address = files or our_site(), SITE + path
        html = self._file(self.address).decode()
        config = config_of(html)
        lesson = {name: opening.pop(name) for name in config["lesson"] if name in opening}
        query = dict(parse_qsl(urlsplit(path).query, keep_blank_values=True))
        self.ids, self.shown, self.effects = ids_in(html), defaultdict(dict), defaultdict(list)
        self.hidden_at_first = set(re.findall(r' id="([^"]+)"[^>]* hidden[ >]', html))
        shared = stored is None or isinstance(stored, LocalStorage)
        self.stored, self.unheard = stored if shared else LocalStorage(stored), deque()
        if self.stored is not None:
            self.stored.tabs.append(self)
        self.editor, self.owner = opening.get("editor_text", ""), opening.get("editor_owner", "")
        self.caret, self.layer, self.focus = 0, [], None
        self.delayed = None  # a list, while Python's replies are to be held up
        milliseconds = count()
        self.page = Player(Browser(lambda: next(milliseconds) / 1000, Random(0)), GAMES)
        self.now, self.wake, self.audio = 1000.0, None, None
        plain_embed = "embed.html" in path and "listing" not in query
        opening |= {"ide": "ide" in self.ids and not plain_embed, "query": query}
        opening.setdefault("framed", "embed.html" in path)
        opening |= {"home": urljoin(self.address, config["home"]), "stored": self.stored}
        if opening["ide"] and "exercise" in self.ids and not self.owner and "#" not in path:
            self._fill_editor(html, urlsplit(opening["home"]).path)
            opening |= {"editor_text": self.editor, "editor_owner": self.owner}
        self.send("open", lesson=config["lesson"] | lesson, **opening)
        if file := config["program"]:
            url = urljoin(self.address, file)
            self.send("fetched", url=url, data=self._file(url))

    def _file(self, url):
        return self.files[unquote(urlsplit(url).path).removeprefix("/course/")]

    def reload(self):
        self.stored.tabs.remove(self)
        return Tab(self.address.removeprefix(SITE), self.stored, self.files)

    def panel(self, kind):
        return next(panel for panel in self.page.panels if isinstance(panel, kind))

    @property
    def workspace(self):
        return self.panel(ClockPanel).workspace

    @property
    def machine(self):
        """As it is now. A sleeping one has put frames off, which an early tick makes it run."""
        if self.workspace.emulator.pace.quiet:
            self.send("tick")
        return self.workspace.emulator.machine

    # The scripts' part

    def _fill_editor(self, html, folder):
        found = re.search(r'data-starter="([^"]*)" data-program="([^"]*)"', html)
        starter, program = map(unescape, found.groups())
        self.owner = f"runhere:draft:{folder}{program}"
        draft = (self.stored or {}).get(self.owner)
        self.editor = json.loads(draft)["text"] if draft else starter

    def send(self, type, **details):
        moment = {"now": self.now, "date": NOON + self.now, "audio": self.audio}
        message = {"type": type, "address": self.address} | moment | details
        reply = self.page.handle(*protocol.decode(message))
        if self.delayed is None:
            self._apply(reply)
        else:
            self.delayed.append(reply)
        return reply

    def catch_up(self):
        replies, self.delayed = self.delayed, None
        for reply in replies:
            self._apply(reply)

    def _apply(self, reply):
        json.dumps([reply.updates, [vars(each) for each in reply.effects]], default=bytes.hex)
        for element, what, value in reply.updates:
            # Only the listing's own marks may miss: a direct command has no line, for one.
            assert element in self.ids or re.match("line-|data-|hint-", element), element
            if what == "rows":
                first, last, html = value
                self.layer[first : len(self.layer) - last] = re.findall("(?s)<div.*?</div>", html)
            if element == "listing":
                for key in [key for key in self.shown if re.match("line-|data-", key)]:
                    del self.shown[key]
            self.shown[element][what] = value
        self.wake = reply.wake
        for effect in reply.effects:
            self.effects[effect.type].append(effect)
            self._do(effect)

    def _do(self, effect):
        match effect:
            case protocol.SetText() if effect.over == self.editor:
                self.editor, self.owner, self.caret = effect.text, effect.owner, effect.caret
            case protocol.Fill():
                self.shown[effect.id]["value"] = effect.text
            case protocol.Paint():
                assert effect.id in self.ids
                self.shown[effect.id]["pixels"] = effect.pixels
            case protocol.Announce():
                self.shown["announcement"]["textContent"] = effect.text
            case protocol.Focus():
                assert effect.id in self.ids
                self.focus = effect.id
            case protocol.Navigate():
                self.address = effect.address
            case protocol.Store():
                overwritten, unwritten = {}, {}
                for key, value, expected in effect.writes:
                    found = self.stored.get(key)
                    if unwritten or not self.stored.write(key, value, self):
                        unwritten[key] = expected
                    elif found != expected:
                        overwritten[key] = found
                self.send("stored", overwritten=overwritten, unwritten=unwritten)

    def hear_other_tabs(self):
        while self.unheard:
            key = self.unheard.popleft()
            self.send("storage_changed", items={key: self.stored.get(key)})

    def wait(self, seconds):
        end = self.now + 1000 * seconds
        while self.wake is not None and self.wake <= end:
            self.now = max(self.now + 1, self.wake)
            self.send("tick")
        self.now = end

    # The learner's part

    def down(self, key, code="", **modifiers):
        self.send("key_down", key=key, code=code, **NO_MODIFIERS | modifiers)

    def up(self, key, code=""):
        self.send("key_up", key=key, code=code)

    def type(self, text):
        for key in text:
            key = "Enter" if key == "\n" else key
            self.down(key)
            self.up(key)

    def open(self, content, seconds=1, name="test.bas"):
        data = content.encode() if isinstance(content, str) else content
        self.send("open_file", name=name, data=data)
        self.wait(seconds)

    def go(self, address):
        """As a link or the browser's Back does, where only the fragment differs."""
        self.address = address
        self.send("address_changed")

    def host(self, data=None, **message):
        self.send("host_message", message=message, data=data)

    def edit(self, text):
        """Open the editor, and make its text this at one stroke."""
        self.send("edit")
        self._typed(text)
        self.select(units(text))

    def select(self, start, end=None):
        self.caret = start if end is None else end
        self.send("select", start=start, end=self.caret, length=units(self.editor))

    def insert(self, text):
        for key in text:
            at, self.caret = self.caret, self.caret + 1
            self._typed(self.editor[:at] + key + self.editor[at:])
            self.select(self.caret)

    def _typed(self, text):
        before, self.editor = self.editor, text
        self.send("typed", before=before, after=text, owner=self.owner)

    def paste(self, text):
        self.send("paste_in_editor", text=text)

    def shortcut(self, keys):
        assert keys in self.shown["editor"]["@data-shortcuts"].split()
        self.send("shortcut", keys=keys)

    def versions(self):
        """What each row of Earlier versions says, by its key."""
        if not self.visible("versions"):
            self.send("toggle_versions")
        rows = re.findall("(?s)<li>.*?</li>", self.shown["version-list"]["innerHTML"])
        return {unescape(re.search('data-version="(.*?)"', row)[1]): words(row) for row in rows}

    def restore(self, saying):
        key = next(key for key, row in self.versions().items() if saying in row)
        self.send("restore", version=key)

    def share(self):
        self.send("share")
        return self.shown["share-link"]["value"]

    def download(self, what):
        self.send(f"download_{what}")
        return self.effects["download"][-1].name, self.effects["download"][-1].data

    # What the page shows

    def text(self, element):
        if element in GROUPS:
            return "".join(map(self.text, GROUPS[element]))
        shown = self.shown[element]
        return shown.get("textContent") or words(shown.get("innerHTML", ""))

    def heard(self):
        """All that has been announced since this was last asked."""
        return [each.text for each in self.effects.pop("announce", [])]

    def visible(self, element):
        return not self.shown[element].get("hidden", element in self.hidden_at_first)

    def marked(self, name):
        return {key for key, shown in self.shown.items() if shown.get(f"@data-{name}") == ""}

    @property
    def screen(self):
        return self.text("screen-text")

    @property
    def state(self):
        return self.shown["player"].get("@data-state", "ready")
