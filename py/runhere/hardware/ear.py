"""The EAR socket: one frame's worth of a tape's signal, as the times at which it flips."""

from array import array

MOST_EDGES = 8192  # in a frame: one every 8.5 T-states, closer than the Z80 can read a port


class Ear:
    """The signal on the EAR socket during one frame."""

    def __init__(self) -> None:
        self.playing = False
        self.level = 0  # at the start of the frame
        self.edges = array("i", [0]) * MOST_EDGES
        self.count = 0
        self.passed = 0

    def level_at(self, t: int) -> int:
        """Return the level at T-state `t`, which must not be earlier than the last one asked
        for."""
        while self.passed < self.count and self.edges[self.passed] <= t:
            self.passed += 1
        return self.level ^ self.passed & 1
