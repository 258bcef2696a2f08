"""The keystrokes that are queued, down and held. In the compiled subset.

The rules for when they move are in `pacing.py` and `direct.py`.
"""

from array import array

from runhere.hardware.keyboard.keystrokes import UNREAD, DownKeystrokes, Keystrokes
from runhere.hardware.keyboard.matrix import LEFT_SHIFT, RIGHT_SHIFT, SIDE

SAME_KEY_GAP = 6  # frames: the ROM takes a key that is back any sooner for one that never left
LIVE_PATIENCE = 6 * 50  # frames that a backlog waits for a read before it is dropped
MAX_BACKLOG = 60_000
MOST_AT_ONCE = 40  # fingers, and keystrokes that are down


class KeyState:
    """The key queue, the keys that are down and the fingers that hold them. `clock` counts
    frames."""

    def __init__(self) -> None:
        self.clock = 0
        self.lifted = array("i", [-SAME_KEY_GAP]) * (2 * SIDE)  # when each key last came up
        self.last_lifted = 0  # when any key last came up
        self.next_key = SAME_KEY_GAP  # the soonest that one may go down by the clock alone
        self.seen_up = False  # there has been a read since a key last came up
        self.patience = LIVE_PATIENCE
        self.bypassed = False  # a backlog was dropped, so until a read fingers skip the queue
        self.fingers = Keystrokes(MOST_AT_ONCE)  # the oldest first
        self.down = DownKeystrokes(MOST_AT_ONCE)
        self.queue = Keystrokes(MAX_BACKLOG + MOST_AT_ONCE)  # `let_go` may put some back

    @property
    def idle(self) -> bool:
        """Whether no key is queued, down or held."""
        return not (self.queue.count or self.down.count or self.fingers.count)

    @property
    def unseen(self) -> bool:
        """A key is down that the program has yet to read."""
        for place in range(self.down.count):
            if self.down.until(place) == UNREAD:
                return True
        return False

    @property
    def timing(self) -> bool:
        """A wait or a hold is counting its frames."""
        for place in range(self.down.count):
            if self.down.frames(place) and self.down.until(place) != UNREAD:
                return True
        return False

    def enqueue(self, left: int, right: int, frames: int, finger: int) -> None:
        """Add a keystroke to the end of the queue, unless the queue is full."""
        if self.queue.count < MAX_BACKLOG:
            self.queue.insert(self.queue.count, left, right, frames, finger)

    def put_down_next(self, until: int) -> None:
        """Put the first keystroke of the queue down, until the frame `until`."""
        self.down.copy_in(self.down.count, self.queue, 0)
        self.down.keep(self.down.count - 1, until)
        self.queue.remove(0, 1)

    def lift(self, place: int) -> None:
        """Lift the keystroke at a place in `down`, and record when its keys came up."""
        self.next_key = self.clock
        if not self.down.is_wait(place):
            for key in range(2 * SIDE):
                if _has_main_key(self.down, place, key):
                    self.lifted[key] = self.clock
            self.last_lifted, self.seen_up = self.clock, False
            self.next_key += SAME_KEY_GAP
        self.down.remove(place, 1)

    def lift_all(self) -> None:
        """Lift every key that is down."""
        while self.down.count:
            self.lift(0)

    def next_was_lifted(self) -> int:
        """When the key of the first keystroke in the queue last came up."""
        latest = -SAME_KEY_GAP
        for key in range(2 * SIDE):
            if _has_main_key(self.queue, 0, key):
                latest = max(latest, self.lifted[key])
        return latest

    def end_last_timed(self) -> None:
        """A finger need not wait for the end of a wait or hold that nothing follows."""
        for place in range(self.down.count - 1, -1, -1):
            if self.down.frames(place) and not self.queue.count:
                self.lift(place)

    def lift_finger(self, finger: int) -> None:
        """Forget a finger. Its keystrokes remain, as taps."""
        place = self.fingers.find(finger)
        if place >= 0:
            self.fingers.remove(place, 1)
            self.down.forget_finger(finger)
            self.queue.forget_finger(finger)

    def clear(self) -> None:
        """Drop the queue and the fingers, and lift every key."""
        self.queue.clear()
        self.fingers.clear()
        self.lift_all()
        self.seen_up = False

    def let_go(self) -> None:
        """Lift every key, and put those that have not been read back in the queue."""
        down, fingers = self.down, self.fingers
        for place in range(down.count - 1, -1, -1):
            if down.until(place) == UNREAD and self.queue.room:
                self.queue.copy_in(0, down, place)
            if not down.is_wait(place):
                self.lift(place)
        for place in range(fingers.count - 1, -1, -1):
            if self.queue.find(fingers.finger(place)) < 0:
                fingers.remove(place, 1)
        self.seen_up = False


def _has_main_key(keystrokes: Keystrokes, place: int, key: int) -> bool:
    """Shifts count only in a keystroke that has nothing else."""
    keys = keystrokes.left(place) if key < SIDE else keystrokes.right(place)
    if not keystrokes.only_shifts(place):
        keys &= ~(LEFT_SHIFT if key < SIDE else RIGHT_SHIFT)
    return bool(keys >> key % SIDE & 1)
