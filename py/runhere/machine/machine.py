"""The core with its keyboard and tape deck, run a frame or a BASIC statement at a time."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Callable
from copy import copy
from functools import cache
from typing import NamedTuple

from runhere.basic.reports import Report, report
from runhere.core.computer import FRAME_DONE, STOP
from runhere.core.timing import FRAMES_PER_SECOND, T_PER_FRAME
from runhere.core.ula import ROM_END
from runhere.formats.tape import Data
from runhere.machine import rom, traps
from runhere.machine.activity import Activity
from runhere.machine.deck import Deck
from runhere.machine.engine import new_engine
from runhere.machine.keyboard import Keyboard
from runhere.machine.marks import MARKED, Mark
from runhere.machine.memory import Memory, word

WAIT_LIMIT = round(60 * FRAMES_PER_SECOND)
TAPE_LIMIT = 30 * WAIT_LIMIT  # frames of playing tape that a wait does not count
SOUND_KEPT = 10 * WAIT_LIMIT
MOST_SAVED_BLOCKS = 256
LOADER_READS = 100  # of the port in one frame: fewer, and it cannot be a loader
PILOT_TONE = array("i", range(0, T_PER_FRAME, 2168))


class State(NamedTuple):
    """All of a machine, for as long as this process lasts."""

    core: bytes
    keyboard: Keyboard
    deck: Deck
    activity: Activity
    frames: int
    report: Report | None
    saved: tuple[Data, ...]


@cache
def _silence(samples: int) -> bytes:
    return bytes(2 * samples)


class Machine:
    def __init__(self, engine: str = "compiled") -> None:
        self.engine_name, self.engine = engine, new_engine(engine)
        self.computer = self.engine.computer
        self.cpu, self.ula = self.computer.cpu, self.computer.ula
        self.ula.memory[:ROM_END] = rom.image()
        for address, mark in MARKED.items():
            self.computer.marks[address] = int(mark)
        self.memory = Memory(self.ula)
        self.keyboard, self.deck, self.activity = Keyboard(), Deck(), Activity()
        self.frames = 0
        self.report: Report | None = None
        self.saved: tuple[Data, ...] = ()  # what SAVE has written
        self.starved = False  # in this frame, LOAD wanted more than the tape holds
        self.sound: deque[bytes] = deque(maxlen=SOUND_KEPT)  # each frame's samples

    def save(self) -> State:
        parts = self.keyboard.copy(), self.deck.copy(), copy(self.activity)
        return State(self.engine.save(), *parts, self.frames, self.report, self.saved)

    def restore(self, state: State) -> None:
        self.engine.restore(state.core)
        self.ula.beam.changed = True
        self.keyboard, self.deck = state.keyboard.copy(), state.deck.copy()
        self.activity, self.starved = copy(state.activity), False
        self.frames, self.report, self.saved = state.frames, state.report, state.saved

    @property
    def waiting(self) -> bool:
        """Nothing more will happen until a key is pressed."""
        if self.deck.playing or not self.keyboard.idle:
            return False
        return self.activity.waiting or self.starved

    @property
    def clock(self) -> int:
        return self.frames * T_PER_FRAME + self.ula.t

    @property
    def statement(self) -> tuple[int, int]:
        """The line and statement that BASIC last began. A direct command is line 0."""
        line = word(self.memory, rom.PPC)
        return 0 if line & rom.DIRECT_COMMAND else line, self.memory[rom.SUBPPC]

    def run_frame(self, trace: Callable[[], bool] | None = None) -> bool:
        """Run to the end of the frame and give True, unless `trace` stops it sooner.

        `trace` is called as each BASIC statement is about to run, and says whether to stop there.
        """
        computer = self.computer
        if not computer.in_frame:
            self._begin_frame()
        if trace:
            computer.marks[rom.STATEMENT] |= STOP
        while (mark := computer.run()) != FRAME_DONE:
            if mark != Mark.STATEMENT:
                self._trap(mark)
            elif trace and self.memory[rom.FLAGS] & rom.RUNNING and trace():
                break
        if trace:
            computer.marks[rom.STATEMENT] &= ~STOP
        if mark == FRAME_DONE:
            self._end_frame()
        return mark == FRAME_DONE

    def run(self, frames: int) -> None:
        for _ in range(frames):
            self.run_frame()

    def run_until(self, done: Callable[[], bool]) -> bool:
        """Give up after a minute, not counting time that the tape or the keyboard moves on in."""
        left, tape_left, backlog = WAIT_LIMIT, TAPE_LIMIT, len(self.keyboard.queue)
        while left and tape_left and not done():
            self.run_frame()
            if self.deck.playing:
                tape_left -= 1
            elif backlog != len(self.keyboard.queue) and not self.keyboard.deaf:
                left, backlog = WAIT_LIMIT, len(self.keyboard.queue)
            else:
                left -= 1
        return done()

    def settle(self) -> bool:
        """Run until the program waits, and say whether it did."""
        return self.run_until(lambda: self.waiting)

    def _begin_frame(self) -> None:
        if self.keyboard.unseen and self.activity.rom_scans:
            # A key that we hold for a busy program must neither repeat nor be old news to the ROM.
            self.memory[rom.KSTATE] = self.memory[rom.KSTATE + 4] = 0xFF
        self.ula.keys[:] = self.keyboard.begin_frame().to_bytes(8, "little")
        if self.deck.playing or self.ula.ear.playing:
            self.deck.feed(self.ula.ear)
        self.starved = False

    def _end_frame(self) -> None:
        self.frames += 1
        self.keyboard.end_frame(
            self.activity.observe(self.computer, self.keyboard.idle and not self.ula.ear.playing)
        )
        beeper = self.ula.beeper
        self.sound.append(
            _silence(beeper.count) if beeper.silent else bytes(beeper.samples[: beeper.count])
        )
        deck = self.deck
        if not (deck.ended or deck.playing) and self.frames % 8 == 0 and self._loader_listens():
            deck.play()

    def _loader_listens(self) -> bool:
        """A loader and a keyboard loop read the same port. Only a loader cares for a pilot tone,
        so try the next frame with one and without, and see if it makes a difference."""
        if self.ula.input_reads < LOADER_READS:
            return False
        before, ear, outcomes = self.engine.save(), self.ula.ear, set()
        for tone in (False, True):
            ear.edges[: len(PILOT_TONE)] = PILOT_TONE
            ear.playing, ear.count, ear.passed = tone, len(PILOT_TONE), 0
            while self.computer.run() != FRAME_DONE:
                pass
            outcomes.add((self.cpu.pc, self.cpu.r, self.ula.t, self.ula.input_reads))
            self.engine.restore(before)
        return len(outcomes) > 1

    def _trap(self, mark: int) -> None:
        if mark == Mark.START:
            self.report = None
        elif mark == Mark.REPORT:
            self.report = report(self.memory[rom.ERR_NR], *self.statement)
        elif mark == Mark.SAVE and len(self.saved) < MOST_SAVED_BLOCKS:
            self.saved += (traps.save_block(self.cpu, self.memory),)
        elif mark == Mark.LOAD and not self.deck.playing:
            if block := self.deck.take_standard():
                traps.load_block(self.cpu, self.memory, block)
            else:
                self.deck.play()
                self.starved = self.deck.ended
