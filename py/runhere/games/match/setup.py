"""Who plays O and who starts, which are kept in the browser beside the score."""

from typing import NamedTuple, Self

from runhere.games.three.strategy import LEVELS

SETUP = "runhere:match:1:"  # the storage key is this and the path of the match's folder


class Setup(NamedTuple):
    """How the game in hand began."""

    level: str | None = None  # None is two players
    first_player: str = "X"

    @classmethod
    def read(cls, stored: str) -> Self:
        """Whatever is missing or damaged is as it is at first."""
        first, _, level = stored.partition(" ")
        return cls(level if level in LEVELS else None, "O" if first == "O" else "X")

    @property
    def stored(self) -> str | None:
        return None if self == Setup() else f"{self.first_player} {self.level or ''}".strip()
