"""A keyboard with no queue, as on the machine: a key acts only while it is down.

Typed text still goes a key at a time, but by the clock, whatever the program is doing.
"""

from runhere.machine.input.keyboard import SAME_KEY_GAP, Keyboard, Stroke
from runhere.machine.input.typed import Chord

TYPED = 5  # frames for which a key of some text is down
SHORTEST = 3  # and a finger's, since a click or a tap on glass may take no time at all


class DirectKeyboard(Keyboard):
    def __init__(self) -> None:
        super().__init__()
        self.next_key = SAME_KEY_GAP  # the soonest that a typed key may go down

    def press(self, finger: str, keys: Chord) -> None:
        stroke = Stroke(keys)
        if stroke.breaks:
            self.queue.clear()
        self._end_last_timed()
        self.fingers[finger], self.down[stroke] = stroke, self.clock + SHORTEST

    def begin_frame(self) -> None:
        self._lift([stroke for stroke in self.down if self._finished(stroke)])
        if not self.queue or not all(map(self._held, self.down)):
            return
        if self.clock >= self.next_key or not self.queue[0].matrix:  # a wait is its own gap
            stroke = self.queue.popleft()
            self.down[stroke] = self.clock + (stroke.frames or TYPED)

    def end_frame(self, read: int) -> None:
        self.clock += 1
        self._lift([stroke for stroke in self.down if self._finished(stroke)])
        if self.letting_go:
            self._let_go()

    def _finished(self, stroke: Stroke) -> bool:
        return self.clock >= (self.down[stroke] or 0) and not self._held(stroke)

    def _lift(self, strokes: list[Stroke]) -> None:
        for stroke in strokes:
            del self.down[stroke]
            self.next_key = self.clock + (SAME_KEY_GAP if stroke.matrix else 0)
