"""Losing no key: the program's own reading paces the queue. In the compiled subset.

A key goes down once the program has read the keyboard with the last key up. It stays down until
one read and four more frames have passed, or for as long as the finger does. So a program that is
polling gets a live press at once, and one that is busy gets it when it is ready.
"""

from runhere.machine.input.keys import Keys
from runhere.machine.input.strokes import UNREAD, is_break

HOLD = 4  # frames after the first read
RESUME_GAP = 10  # before a key that is still held comes back, after giving way to another
BREAK_PATIENCE = 50  # frames that a typed BREAK waits behind keys that nothing reads

# How the program looked at the keyboard in a frame
NO_READ = 0
BREAK_ONLY = 1
LAST_KEY = 2  # through the interrupt: INPUT, PAUSE, PEEK 23560
SCAN = 3  # INKEY$, which sees one key at a time
PORTS = 4  # IN and machine code, which see chords


class Pacing:
    def __init__(self, keys: Keys) -> None:
        self.keys = keys
        self.style = NO_READ  # of the latest read
        self.unread = 0  # frames for which the backlog has waited

    def press(self, finger: int, left: int, right: int) -> None:
        keys, breaks = self.keys, is_break(left, right)
        keys.end_last_timed()
        if breaks and self.style == PORTS:  # where these may be "left" and "fire"
            keys.queue.clear()
            for place in range(keys.down.count - 1, -1, -1):
                if not keys.down.held(place):
                    keys.lift(place)
        elif breaks:
            keys.clear()
        if breaks or not keys.bypassed:
            keys.enqueue(left, right, 0, finger)

    def begin_frame(self) -> None:
        keys, queue = self.keys, self.keys.queue
        for place in range(keys.down.count - 1, -1, -1):
            if self._finished(place):
                keys.lift(place)
        self._resume()
        while queue.count and keys.down.room and self._next_may_go_down():
            keys.put_down_next(keys.clock + queue.frames(0) if queue.is_wait(0) else UNREAD)

    def note(self, read: int) -> None:
        """The frame that has just ended read the keyboard in this way."""
        keys, down = self.keys, self.keys.down
        if read > BREAK_ONLY:
            self.style, self.unread, keys.seen_up, keys.bypassed = read, 0, True, False
        for place in range(down.count - 1, -1, -1):
            seen = read > (NO_READ if down.breaks(place) else BREAK_ONLY)
            if seen and down.until(place) == UNREAD:
                frames = down.frames(place)
                down.keep(place, keys.clock + (frames - 1 if frames else HOLD))
            if down.is_wait(place) and self._finished(place):
                keys.lift(place)

    def grow_impatient(self) -> None:
        keys = self.keys
        if not ((keys.queue.count and not keys.timing) or keys.unseen):
            self.unread = 0
            return
        self.unread += 1
        if self.unread % BREAK_PATIENCE == 0 and self._break_is_queued():
            unwanted = 0
            while not (keys.queue.is_wait(unwanted) or keys.queue.breaks(unwanted)):
                unwanted += 1
            keys.queue.remove(0, unwanted)
            keys.lift_all()
            self.unread = 0
        elif self.unread > keys.patience:
            keys.queue.clear()
            keys.lift_all()
            keys.bypassed, self.unread = True, 0

    def _break_is_queued(self) -> bool:
        for place in range(self.keys.queue.count):
            if self.keys.queue.breaks(place):
                return True
        return False

    def _finished(self, place: int) -> bool:
        down, queue, chords = self.keys.down, self.keys.queue, self.style == PORTS
        if down.until(place) == UNREAD:
            return False
        due = self.keys.clock >= down.until(place)
        if down.held(place):
            # The ROM ignores two keys at once, so for it an overlap becomes a sequence.
            return due and queue.count > 0 and not (chords or down.leads_to(place, queue, 0))
        live_press_waits = queue.count == 1 and queue.held(0)
        return due or (chords and live_press_waits)

    def _resume(self) -> None:
        """In a game, "left" that is held through a tap on "fire" goes on afterwards."""
        keys, fingers = self.keys, self.keys.fingers
        if keys.queue.count or self.style < SCAN or keys.clock - keys.last_lifted < RESUME_GAP:
            return
        for place in range(keys.down.count):
            if not keys.down.lone_shift(place):
                return
        for place in range(0 if self.style == PORTS else max(fingers.count - 1, 0), fingers.count):
            if keys.down.find(fingers.finger(place)) < 0:
                keys.queue.copy_in(keys.queue.count, fingers, place)

    def _next_may_go_down(self) -> bool:
        keys, down, queue = self.keys, self.keys.down, self.keys.queue
        for place in range(down.count):
            if not (down.leads_to(place, queue, 0) or (self.style == PORTS and down.held(place))):
                return False
        if queue.breaks(0) or queue.is_wait(0):
            return True
        in_a_game = self.style >= SCAN and queue.held(0)
        return keys.seen_up and (in_a_game or keys.next_has_rested())
