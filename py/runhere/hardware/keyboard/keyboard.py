"""The keyboard: what presses its keys, and what the ULA sees of them.

`type`, `press` and `release` take names. They only turn those into integers for the methods below
them, which are in the compiled subset, so a page can call those with no Python.
"""

from collections.abc import Iterable
from functools import reduce

from runhere.hardware.keyboard.direct import DirectKeys
from runhere.hardware.keyboard.key_state import KeyState
from runhere.hardware.keyboard.keystrokes import EVERY_FINGER, NO_FINGER, is_break
from runhere.hardware.keyboard.matrix import SHIFTS, sides
from runhere.hardware.keyboard.pacing import Pacing
from runhere.hardware.keyboard.presses import Chord, Poke, Press, Timed


def finger_number(name: str) -> int:
    """Return the integer for a finger's name. It depends on the name alone, so that whoever takes a
    machine over can release what is held in it."""
    return reduce(lambda number, letter: (number * 131 + ord(letter)) % 0x7FFF_FFFF, name, 0) + 1


def is_ordinary(press: Press) -> bool:
    """Whether a press has no effect on those ahead of it, and goes down only after a read."""
    if isinstance(press, Timed | Poke):
        return False
    return not (is_break(*sides(press)) or (len(set(press)) == 1 and press[0] in SHIFTS))


def stroke_of(press: Press) -> tuple[int, int, int]:
    """A press as the three integers that `type_keys` takes."""
    if isinstance(press, Poke):
        return 0, 0, -(press.address << 8 | press.value)
    keys, frames = press if isinstance(press, Timed) else (press, 0)
    return *sides(keys), frames


class Keyboard(KeyState):
    """The keyboard that the machine sees: `KeyState`, moved by the queue's pacing or the clock."""

    def __init__(self) -> None:
        super().__init__()
        self.queued = True  # With no queue, keys go down and up by the clock.
        self.letting_go = False  # Whether to call `let_go` at the end of this frame.
        self.pacing, self.direct = Pacing(self), DirectKeys(self)

    def type(self, presses: Iterable[Press]) -> None:
        """Add presses to the queue."""
        for press in presses:
            self.type_keys(*stroke_of(press))

    def press(self, finger: str, keys: Chord) -> None:
        """A key goes down under a finger, which has any name that `release` will use again."""
        self.press_keys(finger_number(finger), *sides(keys))

    def release(self, finger: str | None = None) -> None:
        """Lift one finger, or with None all of them."""
        self.release_keys(EVERY_FINGER if finger is None else finger_number(finger))

    def holds(self, finger: str) -> bool:
        """Whether the finger with this name is holding a key."""
        return self.fingers.find(finger_number(finger)) >= 0

    def type_keys(self, left: int, right: int, frames: int) -> None:
        """Queue a chord, given as `sides` gives it. With `frames`, it is held for that long."""
        self.enqueue(left, right, frames, NO_FINGER)

    def press_keys(self, finger: int, left: int, right: int) -> None:
        """Put a chord down under a finger. With NO_FINGER, or one finger too many, it is a tap."""
        self.lift_finger(finger)
        if not self.fingers.room:
            finger = NO_FINGER
        if self.queued:
            self.pacing.press(finger, left, right)
        else:
            self.direct.press(finger, left, right)
        if finger != NO_FINGER:
            self.fingers.insert(self.fingers.count, left, right, 0, finger)

    def release_keys(self, finger: int) -> None:
        """Lift the finger with this number, or with EVERY_FINGER all of them."""
        while finger == EVERY_FINGER and self.fingers.count:
            self.lift_finger(self.fingers.finger(0))
        self.lift_finger(finger)

    def begin_frame(self) -> None:
        """Move keys down and up for the frame that is about to run."""
        if self.queued:
            self.pacing.begin_frame()
        else:
            self.direct.begin_frame()

    @property
    def poke_is_due(self) -> bool:
        """Whether a poke is next in the queue, and all that was typed before it is over."""
        for place in range(self.down.count):
            if not self.down.held(place):
                return False
        in_gap = not self.queued and self.clock < self.next_key
        return self.queue.count > 0 and self.queue.poke(0) > 0 and not in_gap

    def take_poke(self) -> int:
        """Remove the poke that is due, and return it as `Keystrokes.poke` does.

        The last of a run leaves a wait of one frame, so that the program is not taken to be still
        waiting before it could have noticed.
        """
        poke = self.queue.poke(0)
        self.queue.remove(0, 1)
        if not self.poke_is_due:
            self.queue.insert(0, 0, 0, 1, NO_FINGER)
            self.begin_frame()
        return poke

    def end_frame(self, read: int) -> None:
        """Advance the clock after a frame. `read` says how that frame read the keyboard."""
        self.clock += 1
        if self.queued:
            self.pacing.note(read)
        else:
            self.direct.lift_finished()
        if self.letting_go:
            self.letting_go = False
            self.let_go()
        if self.queued:
            self.pacing.drop_unread_keys()

    def show(self, half_rows: bytearray) -> None:
        """Put the keys that are down into the ULA's matrix."""
        down, fingers = self.down, self.fingers
        for row in range(len(half_rows)):
            half_rows[row] = 0
            for place in range(0 if self.pacing.withholding else down.count):
                half_rows[row] |= down.half_row(place, row)
            for place in range(fingers.count if self.bypassed else 0):
                half_rows[row] |= fingers.half_row(place, row)
