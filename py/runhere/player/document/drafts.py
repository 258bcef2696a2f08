"""A learner's texts in the browser's storage: each document's draft, and what was kept of them.

Both formats are set out in docs/player.md. An *owner* is the key of one document's draft.
"""

import json
import re
import zlib
from typing import Literal, NamedTuple

from runhere.basic.source import split_rows
from runhere.player.browser import Browser
from runhere.player.document.storage import Storage
from runhere.player.protocol import Stored

DRAFT, DRAFT_VERSION = "runhere:draft:", 1
EARLIER = "runhere:earlier:1:"
MOST_VERSIONS = 40  # for one page
NEWEST_KEPT = 20  # whatever their cause. Past these, what an undo or a paste kept goes first.

Cause = Literal[
    "deletion", "file", "paste", "renumber", "restore", "revert", "spectrum", "tab", "undo"
]

_EARLIER_KEY = re.compile(EARLIER + "([0-9]{1,13}):([a-z]+):[0-9a-f]{8}:(.*)", re.S)


class Version(NamedTuple):
    """A text that was kept; or, with no date, the draft of a document."""

    date: int  # milliseconds since 1970
    key: str
    owner: str
    cause: str
    text: str


def checksum(data: bytes | str) -> str:
    return f"{zlib.crc32(data.encode(errors='replace') if isinstance(data, str) else data):08x}"


class Drafts:
    def __init__(self, browser: Browser, storage: Storage, folder: str) -> None:
        self._browser, self.storage, self._folder = browser, storage, folder

    def draft(self, owner: str) -> str | None:
        return _text(self.storage.items.get(owner))

    def set_draft(self, owner: str, text: str | None) -> None:
        before = self.storage.items.get(owner)
        if before and _text(before) is None:  # damaged, or from a later release
            self.keep(owner, before, "tab")
        value = None if text is None else json.dumps({"version": DRAFT_VERSION, "text": text})
        self.storage.set(owner, value)

    def keep(self, owner: str, text: str, cause: Cause) -> None:
        if not text.strip():
            return
        kept = self.kept()
        date = max([int(self._browser.moment.date), *(each.date + 1 for each in kept[:1])])
        key = f"{EARLIER}{date}:{cause}:{checksum(text)}:{owner.removeprefix(DRAFT)}"
        self.storage.set(key, text)
        repeats = [each for each in kept if (each.owner, each.text) == (owner, text)]
        older = [each for each in kept if each not in repeats][NEWEST_KEPT - 1 :]
        older.sort(key=lambda each: each.cause in ("undo", "paste"))
        for version in repeats + older[MOST_VERSIONS - NEWEST_KEPT :]:
            self.storage.set(version.key, None)

    def kept(self) -> list[Version]:
        """This page's, newest first."""
        found = (
            Version(int(parts[1]), key, DRAFT + parts[3], parts[2], text)
            for key, text in self.storage.items.items()
            if (parts := _EARLIER_KEY.fullmatch(key)) and parts[3].startswith(self._folder)
        )
        return sorted(found, reverse=True)

    def others(self, owner: str) -> list[Version]:
        """The drafts of this page's other documents."""
        keys = sorted(key for key in self.storage.items if key.startswith(DRAFT + self._folder))
        texts = {key: self.draft(key) for key in keys if key != owner}
        return [Version(0, key, key, "", text) for key, text in texts.items() if text]

    def stored(self, event: Stored) -> None:
        """Where we wrote over a draft that we had not seen, keep that."""
        for key, value in event.overwritten.items():
            if key.startswith(DRAFT) and value and value != self.storage.items.get(key):
                self.keep(key, _text(value) or value, "tab")
        self.storage.stored(event)


def _text(value: str | None) -> str | None:
    try:
        draft = json.loads(value or "")
    except (ValueError, RecursionError):
        return None
    readable = isinstance(draft, dict) and draft.get("version") == DRAFT_VERSION
    text = draft.get("text") if readable else None
    return "\n".join(split_rows(text)) if isinstance(text, str) else None
