"""Where a program reads the keyboard, and which of those places make a loop. In the subset.

A *site* is any number that tells one such place from another. When a site is reached again with no
key seen since, it and the sites between are a loop: a key may have led anywhere.
"""

from array import array

MOST_SITES = 64
NO_LOOP = 0


class Loops:
    def __init__(self) -> None:
        self.count = 0
        self.sites = array("i", [0]) * MOST_SITES
        self.turns = array("i", [0]) * MOST_SITES  # the number of each one's last read
        self.times = array("i", [0]) * MOST_SITES  # and its frame
        self.loops = array("i", [0]) * MOST_SITES  # the turn at which its loop was last closed
        self.lengths = array("i", [0]) * MOST_SITES  # of that pass, in frames
        self.turn = self.key_turn = 0  # of the latest read, and the latest before a key was seen
        self.here = 0  # the place of the latest site
        self.last_here = 0  # the turn at which that had read before

    @property
    def loop(self) -> int:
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
        self.count, self.key_turn, self.lengths[self.here] = 0, self.turn, 0

    def see_key(self) -> None:
        self.key_turn = self.turn

    def arrive(self, site: int, clock: int, hurried: bool) -> None:
        """A pass may be `hurried` by a key that is waiting to be seen, and ends each PAUSE."""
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
        """Each site of this loop has read since then, or has had its time."""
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
