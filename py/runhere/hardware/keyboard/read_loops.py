"""Where a program reads the keyboard, and which of those places make a loop. In the subset.

A *site* is any number that tells one such place from another. When a site is reached again with no
key seen since, it and the sites between are a loop: a key may have led anywhere.
"""

from array import array

MOST_SITES = 64
NO_LOOP = 0


class ReadLoops:
    """The sites that have read the keyboard, grouped into loops. A *turn* numbers each read."""

    def __init__(self) -> None:
        self.count = 0
        self.sites = array("i", [0]) * MOST_SITES
        self.turns = array("i", [0]) * MOST_SITES  # the number of each one's last read
        self.times = array("i", [0]) * MOST_SITES  # the frame of each one's last read
        self.loops = array("i", [0]) * MOST_SITES  # the turn at which its loop was last closed
        self.lengths = array("i", [0]) * MOST_SITES  # the length of that pass, in frames
        # The turn of the latest read, and of the last before a key was seen.
        self.turn = self.key_turn = 0
        self.here = 0  # the place of the latest site
        self.last_here = 0  # the turn of that site's previous read

    @property
    def loop(self) -> int:
        """The loop that the latest site is in, or NO_LOOP."""
        return self.loops[self.here]

    @property
    def longest_pass(self) -> int:
        """The most frames that are allowed for a pass of this loop."""
        return 2 * self.lengths[self.here]

    @property
    def on_first_pass(self) -> bool:
        """Another site has just found no key, and it is too soon to tell if they share a loop."""
        return self.loop == NO_LOOP and self.turn - 1 > self.key_turn

    def forget(self) -> None:
        """Forget every site, as a new program starts."""
        self.count, self.key_turn, self.lengths[self.here] = 0, self.turn, 0

    def see_key(self) -> None:
        """Note that the program has seen a key, so the reads before now close no loop."""
        self.key_turn = self.turn

    def arrive(self, site: int, clock: int, hurried: bool) -> None:
        """Record a read at a site, and close a loop if the site has come round again.

        A pass is `hurried` if an unread key is ending each PAUSE, so it cannot shorten the loop's
        time.
        """
        here = self.here = self._place_of(site)
        self.turn, self.last_here = self.turn + 1, self.turns[here]
        if self.last_here > self.key_turn:
            length = max(clock - self.times[here], self.lengths[here] if hurried else 0)
            for place in range(self.count):
                if self.turns[place] >= self.last_here:
                    self.loops[place], self.lengths[place] = self.turn, length
        self.turns[here], self.times[here] = self.turn, clock

    def others(self) -> int:
        """How many more sites this loop has."""
        found = 0
        for place in range(self.count):
            found += place != self.here and self.loops[place] == self.loop != NO_LOOP
        return found

    def passed_since(self, frame: int, clock: int) -> bool:
        """Whether each site of this loop has read since `frame`, or has had time to."""
        for place in range(self.count):
            if self.loops[place] == self.loop and self.times[place] < frame:
                return clock >= frame + self.longest_pass
        return True

    def _place_of(self, site: int) -> int:
        """When there is no room for a new one, it replaces the site that read longest ago."""
        oldest = 0
        for place in range(self.count):
            if self.sites[place] == site:
                return place
            if self.turns[place] < self.turns[oldest]:
                oldest = place
        new = self.count if self.count < MOST_SITES else oldest
        self.count = max(self.count, new + 1)
        self.sites[new], self.turns[new], self.loops[new], self.lengths[new] = site, 0, NO_LOOP, 0
        return new
