"""A key that has been read stays down for the sites that are still owed it. In the subset.

Those are the rest of the loop that first saw it, or the one that follows the PAUSE that it ended.
"""

from runhere.hardware.keyboard.read_loops import NO_LOOP, Loops

NO_SITE = -1
GRACE = 4  # frames, for the second read in `IF INKEY$<>"" THEN LET k$=INKEY$`


class Lingering:
    def __init__(self, loops: Loops) -> None:
        self.loops = loops
        self.loop, self.first_turn = NO_LOOP, 0  # where and when the key was first seen
        self.awaited = NO_SITE
        self.owed = 0  # sites
        self.frames_left = 0  # for them to come
        self.grace = 0  # frames in which a site from outside the loop may see it too

    @property
    def active(self) -> bool:
        return (self.owed > 0 and self.frames_left > 0) or self.grace > 0

    def begin_pass(self) -> None:
        loops = self.loops
        self.loop, self.first_turn, self.awaited = loops.loop, loops.turn, NO_SITE
        self.owed, self.frames_left = loops.others(), loops.longest_pass

    def wait_for(self, site: int, frames: int) -> None:
        self.loop, self.first_turn, self.awaited = NO_LOOP, self.loops.turn + 1, site
        self.owed, self.frames_left = 1, frames

    def end(self) -> None:
        self.owed = self.grace = 0

    def end_frame(self, beeping: bool, slowed: bool) -> None:
        """A key may bring a BEEP of its own, and may have cut PAUSE short as the pass was timed."""
        if self.frames_left and not (beeping or slowed):
            self.frames_left -= 1
        if self.grace and not beeping:
            self.grace -= 1

    def serve(self, site: int, overdue: bool) -> None:
        """A site is about to read. If the key is down only for the sake of others, it ends here."""
        loops = self.loops
        new_to_it = loops.last_here < self.first_turn
        if self.owed and new_to_it and (site == self.awaited or loops.loop == self.loop != NO_LOOP):
            self.owed, self.grace = self.owed - 1, GRACE
        elif overdue and not (new_to_it and self.grace):
            self.end()
