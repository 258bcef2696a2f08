"""One limit on the memory that all of a page's players keep for rewinding."""

from typing import Protocol
from weakref import WeakSet

MOST_BYTES = 24 * 2**20


class Holder(Protocol):
    """Something that remembers the past, and can give some of it up."""

    @property
    def size(self) -> int:
        """The bytes that it holds."""

    def forget_oldest(self) -> bool:
        """Give up the oldest part, or return False if there is none to spare."""


class Budget:
    """Keeps its holders within a limit between them. One that has gone no longer counts."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self.holders: WeakSet[Holder] = WeakSet()
        self._most_bytes = most_bytes

    def enforce(self) -> None:
        """Have the largest holders forget, until the total fits or none has any more to spare."""
        while sum(holder.size for holder in self.holders) > self._most_bytes:
            largest_first = sorted(self.holders, key=lambda holder: -holder.size)
            if not any(holder.forget_oldest() for holder in largest_first):
                return
