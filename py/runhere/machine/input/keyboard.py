"""A keyboard that loses no key: presses wait in a queue that the program's own reading paces.

A key goes down once the program has read the keyboard with the last key up. It stays down until
one read and four more frames have passed, or for as long as the finger does. So a program that is
polling gets a live press at once, and one that is busy gets it when it is ready.

A hold is a key that stays down for its own number of frames, and a wait is a hold of no key.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable
from copy import copy

from runhere.basic.keys import KEYS
from runhere.machine.input.typed import BREAK, Chord, Press, Timed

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

# How the program looked at the keyboard in a frame. An enum would be slower, in every frame.
NO_READ = 0
BREAK_ONLY = 1
LAST_KEY = 2  # through the interrupt: INPUT, PAUSE, PEEK 23560
SCAN = 3  # INKEY$, which sees one key at a time
PORTS = 4  # IN and machine code, which see chords


def wired(keys: Iterable[str]) -> int:
    """Keys as the ULA sees them: a half-row in each of eight bytes."""
    return sum({WIRING[key] for key in keys})


class Stroke:
    """One press. Two of the same keys are still two strokes."""

    def __init__(self, press: Press) -> None:
        keys, self.frames = press if isinstance(press, Timed) else (press, 0)
        self.matrix = wired(keys)
        self.main = [key for key in keys if key not in SHIFTS] or keys
        self.breaks = self.matrix == wired(BREAK)
        self.lone_shift = len(keys) == 1 and keys[0] in SHIFTS and not self.frames

    @property
    def ordinary(self) -> bool:
        """It has no effect on the strokes ahead of it, and goes down only after a read."""
        return not (self.frames or self.breaks or self.lone_shift)

    def leads_to(self, other: Stroke) -> bool:
        """This is only a shift, which the other has too, so it need not make way."""
        return self.lone_shift and bool(self.matrix & other.matrix)


class Keyboard:
    def __init__(self) -> None:
        self.queue: deque[Stroke] = deque()
        self.down: dict[Stroke, int | None] = {}  # when each may come up; None until it is read
        self.fingers: dict[str, Stroke] = {}
        self.lifted: dict[str, int] = {}  # when each key last came up
        self.clock = 0
        self.style = NO_READ  # of the latest read
        self.seen_up = False  # there has been a read since a key last came up
        self.unread = 0  # frames for which the backlog has waited
        self.patience = LIVE_PATIENCE
        self.bypassed = False  # a backlog was dropped, so until a read fingers skip the queue
        self.letting_go = False  # at the end of this frame

    def copy(self) -> Keyboard:
        twin = type(self)()
        vars(twin).update({name: copy(value) for name, value in vars(self).items()})
        return twin

    @property
    def idle(self) -> bool:
        return not (self.queue or self.down or self.fingers)

    @property
    def unseen(self) -> bool:
        """A key is down that the program has yet to read."""
        return None in self.down.values()

    @property
    def timing(self) -> bool:
        """A wait or a hold is counting its frames."""
        return any(stroke.frames and until for stroke, until in self.down.items())

    @property
    def matrix(self) -> int:
        """The keys that are down, `wired`."""
        matrix = 0
        for stroke in (*self.down, *(self.fingers.values() if self.bypassed else ())):
            matrix |= stroke.matrix
        return matrix

    def type(self, presses: Iterable[Press]) -> None:
        for press in presses:
            self._enqueue(Stroke(press))

    def press(self, finger: str, keys: Chord) -> None:
        """A key goes down under a finger, which has any name that `release` will use again."""
        stroke = Stroke(keys)
        self._end_last_timed()
        if stroke.breaks and self.style == PORTS:  # where these may be "left" and "fire"
            self.queue.clear()
            self._lift([each for each in self.down if not self._held(each)])
        elif stroke.breaks:
            self.clear()
        self.fingers[finger] = stroke
        if stroke.breaks or not self.bypassed:
            self._enqueue(stroke)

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

    def begin_frame(self) -> None:
        self._lift([stroke for stroke in self.down if self._finished(stroke)])
        self._resume()
        while self.queue and self._may_go_down(self.queue[0]):
            stroke = self.queue.popleft()
            self.down[stroke] = None if stroke.matrix else self.clock + stroke.frames

    def end_frame(self, read: int) -> None:
        self.clock += 1
        if read > BREAK_ONLY:
            self.style, self.seen_up, self.bypassed, self.unread = read, True, False, 0
        for stroke in self.down:
            if self.down[stroke] is None and read > (NO_READ if stroke.breaks else BREAK_ONLY):
                self.down[stroke] = self.clock + (stroke.frames - 1 if stroke.frames else HOLD)
        if self.down:
            self._lift([each for each in self.down if not each.matrix and self._finished(each)])
        if self.letting_go:
            self._let_go()
        if (self.queue and not self.timing) or (self.down and self.unseen):
            self._grow_impatient()
        else:
            self.unread = 0

    def _grow_impatient(self) -> None:
        self.unread += 1
        if self.unread % BREAK_PATIENCE == 0 and any(each.breaks for each in self.queue):
            while self.queue[0].matrix and not self.queue[0].breaks:
                self.queue.popleft()
            self._lift(list(self.down))
            self.unread = 0
        elif self.unread > self.patience:
            self.queue.clear()
            self._lift(list(self.down))
            self.bypassed, self.unread = True, 0

    def _let_go(self) -> None:
        """Keys that have been read are done with, and the others wait for the next reader."""
        unread = [stroke for stroke, until in self.down.items() if until is None]
        self.queue.extendleft(reversed(unread))
        self.fingers = {name: each for name, each in self.fingers.items() if each in self.queue}
        self._lift([stroke for stroke in self.down if stroke.matrix])
        self.seen_up = self.letting_go = False

    def _end_last_timed(self) -> None:
        """A finger need not wait for the end of a wait or hold that nothing follows."""
        if not self.queue:
            self._lift([stroke for stroke in self.down if stroke.frames])

    def _enqueue(self, stroke: Stroke) -> None:
        if len(self.queue) < MAX_BACKLOG:
            self.queue.append(stroke)

    def _held(self, stroke: Stroke) -> bool:
        return stroke in self.fingers.values()

    def _finished(self, stroke: Stroke) -> bool:
        until, queue, chords = self.down[stroke], self.queue, self.style == PORTS
        if until is None:
            return False
        if self._held(stroke):
            # The ROM ignores two keys at once, so for it an overlap becomes a sequence.
            in_the_way = bool(queue) and not chords and not stroke.leads_to(queue[0])
            return in_the_way and self.clock >= until
        live_press_waits = len(queue) == 1 and self._held(queue[0])
        return self.clock >= until or (chords and live_press_waits)

    def _lift(self, strokes: list[Stroke]) -> None:
        for stroke in strokes:
            del self.down[stroke]
            self.lifted |= dict.fromkeys(stroke.main, self.clock)
            self.seen_up &= not stroke.matrix

    def _resume(self) -> None:
        """In a game, "left" that is held through a tap on "fire" goes on afterwards."""
        if self.queue or self.style < SCAN or not all(each.lone_shift for each in self.down):
            return
        if self.clock - max(self.lifted.values(), default=0) >= RESUME_GAP:
            held = list(self.fingers.values())
            wanted = held if self.style == PORTS else held[-1:]
            self.queue.extend(stroke for stroke in wanted if stroke not in self.down)

    def _may_go_down(self, stroke: Stroke) -> bool:
        others = [each for each in self.down if not each.leads_to(stroke)]
        if others and not (self.style == PORTS and all(map(self._held, others))):
            return False
        if stroke.breaks or not stroke.matrix:
            return True
        last_up = max(self.lifted.get(key, -SAME_KEY_GAP) for key in stroke.main)
        in_a_game = self.style >= SCAN and self._held(stroke)
        return self.seen_up and (in_a_game or self.clock - last_up >= SAME_KEY_GAP)
