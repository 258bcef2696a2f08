"""Lists of strokes, in the compiled subset. A *stroke* is one press of a key or a chord.

A hold is a stroke with its own number of frames, and a wait is a hold of no key.
"""

from __future__ import annotations

from array import array

from runhere.hardware.keyboard.matrix import (
    HALF_ROWS,
    LEFT_BREAK,
    LEFT_SHIFT,
    RIGHT_BREAK,
    RIGHT_SHIFT,
    SIDE,
)

LEFT, RIGHT, FRAMES, FINGER, UNTIL = range(5)  # a stroke's words
NO_FINGER, EVERY_FINGER = 0, -1
UNREAD = -1


class Strokes:
    """Each is known by its place, which changes as those before it are removed."""

    WIDTH = UNTIL

    def __init__(self, capacity: int) -> None:
        self.count = 0
        self.words = array("i", [0]) * (capacity * self.WIDTH)

    def __len__(self) -> int:
        return self.count

    @property
    def room(self) -> int:
        """In words."""
        return len(self.words) - self.count * self.WIDTH

    def left(self, place: int) -> int:
        return self.words[place * self.WIDTH + LEFT]

    def right(self, place: int) -> int:
        return self.words[place * self.WIDTH + RIGHT]

    def frames(self, place: int) -> int:
        return self.words[place * self.WIDTH + FRAMES]

    def finger(self, place: int) -> int:
        """The one that made the stroke, for as long as it holds it."""
        return self.words[place * self.WIDTH + FINGER]

    def half_row(self, place: int, row: int) -> int:
        side = self.left(place) if row < HALF_ROWS // 2 else self.right(place)
        return side >> 8 * row % SIDE & 0xFF

    def half_rows(self, place: int) -> int:
        """A bit for each in which it has a key."""
        rows = 0
        for row in range(HALF_ROWS):
            rows |= (self.half_row(place, row) != 0) << row
        return rows

    def held(self, place: int) -> bool:
        return self.finger(place) != NO_FINGER

    def is_wait(self, place: int) -> bool:
        return not self.left(place) | self.right(place)

    def breaks(self, place: int) -> bool:
        return is_break(self.left(place), self.right(place))

    def only_shifts(self, place: int) -> bool:
        return not self.left(place) & ~LEFT_SHIFT | self.right(place) & ~RIGHT_SHIFT

    def lone_shift(self, place: int) -> bool:
        one_side = (self.left(place) == 0) != (self.right(place) == 0)
        return one_side and self.only_shifts(place) and not self.frames(place)

    def leads_to(self, place: int, others: Strokes, other: int) -> bool:
        """This is only a shift, which the other has too, so it need not make way."""
        shared = self.left(place) & others.left(other) | self.right(place) & others.right(other)
        return shared != 0 and self.lone_shift(place)

    def find(self, finger: int) -> int:
        """The place of the stroke that it holds, or -1."""
        for place in range(self.count):
            if self.finger(place) == finger:
                return place
        return -1

    def insert(self, place: int, left: int, right: int, frames: int, finger: int) -> None:
        words, start = self.words, place * self.WIDTH
        for word in range(self.count * self.WIDTH - 1, start - 1, -1):
            words[word + self.WIDTH] = words[word]
        words[start + LEFT], words[start + RIGHT] = left, right
        words[start + FRAMES], words[start + FINGER] = frames, finger
        self.count += 1

    def copy_in(self, place: int, others: Strokes, other: int) -> None:
        left, right = others.left(other), others.right(other)
        self.insert(place, left, right, others.frames(other), others.finger(other))

    def remove(self, place: int, count: int) -> None:
        """The rest close up, so that a saved state can end where the queue does."""
        self.count -= count
        for word in range(place * self.WIDTH, self.count * self.WIDTH):
            self.words[word] = self.words[word + count * self.WIDTH]

    def clear(self) -> None:
        self.count = 0

    def disown(self, finger: int) -> None:
        for place in range(self.count):
            if self.finger(place) == finger:
                self.words[place * self.WIDTH + FINGER] = NO_FINGER


class Down(Strokes):
    """The strokes whose keys are down."""

    WIDTH = UNTIL + 1

    def until(self, place: int) -> int:
        """When it may come up. That is UNREAD until the program has seen it."""
        return self.words[place * self.WIDTH + UNTIL]

    def keep(self, place: int, until: int) -> None:
        self.words[place * self.WIDTH + UNTIL] = until


def is_break(left: int, right: int) -> bool:
    return left == LEFT_BREAK and right == RIGHT_BREAK
