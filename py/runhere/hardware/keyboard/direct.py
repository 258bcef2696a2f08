"""Keys with no queue, as on the machine: one acts only while it is down. In the compiled subset.

Typed text still goes a key at a time, but by the clock, whatever the program is doing.
"""

from runhere.hardware.keyboard.key_state import KeyState
from runhere.hardware.keyboard.keystrokes import is_break

TYPED = 5  # Frames for which a key of typed text is down.
SHORTEST = 3  # The fewest frames for a finger's key, since a click or a tap may take no time.


class DirectKeys:
    """The rule for moving keys when the queue is off: they go down and up by the clock."""

    def __init__(self, keys: KeyState) -> None:
        self.keys = keys

    def press(self, finger: int, left: int, right: int) -> None:
        """Put keys down at once under a finger. BREAK also drops any typed text."""
        keys, down = self.keys, self.keys.down
        if is_break(left, right):
            keys.queue.clear()
        keys.end_last_timed()
        if not down.room:
            keys.lift(0)
        down.insert(down.count, left, right, 0, finger)
        down.keep(down.count - 1, keys.clock + SHORTEST)

    def begin_frame(self) -> None:
        """Lift the keys whose time is up, and put the next typed key down if it is due."""
        keys, down, queue = self.keys, self.keys.down, self.keys.queue
        self.lift_finished()
        for place in range(down.count):
            if not down.held(place):
                return
        if queue.count and queue.poke(0):
            return
        # A wait is its own gap.
        if queue.count and down.room and (keys.clock >= keys.next_key or queue.is_wait(0)):
            keys.put_down_next(keys.clock + (queue.frames(0) or TYPED))

    def lift_finished(self) -> None:
        """Lift each key whose time is up and that no finger holds."""
        keys, down = self.keys, self.keys.down
        for place in range(down.count - 1, -1, -1):
            if keys.clock >= down.until(place) and not down.held(place):
                keys.lift(place)
