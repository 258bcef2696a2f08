"""The match's score, which is kept in the browser, and which all of a lesson's tabs add to."""

import re

from runhere.games.match.rules import Score
from runhere.player.document.storage import Storage
from runhere.player.protocol import Event, StorageChanged, Stored

SCORE = "runhere:score:1:"  # and the path of the match's folder

_COUNTS = re.compile(" ".join(["([0-9]{1,15})"] * len(Score._fields)))


def read(stored: str | None) -> Score | None:
    """None if it is damaged."""
    if stored is None:
        return Score()
    counts = _COUNTS.fullmatch(stored)
    return Score(*map(int, counts.groups())) if counts else None


class KeptScore:
    def __init__(self, storage: Storage, folder: str) -> None:
        self.storage, self._key = storage, SCORE + folder
        self._replaced = Score()  # by the last write, as far as this tab knew

    @property
    def score(self) -> Score:
        return read(self.storage.items.get(self._key)) or Score()

    @property
    def damaged(self) -> bool:
        return read(self.storage.items.get(self._key)) is None

    def set(self, score: Score) -> None:
        self._replaced = self.score
        self.storage.set(self._key, " ".join(map(str, score)) if any(score) else None)

    def hear(self, event: Event) -> None:
        match event:
            case StorageChanged():
                self.storage.changed(event)
            case Stored():
                self.storage.stored(event)
                if self._key in event.overwritten:
                    self._add_unheard(read(event.overwritten[self._key]) or self._replaced)

    def _add_unheard(self, found: Score) -> None:
        """Another tab had changed the score that we wrote over."""
        counts = zip(self.score, found, self._replaced, strict=True)
        self.set(Score(*(max(ours + theirs - known, 0) for ours, theirs, known in counts)))
