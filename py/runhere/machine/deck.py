"""The tape deck. It plays only while a loader listens, so each part of a tape waits its turn."""

from __future__ import annotations

from array import array
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import islice

from runhere.formats.signal import MILLISECOND, runs
from runhere.formats.tape import DATA_TIMING, Block, Data, StopBlock
from runhere.hardware.computer import FRAME_DONE
from runhere.hardware.ear import MOST_EDGES, Ear
from runhere.hardware.rom48.system import LOADER_READS
from runhere.machine.engine.engines import PythonEngine, Root

LONG_PAUSE = 100  # After a pause of this many milliseconds, the tape waits for a loader.
LONG_PILOT = 1000  # It also waits before a pilot tone of this many pulses.

_NO_KEYS, _INNER_KEYS = bytes(8), bytes([0b11110] * 8)  # all but the column that has BREAK


def loader_listens(engine: PythonEngine[Root]) -> bool:
    """Whether the running program is a tape loader that is waiting for a signal.

    A loader and a keyboard loop read the same port. Only a loader reacts to a pilot tone and not to
    keys, so this tries the next frame each way and compares the outcomes.
    """
    computer = engine.computer
    cpu, ula, ear = computer.cpu, computer.ula, computer.ula.ear
    if ula.input_reads < LOADER_READS:
        return False
    before = engine.save()
    pilot = array("i", range(0, computer.model.t_per_frame, DATA_TIMING.pilot))

    def outcome(tone: bool, keys: bytes) -> tuple[int, ...]:
        ear.edges[: len(pilot)], ula.keys[:] = pilot, keys
        ear.playing, ear.count, ear.passed = tone, len(pilot), 0
        while computer.run() != FRAME_DONE:
            pass
        reached = cpu.pc, cpu.r, ula.t, ula.input_reads
        engine.restore(before)
        return reached

    quiet = outcome(False, _NO_KEYS)
    return outcome(True, _NO_KEYS) != quiet and outcome(False, _INNER_KEYS) == quiet


class Deck:
    """A tape and the position in it, which it plays into the EAR socket a frame at a time."""

    def __init__(self, blocks: tuple[Block, ...] = ()) -> None:
        self.blocks = blocks
        self.position = 0  # the block that is playing, or next
        self.playing = False
        self.played_this_frame = False  # It may have stopped since.
        self.lead_in = 0  # T-states of the last block's pause that are still to play
        self.level = self.level_before = 0  # The signal's level now, and as the block began.
        # Runs of one level played from this block, and from the whole tape.
        self.runs_played = self.runs_in_all = 0
        self.run_ends = 0  # When the current run ends, in T-states from the start of the frame.
        self._runs: Iterator[tuple[int, int]] | None = None

    def copy(self) -> Deck:
        """Return a deck with the same tape and position, which then moves on its own."""
        twin = copy(self)
        twin._runs = None  # an iterator cannot be shared, but `runs_played` makes it again
        return twin

    @property
    def place(self) -> dict[str, int]:
        """The deck's state without its tape, in a form that JSON can hold."""
        return {name: value for name, value in vars(self).items() if isinstance(value, int)}

    def with_position(self, place: dict[str, int]) -> Deck:
        """Return a copy of this deck in a state that `place` gave."""
        twin = self.copy()
        vars(twin).update(place)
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
        self.position, self.lead_in = self.position + 1, 0
        return block

    def play(self) -> None:
        """Start the tape, unless it has ended."""
        self.playing, self.run_ends, self.lead_in = not self.ended, self.lead_in, 0

    def feed(self, ear: Ear, t_per_frame: int) -> None:
        """Put the coming frame's signal on the EAR socket."""
        ear.playing, ear.level, ear.passed = self.playing, self.level, 0
        self.played_this_frame, edges = self.playing, array("i")
        while self.playing and self.run_ends < t_per_frame:
            length, level = self._next_run()
            if level != self.level and len(edges) < MOST_EDGES:
                edges.append(self.run_ends)
            self.level = level
            self.run_ends += length
        self.run_ends -= t_per_frame
        ear.edges[: len(edges)] = edges
        ear.count = len(edges)

    def _next_run(self) -> tuple[int, int]:
        block = self.blocks[self.position]
        if self._runs is None:
            if not self.runs_played:
                self.level_before = self.level
            shortened = replace(block, pause=min(block.pause, LONG_PAUSE))
            self._runs = islice(runs(shortened, self.level_before), self.runs_played, None)
        if run := next(self._runs, None):
            self.runs_played += 1
            self.runs_in_all += 1
            return run
        self.position, self.runs_played, self._runs = self.position + 1, 0, None
        self.lead_in = max(block.pause - LONG_PAUSE, 0) * MILLISECOND
        self.playing = not (self.ended or _can_wait(block, self.blocks[self.position]))
        # With no pause to end it, the last pulse still needs the edge that a loader times it by.
        return 0, self.level if self.playing or block.pause else self.level ^ 1


def _can_wait(last: Block, coming: Block) -> bool:
    if isinstance(coming, Data) and coming.played_timing.pilot_count >= LONG_PILOT:
        return True
    return isinstance(last, StopBlock) or last.pause >= LONG_PAUSE
