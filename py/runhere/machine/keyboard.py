"""A keyboard that loses no key: presses wait in a queue that the program's own reading paces.

A key goes down once the program has read the keyboard with the last key up. It stays down until
one read and four more frames have passed, or for as long as the finger does. So a program that is
polling gets a live press at once, and one that is busy gets it when it is ready.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from copy import copy
from enum import IntEnum

from runhere.basic.keys import KEYS
from runhere.machine.typed import BREAK, Chord

HOLD = 4  # frames after the first read
SAME_KEY_GAP = 6  # the ROM takes a key that is back any sooner for one that never left
RESUME_GAP = 10  # before a key that is still held comes back, after giving way to another
BREAK_PATIENCE = 50  # frames that a typed BREAK waits behind keys that nothing reads
LIVE_PATIENCE = 6 * 50  # frames that a backlog waits for a read before it is dropped
MAX_BACKLOG = 60_000
SHIFTS = ("CAPS", "SYMBOL")

# Each half-row is wired from the keyboard's edge inwards: up the left side, then down the right.
_HALF_ROWS = [row[:5] for row in reversed(KEYS)] + [row[:4:-1] for row in KEYS]
WIRING = {
    key.name: 1 << (8 * row + bit)
    for row, keys in enumerate(_HALF_ROWS)
    for bit, key in enumerate(keys)
}


class Read(IntEnum):
    """How the program looked at the keyboard in a frame."""

    NOT = 0
    BREAK_ONLY = 1
    LAST_KEY = 2  # through the interrupt: INPUT, PAUSE, PEEK 23560
    SCAN = 3  # INKEY$, which sees one key at a time
    PORTS = 4  # IN and machine code, which see chords


class Stroke:
    """One press. Two of the same keys are still two strokes."""

    def __init__(self, keys: Chord) -> None:
        self.keys = keys
        self.plain = {key for key in keys if key not in SHIFTS}


class Keyboard:
    def __init__(self) -> None:
        self.queue: deque[Stroke] = deque()
        self.down: dict[Stroke, int | None] = {}  # when each may come up; None until it is read
        self.fingers: dict[str, Stroke] = {}
        self.lifted: dict[str, int] = {}  # when each key last came up
        self.clock = 0
        self.style = Read.NOT  # of the latest read
        self.seen_up = False  # there has been a read since a key last came up
        self.unread = 0  # frames for which the backlog has waited
        self.patience = LIVE_PATIENCE
        self.deaf = False  # a backlog was dropped, and nothing has read since

    def copy(self) -> Keyboard:
        twin = Keyboard()
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        return twin

    @property
    def idle(self) -> bool:
        return not (self.queue or self.down or self.fingers)

    @property
    def unseen(self) -> bool:
        """A key is down that the program has yet to read."""
        return None in self.down.values()

    def type(self, presses: Iterable[Chord]) -> None:
        for keys in presses:
            self._enqueue(Stroke(keys))

    def press(self, finger: str, keys: Chord) -> None:
        """A key goes down under a finger, which has any name that `release` will use again."""
        if keys == BREAK:
            self.clear()
        self.fingers[finger] = Stroke(keys)
        if not self.deaf:
            self._enqueue(self.fingers[finger])

    def release(self, finger: str | None = None) -> None:
        """One finger lifts, or all of them."""
        self.fingers = {
            name: each for name, each in self.fingers.items() if finger not in (name, None)
        }

    def clear(self) -> None:
        self.queue.clear()
        self.fingers.clear()
        self._lift(list(self.down))
        self.seen_up = False

    def begin_frame(self) -> int:
        """The keys that are down for this frame: a half-row in each of eight bytes."""
        if self.idle:
            return 0
        self._lift([stroke for stroke in self.down if self._finished(stroke)])
        self._resume()
        while self.queue and self._may_go_down(self.queue[0]):
            self.down[self.queue.popleft()] = None
        matrix = 0
        for stroke in (*self.down, *(self.fingers.values() if self.deaf else ())):
            for key in stroke.keys:
                matrix |= WIRING[key]
        return matrix

    def end_frame(self, read: Read) -> None:
        self.clock += 1
        if read > Read.BREAK_ONLY:
            self.style, self.seen_up, self.deaf, self.unread = read, True, False, 0
        for stroke, until in self.down.items():
            if until is None and read > (Read.NOT if stroke.keys == BREAK else Read.BREAK_ONLY):
                self.down[stroke] = self.clock + HOLD
        self.unread = self.unread + 1 if self.queue or self.unseen else 0
        if self.unread == BREAK_PATIENCE and any(each.keys == BREAK for each in self.queue):
            while self.queue[0].keys != BREAK:
                self.queue.popleft()
            self._lift(list(self.down))
            self.unread = 0
        elif self.unread > self.patience:
            self.queue.clear()
            self._lift(list(self.down))
            self.deaf = True

    def _enqueue(self, stroke: Stroke) -> None:
        if len(self.queue) < MAX_BACKLOG:
            self.queue.append(stroke)

    def _held(self, stroke: Stroke) -> bool:
        return stroke in self.fingers.values()

    def _finished(self, stroke: Stroke) -> bool:
        until = self.down[stroke]
        if until is None:
            return False
        chords = self.style == Read.PORTS
        if self._held(stroke):
            # The ROM ignores two keys at once, so for it an overlap becomes a sequence.
            return self.clock >= until and bool(self.queue) and not chords
        live_press_waits = len(self.queue) == 1 and self._held(self.queue[0])
        return self.clock >= until or (chords and live_press_waits)

    def _lift(self, strokes: list[Stroke]) -> None:
        for stroke in strokes:
            del self.down[stroke]
            self.lifted |= dict.fromkeys(stroke.plain or stroke.keys, self.clock)
            self.seen_up = False

    def _resume(self) -> None:
        """In a game, "left" that is held through a tap on "fire" goes on afterwards."""
        rested = self.clock - max(self.lifted.values(), default=0) >= RESUME_GAP
        if self.fingers and not (self.queue or self.down) and rested and self.style >= Read.SCAN:
            self.queue.append(list(self.fingers.values())[-1])

    def _may_go_down(self, stroke: Stroke) -> bool:
        if self.down:
            return self.style == Read.PORTS and self.seen_up and all(map(self._held, self.down))
        if stroke.keys == BREAK:
            return True
        last_up = max(self.lifted.get(key, -SAME_KEY_GAP) for key in stroke.plain or stroke.keys)
        in_a_game = self.style >= Read.SCAN and self._held(stroke)
        return self.seen_up and (in_a_game or self.clock - last_up >= SAME_KEY_GAP)
