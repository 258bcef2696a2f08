"""The core with its keyboard and tape deck, run a frame or a BASIC statement at a time."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from copy import copy
from functools import cache
from typing import NamedTuple

from runhere.basic.reports import Report, report
from runhere.core.beeper import TAIL
from runhere.core.computer import STOP
from runhere.core.timing import FRAMES_PER_SECOND, T_PER_FRAME
from runhere.core.ula import ROM_END
from runhere.formats.tape import Data
from runhere.machine.deck import Deck, loader_listens
from runhere.machine.engine.engines import new_engine
from runhere.machine.engine.memory import Memory, word, write
from runhere.machine.input.keyboard import BREAK_ONLY, Keyboard
from runhere.machine.rom48 import display, rom, traps
from runhere.machine.rom48.activity import Activity
from runhere.machine.rom48.marks import MARKED, Mark

WAIT_LIMIT = round(60 * FRAMES_PER_SECOND)
TAPE_LIMIT = 30 * WAIT_LIMIT  # frames of playing tape that a wait does not count
SOUND_KEPT = 10 * WAIT_LIMIT
MOST_SAVED_BLOCKS = 256
LISTEN_EVERY = 8  # frames, between looks for a loader while the tape waits
LOUD = 4000  # in a sample: more than the MIC bit can do, which BORDER and SAVE move

Spans = tuple[tuple[int, tuple[int, ...]], ...]  # each address, and the bytes from there on


class State(NamedTuple):
    """All of a machine, for as long as this process lasts."""

    core: bytes
    keyboard: Keyboard
    deck: Deck
    activity: Activity
    frames: int
    report: Report | None
    saved: tuple[Data, ...]
    starved: bool
    sounded: bool
    pokes: Spans


@cache
def _silence(samples: int) -> bytes:
    return bytes(2 * samples)


class Machine:
    def __init__(self, engine: str = "compiled") -> None:
        self.engine = new_engine(engine)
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
        self.lines_typed = 0  # into the program, at the ROM's editor. No state holds this.
        self.starved = False  # in this frame, LOAD wanted more than the tape holds
        self.sound: deque[bytes] = deque(maxlen=SOUND_KEPT)  # each frame's samples
        self.sounded = False  # the speaker has moved, for more than the click of a key
        self.hide_file_names = False  # that LOAD prints. No state holds this.
        self._pokes: Spans = ()  # for the next read of the keyboard
        # What the core was last told, so that most frames need tell it nothing.
        self._in_frame = self._tracing = False
        self._matrix: int | None = 0

    def save(self) -> State:
        parts = self.engine.save(), self.keyboard.copy(), self.deck.copy(), copy(self.activity)
        return State(
            *parts, self.frames, self.report, self.saved, self.starved, self.sounded, self._pokes
        )

    def restore(self, state: State) -> None:
        """`sound` is what has been heard, and so is left as it is."""
        self.engine.restore(state.core)
        self.ula.beam.changed = True
        self._in_frame, self._matrix = bool(self.computer.in_frame), None
        self.keyboard, self.deck = state.keyboard.copy(), state.deck.copy()
        self.activity, self.starved = copy(state.activity), state.starved
        self.frames, self.report, self.saved = state.frames, state.report, state.saved
        self.sounded, self._pokes = state.sounded, state.pokes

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
        if not self._in_frame:
            self._begin_frame()
        if self._tracing != (trace is not None):
            self._tracing = not self._tracing
            self.computer.marks[rom.STATEMENT] ^= STOP
        while mark := self.computer.run():
            if mark != Mark.STATEMENT:
                self._trap(mark)
            elif trace and self.memory[rom.FLAGS] & rom.RUNNING and trace():
                return False
        self._end_frame()
        return True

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
            elif backlog != len(self.keyboard.queue) and not self.keyboard.bypassed:
                left, backlog = WAIT_LIMIT, len(self.keyboard.queue)
            elif not self.keyboard.timing:
                left -= 1
        return done()

    def settle(self) -> bool:
        """Run until the program waits, and say whether it did."""
        return self.run_until(lambda: self.waiting)

    def hold(self, matrix: int) -> None:
        """Put these keys down, until the keyboard has its say at the start of the next frame."""
        self.ula.keys[:], self._matrix = matrix.to_bytes(8, "little"), matrix

    def poke(self, pokes: Spans, *, again_at_read: bool = False) -> None:
        """By the time that it reads the keyboard, a program has set up its own memory."""
        for address, values in pokes:
            write(self.memory, address, bytes(values))
        self._pokes = pokes if again_at_read else ()

    def _begin_frame(self) -> None:
        self._in_frame, self.starved = True, False
        keyboard, matrix = self.keyboard, 0
        if not keyboard.idle:
            if self.activity.keys_may_move(self.computer):
                keyboard.begin_frame()
            matrix = keyboard.matrix
        if matrix != self._matrix:
            self.hold(matrix)
        if matrix and keyboard.unseen and self.activity.rom_scans:
            # A key that we hold for a busy program must neither repeat nor be old news to the ROM.
            self.memory[rom.KSTATE] = self.memory[rom.KSTATE_4] = rom.NO_KEY
        if self.deck.playing or self.deck.heard:
            self.deck.feed(self.ula.ear)

    def _end_frame(self) -> None:
        self._in_frame = False
        self.frames += 1
        self._listen()
        keyboard, deck = self.keyboard, self.deck
        idle = keyboard.idle
        read = self.activity.observe(self.computer, idle and not deck.heard)
        if deck.heard:  # it is the tape that is being read, and keys must wait
            read, keyboard.unread = BREAK_ONLY, 0
        if read and not (deck.ended or deck.playing):
            due = self.frames % LISTEN_EVERY == 0 or deck.heard or not idle
            if due and loader_listens(self.engine):
                deck.play()
                self._release_keys()
        if self._pokes and read > BREAK_ONLY and not self.report:
            self.poke(self._pokes)
        keyboard.end_frame(read)

    def _listen(self) -> None:
        beeper = self.ula.beeper
        if beeper.silent:
            self.sound.append(_silence(beeper.count))
            return
        samples = beeper.samples[: beeper.count]
        self.sound.append(bytes(samples))
        if not (self.sounded or self.computer.hits[Mark.KEY_CLICK]):
            self.sounded = max(map(abs, samples[TAIL:])) > LOUD  # past the last frame's click

    def _trap(self, mark: int) -> None:
        if mark == Mark.PEEK:
            self.activity.peek(self.cpu.bc, self.ula)
        elif mark == Mark.START:
            self.report, self.activity.since_run = None, 0
        elif mark == Mark.ADDED:
            self.lines_typed += 1
        elif mark == Mark.NAMED and self.hide_file_names:
            display.wipe_file_name(self.memory)
        elif mark == Mark.REPORT:
            self.report = report(self.memory[rom.ERR_NR], *self.statement)
            self.keyboard.letting_go = True  # a key means something else to the editor
        elif mark == Mark.SAVE and len(self.saved) < MOST_SAVED_BLOCKS:
            self.saved += (traps.save_block(self.cpu, self.memory),)
            self.deck.blocks += self.saved[-1:]  # for VERIFY or LOAD to find
            self._release_keys()
        elif mark == Mark.LOAD and not self.deck.playing:
            if block := self.deck.take_standard():
                traps.load_block(self.cpu, self.memory, block)
            else:
                self.deck.play()
            self.starved = not (block or self.deck.playing)
            if not self.starved:
                self._release_keys()

    def _release_keys(self) -> None:
        """A real tape outlasts the press of "any key", which if it were SPACE would be BREAK."""
        self.hold(0)
        self.keyboard.letting_go = True
