"""The browser's storage, which other tabs share, and which may be full or not allowed.

Python holds a copy, and goes by that whatever becomes of the real one.
"""

from collections.abc import Mapping

from runhere.player.page.browser import Browser
from runhere.player.protocol import StorageChanged, Store, Stored


class Storage:
    """Python's copy of the browser's storage, with the writes that are yet to be made."""

    def __init__(self, browser: Browser, items: Mapping[str, str] | None) -> None:
        self._browser = browser
        self.allowed = items is not None
        self._refused: list[str] = []  # the keys that found no room in the last write
        self.items = dict(items or {})
        self.changes = 0  # counted, so that panels can tell when to read the items again
        self._real: dict[str, str | None] = dict(self.items)  # as far as we know
        self._pending: list[str] = []  # keys to write, in order
        self._due = False

    @property
    def full(self) -> bool:
        return bool(self._refused)

    @property
    def unwritten(self) -> list[str]:
        """The keys whose latest values are only in Python's copy."""
        return [*self._refused, *self._pending]

    def set(self, key: str, value: str | None) -> None:
        """Set or remove a key. Writes keep their order, even when one has to wait for room."""
        if self.items.get(key) != value:
            self._put(key, value)
            self._write(key)

    def make_room(self, key: str) -> None:
        """Remove a key ahead of whatever is waiting for room."""
        self._put(key, None)
        self._pending, self._due = [key, *self._without(key)], True

    def changed(self, event: StorageChanged) -> None:
        """Take in another tab's changes, which cancel our pending writes to those keys."""
        gone = dict.fromkeys(self._real) if event.whole else {}
        for key, value in (gone | event.items).items():
            if value != self._real.get(key):
                self._real[key], self._pending = value, self._without(key)
                self._put(key, value)

    def stored(self, event: Stored) -> None:
        """Handle the answer to a write, queueing again the keys that failed or clashed."""
        self._refused = list(event.unwritten)
        self._real |= event.unwritten
        self._pending = list(dict.fromkeys([*event.unwritten, *self._pending]))
        for key in event.overwritten:  # the two tabs' writes crossed, so ours may not be the last
            self._write(key)

    def flush(self) -> None:
        """Ask the browser to make the pending writes."""
        if self._due and self.allowed:
            writes = [(key, self.items.get(key), self._real.get(key)) for key in self._pending]
            self._real |= {key: value for key, value, _ in writes}
            self._browser.ask(Store(writes))
            self._pending = []
        self._due = False

    def _put(self, key: str, value: str | None) -> None:
        self.changes += 1
        if value is None:
            self.items.pop(key, None)
        else:
            self.items[key] = value

    def _write(self, key: str) -> None:
        self._pending, self._due = [*self._without(key), key], True

    def _without(self, key: str) -> list[str]:
        return [each for each in self._pending if each != key]
