"""The match's score, which is kept in the browser, and which all of a lesson's tabs add to."""

import re

from runhere.games.match.rules import Score
from runhere.player.document.storage import Storage
from runhere.player.protocol import Event, StorageChanged, Stored

SCORE = "runhere:score:1:"  # the storage key is this and the path of the match's folder

_COUNTS = re.compile(" ".join(["([0-9]{1,15})"] * len(Score._fields)))


def read(stored: str | None) -> Score | None:
    """Parse a stored score, or return None if it is damaged. Nothing stored means zero."""
    if stored is None:
        return Score()
    counts = _COUNTS.fullmatch(stored)
    return Score(*map(int, counts.groups())) if counts else None


class StoredScore:
    """The score in the browser's storage, under a key for the match's folder."""

    def __init__(self, storage: Storage, folder: str) -> None:
        self.storage, self._key = storage, SCORE + folder
        self._replaced = Score()  # what this tab believed that its last write replaced

    @property
    def score(self) -> Score:
        return read(self.storage.items.get(self._key)) or Score()

    @property
    def damaged(self) -> bool:
        return read(self.storage.items.get(self._key)) is None

    def set(self, score: Score) -> None:
        """Store a new score. A score of zero removes the key."""
        self._replaced = self.score
        self.storage.set(self._key, " ".join(map(str, score)) if any(score) else None)

    def handle(self, event: Event) -> None:
        """Take in a storage event: another tab's change, or the outcome of our own write."""
        match event:
            case StorageChanged():
                self.storage.changed(event)
            case Stored():
                self.storage.stored(event)
                if self._key in event.overwritten:
                    self._merge_overwritten(read(event.overwritten[self._key]) or self._replaced)

    def _merge_overwritten(self, found: Score) -> None:
        """Add in what another tab had scored just before we wrote over its score."""
        counts = zip(self.score, found, self._replaced, strict=True)
        self.set(Score(*(max(ours + theirs - known, 0) for ours, theirs, known in counts)))
