"""A learner's changes, kept in the browser's storage.

The key is `runhere:draft:`, the program's path, `:` and the CRC-32 of its stored lines;
so a lesson that has since changed does not find the draft as its own, and cannot overwrite it. The
value is JSON: `{"version": 1, "text": ...}`.
"""

import json
import zlib
from collections.abc import Mapping

from runhere.basic.program import Program
from runhere.player.view import View

VERSION = 1


class Drafts:
    def __init__(self, view: View, stored: Mapping[str, str] | None, folder: str) -> None:
        """`stored` is None where the browser allows no storage."""
        self.view, self.allowed = view, stored is not None
        self.folder, self.prefix, self.key = folder, "", ""
        found = {key: _text(value) for key, value in (stored or {}).items()}
        self.texts = {key: text for key, text in found.items() if text is not None}

    def choose(self, name: str, original: Program, link: str | None) -> str | None:
        """Keep drafts of this program from now on, and give the one that there is.

        Changes to a link's listing are kept apart, so that they never replace the learner's own.
        """
        linked = "" if link is None else f"#{zlib.crc32(link.encode()):08x}"
        self.prefix = f"runhere:draft:{self.folder}{name}{linked}:"
        self.key = f"{self.prefix}{zlib.crc32(original.to_bytes()):08x}"
        return self.texts.get(self.key)

    def earlier(self) -> list[str]:
        """The keys of the program's drafts from before it changed."""
        return sorted(key for key in self.texts if key[:-8] == self.prefix and key != self.key)

    def keep(self, text: str | None) -> None:
        if text is None:
            self.forget(self.key)
        else:
            self.texts[self.key] = text
            self.view.effect("store", [self.key, json.dumps({"version": VERSION, "text": text})])

    def forget(self, key: str) -> None:
        if self.texts.pop(key, None) is not None:
            self.view.effect("store", [key, None])


def _text(value: str) -> str | None:
    try:
        draft = json.loads(value)
    except (ValueError, RecursionError):
        return None
    readable = isinstance(draft, dict) and draft.get("version") == VERSION
    return draft["text"] if readable and isinstance(draft.get("text"), str) else None
