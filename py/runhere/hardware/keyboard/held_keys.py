"""Keeping a key down, after its first read, for other read sites. In the compiled subset.

Those are the rest of the loop that first saw the key, or the INKEY$ after a PAUSE that it ended.
`read_loops.py` says what a site is.
"""

from runhere.hardware.keyboard.read_loops import NO_LOOP, ReadLoops

NO_SITE = -1
GRACE = 4  # frames, for the second read in `IF INKEY$<>"" THEN LET k$=INKEY$`


class HeldKeys:
    """Counts the read sites that have yet to see the key that is down."""

    def __init__(self, loops: ReadLoops) -> None:
        self.loops = loops
        self.loop, self.first_turn = NO_LOOP, 0  # where and when the key was first seen
        self.awaited_site = NO_SITE
        self.sites_left = 0  # How many sites have yet to see it.
        self.frames_left = 0  # How long they have left to do so.
        self.grace = 0  # frames in which a site from outside the loop may see it too

    @property
    def active(self) -> bool:
        """Whether the key must still stay down."""
        return (self.sites_left > 0 and self.frames_left > 0) or self.grace > 0

    def begin_pass(self) -> None:
        """Hold the key until every other site in the current loop has read it."""
        loops = self.loops
        self.loop, self.first_turn, self.awaited_site = loops.loop, loops.turn, NO_SITE
        self.sites_left, self.frames_left = loops.others(), loops.longest_pass

    def wait_for(self, site: int, frames: int) -> None:
        """Hold the key until one site has read it, for `frames` at most."""
        self.loop, self.first_turn, self.awaited_site = NO_LOOP, self.loops.turn + 1, site
        self.sites_left, self.frames_left = 1, frames

    def end(self) -> None:
        """Stop holding the key."""
        self.sites_left = self.grace = 0

    def end_frame(self, beeping: bool, slowed: bool) -> None:
        """Count a frame against the time limits. BEEP does not count, since the key may have caused
        it, and nor does PAUSE, which a key may have cut short when the loop was timed."""
        if self.frames_left and not (beeping or slowed):
            self.frames_left -= 1
        if self.grace and not beeping:
            self.grace -= 1

    def serve(self, site: int, overdue: bool) -> None:
        """Note that a site is about to read. An `overdue` key that is not held for it is let go."""
        loops = self.loops
        new_to_it = loops.last_here < self.first_turn
        if (
            self.sites_left
            and new_to_it
            and (site == self.awaited_site or loops.loop == self.loop != NO_LOOP)
        ):
            self.sites_left, self.grace = self.sites_left - 1, GRACE
        elif overdue and not (new_to_it and self.grace):
            self.end()
