"""A learner's changes, kept in the browser's storage.

The key is `runhere:draft:`, the program's path, `:` and the CRC-32 of the listing that was changed;
so a lesson that has since changed does not find the draft as its own, and cannot overwrite it. The
value is JSON: `{"version": 1, "text": ...}`.
"""

import json
import zlib
from collections.abc import Mapping

from runhere.player.view import View

VERSION = 1


class Drafts:
    def __init__(self, view: View, stored: Mapping[str, str] | None, folder: str) -> None:
        """`stored` is None where the browser allows no storage."""
        self.view, self.allowed = view, stored is not None
        self.folder, self.name = folder, ""
        found = {key: _text(value) for key, value in (stored or {}).items()}
        self.texts = {key: text for key, text in found.items() if text is not None}

    @property
    def prefix(self) -> str:
        return f"runhere:draft:{self.folder}{self.name}:"

    def _key(self, original: str) -> str:
        return f"{self.prefix}{zlib.crc32(original.encode()):08x}"

    @property
    def any(self) -> bool:
        return any(key.startswith(self.prefix) for key in self.texts)

    def current(self, original: str) -> str | None:
        return self.texts.get(self._key(original))

    def earlier(self, original: str) -> list[str]:
        """The keys of this lesson's drafts from before it changed."""
        own = self._key(original)
        return sorted(key for key in self.texts if key[:-8] == self.prefix and key != own)

    def keep(self, original: str, text: str) -> None:
        key = self._key(original)
        if text == original:
            self.forget(key)
        else:
            self.texts[key] = text
            self.view.effect("store", [key, json.dumps({"version": VERSION, "text": text})])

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
