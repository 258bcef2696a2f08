"""Lists of keystrokes, in the compiled subset. A *keystroke* is one press of a key or a chord.

A hold is a keystroke with its own number of frames, and a wait is a hold of no key. A poke is
queued as a wait whose frames are negative: they are minus its address and value, packed together.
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

LEFT, RIGHT, FRAMES, FINGER, UNTIL = range(5)  # a keystroke's words
NO_FINGER, EVERY_FINGER = 0, -1
UNREAD = -1


class Keystrokes:
    """A list of keystrokes in one array. Each is known by its index, `place`."""

    WIDTH = UNTIL

    def __init__(self, capacity: int) -> None:
        self.count = 0
        self.words = array("i", [0]) * (capacity * self.WIDTH)

    def __len__(self) -> int:
        return self.count

    @property
    def room(self) -> int:
        """The space that is left, in words."""
        return len(self.words) - self.count * self.WIDTH

    def left(self, place: int) -> int:
        """Return a keystroke's keys on the left side of the keyboard."""
        return self.words[place * self.WIDTH + LEFT]

    def right(self, place: int) -> int:
        """Return a keystroke's keys on the right side of the keyboard."""
        return self.words[place * self.WIDTH + RIGHT]

    def frames(self, place: int) -> int:
        """Return the length of a hold or a wait, or 0 for any other keystroke."""
        return self.words[place * self.WIDTH + FRAMES]

    def finger(self, place: int) -> int:
        """Return the finger that still holds a keystroke, or NO_FINGER."""
        return self.words[place * self.WIDTH + FINGER]

    def half_row(self, place: int, row: int) -> int:
        """Return a keystroke's keys in one half-row, as the ULA's five bits."""
        side = self.left(place) if row < HALF_ROWS // 2 else self.right(place)
        return side >> 8 * row % SIDE & 0xFF

    def half_rows(self, place: int) -> int:
        """Return a bit for each half-row in which a keystroke has a key."""
        rows = 0
        for row in range(HALF_ROWS):
            rows |= (self.half_row(place, row) != 0) << row
        return rows

    def held(self, place: int) -> bool:
        """Whether a finger still holds a keystroke."""
        return self.finger(place) != NO_FINGER

    def is_wait(self, place: int) -> bool:
        """Whether a keystroke has no keys."""
        return not self.left(place) | self.right(place)

    def poke(self, place: int) -> int:
        """Return a poke as 256 times its address plus its value, or 0 for any other keystroke."""
        return max(-self.frames(place), 0)

    def breaks(self, place: int) -> bool:
        """Whether a keystroke is BREAK."""
        return is_break(self.left(place), self.right(place))

    def only_shifts(self, place: int) -> bool:
        """Whether a keystroke has no keys other than shifts."""
        return not self.left(place) & ~LEFT_SHIFT | self.right(place) & ~RIGHT_SHIFT

    def lone_shift(self, place: int) -> bool:
        """Whether a keystroke is one shift key alone, and not a timed hold."""
        one_side = (self.left(place) == 0) != (self.right(place) == 0)
        return one_side and self.only_shifts(place) and not self.frames(place)

    def leads_to(self, place: int, others: Keystrokes, other: int) -> bool:
        """Whether a keystroke is a lone shift that one in `others` has too, so it can stay down."""
        shared = self.left(place) & others.left(other) | self.right(place) & others.right(other)
        return shared != 0 and self.lone_shift(place)

    def find(self, finger: int) -> int:
        """Return the place of the keystroke that a finger holds, or -1."""
        for place in range(self.count):
            if self.finger(place) == finger:
                return place
        return -1

    def insert(self, place: int, left: int, right: int, frames: int, finger: int) -> None:
        """Insert a keystroke before `place`. The caller must check that there is `room`."""
        words, start = self.words, place * self.WIDTH
        for word in range(self.count * self.WIDTH - 1, start - 1, -1):
            words[word + self.WIDTH] = words[word]
        words[start + LEFT], words[start + RIGHT] = left, right
        words[start + FRAMES], words[start + FINGER] = frames, finger
        self.count += 1

    def copy_in(self, place: int, others: Keystrokes, other: int) -> None:
        """Insert a copy of the keystroke at `other` in another list."""
        left, right = others.left(other), others.right(other)
        self.insert(place, left, right, others.frames(other), others.finger(other))

    def remove(self, place: int, count: int) -> None:
        """Remove `count` keystrokes. The rest close up, which keeps a saved state short."""
        self.count -= count
        for word in range(place * self.WIDTH, self.count * self.WIDTH):
            self.words[word] = self.words[word + count * self.WIDTH]

    def clear(self) -> None:
        """Remove every keystroke."""
        self.count = 0

    def forget_finger(self, finger: int) -> None:
        """Turn the keystrokes that a finger holds into taps."""
        for place in range(self.count):
            if self.finger(place) == finger:
                self.words[place * self.WIDTH + FINGER] = NO_FINGER


class DownKeystrokes(Keystrokes):
    """The keystrokes whose keys are down."""

    WIDTH = UNTIL + 1

    def until(self, place: int) -> int:
        """Return the frame at which a keystroke may come up, or UNREAD until it is seen."""
        return self.words[place * self.WIDTH + UNTIL]

    def keep(self, place: int, until: int) -> None:
        """Set the frame at which a keystroke may come up."""
        self.words[place * self.WIDTH + UNTIL] = until


def is_break(left: int, right: int) -> bool:
    """Whether a chord is exactly Caps Shift and Space."""
    return left == LEFT_BREAK and right == RIGHT_BREAK
