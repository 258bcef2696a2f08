"""Losing no key: the program's own reading paces the queue. In the compiled subset.

A key goes down once the program has read the keyboard with the last key up. It stays down until
one read and four more frames have passed, or for as long as the finger does. So a program that is
polling gets a live press at once, and one that is busy gets it when it is ready. In a slow
loop that reads in several places, the key stays down until each has seen it.
"""

from runhere.hardware.keyboard.half_rows import HalfRows
from runhere.hardware.keyboard.held_keys import NO_SITE, HeldKeys
from runhere.hardware.keyboard.key_state import LIVE_PATIENCE, SAME_KEY_GAP, KeyState
from runhere.hardware.keyboard.keystrokes import UNREAD, is_break
from runhere.hardware.keyboard.read_loops import MOST_SITES, ReadLoops

HOLD = 4  # Frames that a key stays down after its first read.
RESUME_GAP = 10  # Frames before a held key comes back, after giving way to another.
BREAK_PATIENCE = 50  # frames that a typed BREAK waits behind keys that nothing reads

# How the program looked at the keyboard in a frame
NO_READ = 0
BREAK_ONLY = 1
LAST_KEY = 2  # through the interrupt: INPUT, PAUSE, PEEK 23560
SCAN = 3  # INKEY$, which sees one key at a time
PORTS = 4  # IN and machine code, which see chords


class Pacing:
    """The rule for moving keys when the queue is on: each waits for the program to read the
    last."""

    def __init__(self, keys: KeyState) -> None:
        self.keys = keys
        self.style = NO_READ  # How the program last read the keyboard.
        self.unread = 0  # frames for which the backlog has waited
        self.half_rows = HalfRows()
        self.loops = ReadLoops()
        self.held_keys = HeldKeys(self.loops)
        self.beeping = False  # BEEP ran all through this frame, with the interrupt off.
        self.slowed = False  # This frame had a PAUSE that only slows a loop.
        self.withholding = False  # The keys are hidden from the read that is going on.
        # Since the newest key went down:
        self.scanned = False  # the interrupt has looked at the keys
        self.shown = False  # a site has seen it
        self.withheld = 0  # it has been hidden from this many sites
        self.ended_pause = False

    def press(self, finger: int, left: int, right: int) -> None:
        """Queue a finger's keys. BREAK skips the queue."""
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
        """Lift the keys that are finished with, and put down those that the program is ready
        for."""
        keys, queue = self.keys, self.keys.queue
        self.withholding = False
        self._lift_finished()
        self._resume()
        while queue.count and keys.down.room and self._next_may_go_down():
            keys.put_down_next(keys.clock + queue.frames(0) if queue.is_wait(0) else UNREAD)
            self.scanned = self.shown = self.ended_pause = False
            self.withheld = 0
            self.held_keys.end()

    def before_read(self, site: int) -> None:
        """BASIC is about to use INKEY$ or IN, so what it will find can still be changed."""
        keys = self.keys
        self.loops.arrive(site, keys.clock, keys.unseen)
        self.withholding = self._too_soon()
        if self.withholding:
            self.withheld += 1
            return
        self.held_keys.serve(site, self._overdue())
        self._lift_finished()
        if keys.down.count and not keys.down.is_wait(0):
            self.loops.see_key()
            if not self.shown:
                self.held_keys.begin_pass()
            self.shown = True

    def end_pause(self, site: int) -> None:
        """The key that is down has ended a PAUSE, and this site may be about to ask what it was."""
        self.loops.see_key()
        self.ended_pause = True
        if site != NO_SITE:
            self.held_keys.wait_for(site, LIVE_PATIENCE)

    def note(self, read: int) -> None:
        """Record how the frame that has just ended read the keyboard, and which keys it saw."""
        keys, down = self.keys, self.keys.down
        if read == LAST_KEY and keys.unseen and not self.scanned:
            read = NO_READ  # the key could not have reached the program that way
        if read > BREAK_ONLY:
            self.style, self.unread, keys.seen_up, keys.bypassed = read, 0, True, False
        self.held_keys.end_frame(self.beeping, self.slowed)
        for place in range(down.count - 1, -1, -1):
            until, frames = down.until(place), down.frames(place)
            if until == UNREAD:
                if self._sees(read, place):
                    down.keep(place, keys.clock + (frames - 1 if frames else HOLD))
                    self.loops.see_key()
            elif down.is_wait(place) and self._may_lift(place):
                keys.lift(place)
            elif self.beeping and self.ended_pause and not (self.shown or frames):
                down.keep(place, until + 1)

    def drop_unread_keys(self) -> None:
        """Drop a backlog that nothing reads, or the part of it that is ahead of a BREAK."""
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

    def _sees(self, read: int, place: int) -> bool:
        down = self.keys.down
        if self.withholding or self.half_rows.passed_over(down.half_rows(place)):
            return False
        return read > (NO_READ if down.breaks(place) else BREAK_ONLY)

    def _too_soon(self) -> bool:
        """A typed key waits out a loop's first pass, which shows how long it must stay down."""
        down = self.keys.down
        if down.count != 1 or down.until(0) != UNREAD or self.shown or self.style < SCAN:
            return False
        ordinary = not (down.held(0) or down.frames(0) or down.breaks(0))
        return ordinary and self.loops.on_first_pass and self.withheld < MOST_SITES

    def _overdue(self) -> bool:
        for place in range(self.keys.down.count):
            if self._may_lift(place):
                return True
        return False

    def _lift_finished(self) -> None:
        down = self.keys.down
        for place in range(down.count - 1, -1, -1):
            if self._may_lift(place) and (down.frames(place) or not self.held_keys.active):
                self.keys.lift(place)

    def _may_lift(self, place: int) -> bool:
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
            return not queue.poke(0)
        lifted = keys.next_was_lifted()
        again = self.style >= SCAN and lifted == keys.last_lifted
        if again and not self.loops.passed_since(lifted, keys.clock):
            return False  # to the sites that have not seen it up, it would be one long press
        in_a_game = self.style >= SCAN and queue.held(0)
        return keys.seen_up and (in_a_game or keys.clock - lifted >= SAME_KEY_GAP)
