"""A learner's texts in the browser's storage: each document's draft, and what was kept of them.

Both formats are set out in docs/reference/stored-formats.md.
"""

import json
import re
from collections import Counter
from typing import Literal, NamedTuple

from runhere.languages.file_names import FORMATS, extension_of, format_of
from runhere.player.document.keys import DRAFT, DraftKey, checksum, parse_key
from runhere.player.document.storage import Storage
from runhere.player.page.browser import Browser
from runhere.player.protocol import Stored
from runhere.rows import with_newlines

EARLIER = "runhere:earlier:1:"
MOST_VERSIONS = 40  # for one page
NEWEST_KEPT = 20  # whatever they hold

Cause = Literal[
    "deletion",
    "file",
    "line",
    "paste",
    "renumber",
    "restore",
    "revert",
    "screen",
    "solution",
    "spectrum",
    "tab",
    "undo",
]

_EARLIER_KEY = re.compile(EARLIER + "([0-9]{1,13}):([a-z]+):[0-9a-f]{8}:(.*)", re.S)


class Version(NamedTuple):
    """A text that was kept; or, with no date, the draft of a document."""

    date: int  # milliseconds since 1970
    key: str  # in storage
    owner: DraftKey
    cause: str
    text: str


class Drafts:
    """The drafts and earlier versions that storage holds for one page."""

    def __init__(self, browser: Browser, storage: Storage, folder: str) -> None:
        self._browser, self.storage, self._folder = browser, storage, folder

    def draft(self, owner: DraftKey) -> str | None:
        """The text of a document's draft, or None if it has no readable one."""
        return _text(self.storage.items.get(str(owner)), owner)

    def set_draft(self, owner: DraftKey, text: str | None) -> None:
        """Save a document's draft, or remove it if `text` is None."""
        before = self.storage.items.get(str(owner))
        if before and _text(before, owner) is None:  # damaged, or from a later release
            self.keep(owner, before, "tab")
        draft = {"version": format_of(owner.name, text or ""), "text": text}
        self.storage.set(str(owner), None if text is None else json.dumps(draft))

    def owners(self) -> list[DraftKey]:
        """The keys of this page's drafts, in order."""
        return sorted(filter(None, (parse_key(key, self._folder) for key in self.storage.items)))

    def keep(self, owner: DraftKey, text: str, cause: Cause) -> None:
        """Keep a text as an earlier version, dropping duplicates and any beyond the limit."""
        if not text.strip():
            return
        kept = self._kept()
        date = max([int(self._browser.moment.date), *(each.date + 1 for each in kept[:1])])
        key = f"{EARLIER}{date}:{cause}:{checksum(text)}:{str(owner).removeprefix(DRAFT)}"
        self.storage.set(key, text)
        for repeat in [each for each in kept if (each.owner, each.text) == (owner, text)]:
            self.storage.set(repeat.key, None)
        while len(kept := self._kept()) > MOST_VERSIONS:
            self.storage.set(_least_missed(kept).key, None)

    def discard(self, version: Version) -> None:
        """Delete a version to make room in storage."""
        self.storage.make_room(version.key)

    def versions(self) -> list[Version]:
        """This page's earlier versions, newest first, followed by its drafts."""
        texts = {owner: self.draft(owner) for owner in self.owners()}
        drafts = [Version(0, str(owner), owner, "", text) for owner, text in texts.items() if text]
        return self._kept() + drafts

    def stored(self, event: Stored) -> None:
        """Handle the answer to a write, keeping any other tab's draft that it overwrote."""
        for key, value in event.overwritten.items():
            owner = parse_key(key, self._folder)
            if owner and value and value != self.storage.items.get(key):
                self.keep(owner, _text(value, owner) or value, "tab")
        self.storage.stored(event)

    def _kept(self) -> list[Version]:
        found = (
            Version(int(parts[1]), key, owner, parts[2], text)
            for key, text in self.storage.items.items()
            if (parts := _EARLIER_KEY.fullmatch(key))
            and (owner := parse_key(DRAFT + parts[3], self._folder))
        )
        return sorted(found, reverse=True)


def _least_missed(kept: list[Version]) -> Version:
    """Of the older ones, that with the fewest words which no other has. So many small changes to
    one text do not crowd out the only copy of another."""
    words = {each.key: set(each.text.split()) for each in kept}
    holders = Counter(word for found in words.values() for word in found)

    def own_letters(version: Version) -> int:
        return sum(len(word) for word in words[version.key] if holders[word] == 1)

    return min(reversed(kept[NEWEST_KEPT:]), key=own_letters)


def _text(value: str | None, owner: DraftKey) -> str | None:
    try:
        draft = json.loads(value or "")
    except (ValueError, RecursionError):
        return None
    versions = [each for each in FORMATS if FORMATS[each] == extension_of(owner.name)]
    readable = isinstance(draft, dict) and draft.get("version") in versions
    text = draft.get("text") if readable else None
    return with_newlines(text) if isinstance(text, str) else None
