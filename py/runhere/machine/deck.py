"""The tape deck. It plays only while a loader listens, so a tape of several parts waits its turn."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from copy import copy
from itertools import islice

from runhere.core.ear import MOST_EDGES, Ear
from runhere.core.timing import T_PER_FRAME
from runhere.formats.tape import Block, Data, Stop

LONG_PAUSE = 100  # milliseconds: after one, the tape waits until it is wanted


class Deck:
    def __init__(self, blocks: tuple[Block, ...] = ()) -> None:
        self.blocks = blocks
        self.position = 0  # the block that is playing, or next
        self.playing = False
        self.level = self.level_before = 0  # now, and as the block began
        self.runs_played = 0
        self.run_ends = 0  # in T-states from the start of the frame
        self._runs: Iterator[tuple[int, int]] | None = None

    def copy(self) -> Deck:
        twin = copy(self)
        twin._runs = None  # an iterator cannot be shared, but `runs_played` makes it again
        return twin

    @property
    def ended(self) -> bool:
        return self.position >= len(self.blocks)

    def take_standard(self) -> Data | None:
        """Wind past silence, and hand over the next block whole if the ROM could have saved it."""
        while not self.ended and not self.blocks[self.position].pulse_count:
            self.position += 1
        block = None if self.ended else self.blocks[self.position]
        if not (isinstance(block, Data) and block.standard):
            return None
        self.position += 1
        return block

    def play(self) -> None:
        self.playing, self.run_ends = not self.ended, 0

    def feed(self, ear: Ear) -> None:
        """Put the coming frame's signal on the EAR socket."""
        ear.playing, ear.level, ear.passed = self.playing, self.level, 0
        edges = array("i")
        while self.playing and self.run_ends < T_PER_FRAME:
            length, level = self._next_run()
            if level != self.level and len(edges) < MOST_EDGES:
                edges.append(self.run_ends)
            self.level = level
            self.run_ends += length
        self.run_ends -= T_PER_FRAME
        ear.edges[: len(edges)] = edges
        ear.count = len(edges)

    def _next_run(self) -> tuple[int, int]:
        block = self.blocks[self.position]
        if self._runs is None:
            from runhere.formats.signal import runs

            if not self.runs_played:
                self.level_before = self.level
            self._runs = islice(runs(block, self.level_before), self.runs_played, None)
        if run := next(self._runs, None):
            self.runs_played += 1
            return run
        self.position, self.runs_played, self._runs = self.position + 1, 0, None
        self.playing = not (self.ended or isinstance(block, Stop) or block.pause >= LONG_PAUSE)
        # With no pause to end it, the last pulse still needs the edge that a loader times it by.
        return 0, self.level if self.playing or block.pause else self.level ^ 1
