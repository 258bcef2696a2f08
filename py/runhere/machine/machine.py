"""The compiled system with its tape deck, run by the frame, the statement or the instruction."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from runhere.formats.tape import Data
from runhere.hardware.computer import FRAME_DONE, STOP, TRACED
from runhere.hardware.keyboard.pacing import BREAK_ONLY
from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.marks import MARKED, Mark
from runhere.hardware.rom48.system import NO_REPORT, System
from runhere.hardware.timing import FRAMES_PER_SECOND, T_PER_FRAME
from runhere.hardware.tracer import ON_RUN
from runhere.hardware.ula import NOWHERE, ROM_END
from runhere.machine.deck import Deck, loader_listens
from runhere.machine.engine.engines import new_engine
from runhere.machine.engine.memory import Memory, write
from runhere.machine.resources import rom_image
from runhere.machine.rom48 import display, traps
from runhere.machine.rom48.reports import Report, err_nr_of, report

WAIT_LIMIT = round(60 * FRAMES_PER_SECOND)
TAPE_LIMIT = 30 * WAIT_LIMIT  # frames of playing tape that a wait does not count
SOUND_KEPT = 10 * WAIT_LIMIT
MOST_SAVED_BLOCKS = 256  # one more is kept, to show that the tape would not be whole
LISTEN_EVERY = 8  # frames, between looks for a loader while the tape waits

Spans = tuple[tuple[int, tuple[int, ...]], ...]  # each address, and the bytes from there on


class State(NamedTuple):
    """All of a machine, for as long as this process lasts."""

    core: bytes
    deck: Deck
    saved: tuple[Data, ...]
    starved: bool
    pokes: Spans


@cache
def _silence(samples: int) -> bytes:
    return bytes(2 * samples)


_report = lru_cache(1)(report)


class Machine:
    def __init__(self, engine: str = "compiled") -> None:
        self.engine = new_engine(engine, System())
        self.computer = self.engine.computer
        self.cpu, self.ula = self.computer.cpu, self.computer.ula
        self.ula.memory[:ROM_END] = rom_image()
        for address, mark in MARKED.items():
            self.computer.marks[address] = int(mark)
        self.memory = Memory(self.ula)
        self.keyboard, self.activity = self.computer.keyboard, self.computer.activity
        self.tracer, self.exit_tracer = self.computer.tracer, self.computer.exit_tracer
        self.deck = Deck()
        self.saved: tuple[Data, ...] = ()  # what SAVE has written
        self.starved = False  # in this frame, LOAD wanted more than the tape holds
        self.sound: deque[bytes] = deque(maxlen=SOUND_KEPT)  # each frame's samples
        self.hide_file_names = False  # that LOAD prints. No state holds this.
        self._pokes: Spans = ()  # for the next read of the keyboard
        self._keyboard_at = self.engine.address_of(self.keyboard)
        self._new_keyboard = self.save_keyboard()
        self._in_frame = False  # as the core has it, which would cost a look in every frame

    def save(self) -> State:
        return State(self.engine.save(), self.deck.copy(), self.saved, self.starved, self._pokes)

    def restore(self, state: State) -> None:
        """`sound` is what has been heard, and so is left as it is."""
        self.engine.restore(state.core)
        self.ula.beam.changed = True
        self.tracer.looked_at = self.tracer.written = NOWHERE
        self.tracer.alarm = False
        self._in_frame, self.deck = bool(self.computer.in_frame), state.deck.copy()
        self.saved, self.starved, self._pokes = state.saved, state.starved, state.pokes

    def save_keyboard(self) -> bytes:
        return self.engine.save(self._keyboard_at)

    def restore_keyboard(self, state: bytes) -> None:
        self.engine.restore(state, self._keyboard_at)

    def fit_keyboard(self, *, queue: bool) -> None:
        """A new one, with no key on its way."""
        self.restore_keyboard(self._new_keyboard)
        self.keyboard.queued = queue

    @property
    def frames(self) -> int:
        return self.computer.frames

    @frames.setter
    def frames(self, frames: int) -> None:
        self.computer.frames = frames

    @property
    def report(self) -> Report | None:
        computer = self.computer
        if (err_nr := computer.err_nr) == NO_REPORT:
            return None
        return _report(err_nr, computer.err_line, computer.err_statement)

    @report.setter
    def report(self, found: Report) -> None:
        computer = self.computer
        computer.err_nr = err_nr_of(found)
        computer.err_line, computer.err_statement = found.line, found.statement

    @property
    def lines_typed(self) -> int:
        return self.computer.lines_typed

    @property
    def printed(self) -> bool:
        """By the ROM, in the last frame."""
        return bool(self.computer.hits[Mark.PRINT])

    @property
    def sounded(self) -> bool:
        return bool(self.computer.sounded)

    @property
    def waiting(self) -> bool:
        """Nothing more will happen until a key is pressed."""
        at_rest = self.activity.waiting or self.starved
        return bool(at_rest) and not self.deck.playing and self.keyboard.idle

    @property
    def is_dead(self) -> bool:
        """The Z80 has halted with interrupts off, so nothing will ever happen again."""
        return bool(self.cpu.halted and not self.cpu.iff1)

    @property
    def clock(self) -> int:
        return self.frames * T_PER_FRAME + self.ula.t

    @property
    def statement(self) -> tuple[int, int]:
        """The line and statement that BASIC last began. A direct command is line 0."""
        return self.computer.line, self.memory[rom.SUBPPC]

    @property
    def at_statement(self) -> bool:
        """BASIC is just about to run one."""
        return self.cpu.pc == rom.STATEMENT

    def run_frame(self, trace: Callable[[], bool] | None = None) -> bool:
        """Run to the end of the frame and give True, unless `trace` or the tracer stops it.

        `trace` is called as each BASIC statement is about to run, and says whether to stop there.
        """
        if not self._in_frame:
            self._begin_frame()
        computer = self.computer
        if trace:
            computer.marks[rom.STATEMENT] |= STOP
        try:
            while mark := computer.run_frame():
                computer.held_at = FRAME_DONE
                if mark == TRACED:
                    return False
                if mark != Mark.STATEMENT:
                    self._trap(mark)
                elif trace and self.memory[rom.FLAGS] & rom.RUNNING and trace():
                    return False
        finally:
            if trace:
                computer.marks[rom.STATEMENT] &= ~STOP
        self._end_frame()
        return True

    def run_frame_until(
        self, clock: int, trace: Callable[[], bool] | None = None, *, noting: bool = False
    ) -> bool:
        """The same, but not past `clock`. With `noting`, the tracer sees every step on the way."""
        tracer = self.tracer
        tracer.until = min(clock - self.frames * T_PER_FRAME, T_PER_FRAME)
        tracer.on = noting or tracer.until < T_PER_FRAME
        try:
            return self.run_frame(trace)
        finally:
            tracer.on, tracer.until = False, T_PER_FRAME

    def run_frame_armed(self, *, stepping: bool = False) -> bool:
        """The same, as far as the tracer's steps and breakpoints allow."""
        self.tracer.on = self.tracer.armed = True
        self.tracer.stepping = stepping
        try:
            return self.run_frame()
        finally:
            self.tracer.on = self.tracer.armed = False

    def run_to(self, address: int) -> bool:
        """To just before the instruction there, and say whether it came within a minute."""
        breakpoints, limit = self.tracer.breakpoints, self.frames + WAIT_LIMIT
        before, breakpoints[address] = breakpoints[address], ON_RUN
        while self.frames < limit and (self.run_frame_armed() or self.cpu.pc != address):
            self.tracer.written = NOWHERE
        breakpoints[address] = before
        return self.cpu.pc == address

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

    def lift_keys(self) -> None:
        """Until the keyboard has its say at the start of the next frame."""
        self.ula.keys[:] = bytes(len(self.ula.keys))

    def poke(self, pokes: Spans, *, again_at_read: bool = False) -> None:
        """By the time that it reads the keyboard, a program has set up its own memory."""
        for address, values in pokes:
            write(self.memory, address, bytes(values))
        self._pokes = pokes if again_at_read else ()

    def _begin_frame(self) -> None:
        self._in_frame, self.starved = True, False
        if self.deck.playing or self.deck.heard:
            self.deck.feed(self.ula.ear)

    def _end_frame(self) -> None:
        self._in_frame = False
        beeper, deck = self.ula.beeper, self.deck
        count = beeper.count
        self.sound.append(_silence(count) if beeper.silent else bytes(beeper.samples[:count]))
        if not (deck.ended or deck.playing) and self.computer.read:
            due = self.frames % LISTEN_EVERY == 0 or deck.heard or not self.keyboard.idle
            if due and loader_listens(self.engine):
                deck.play()
                self.lift_keys()
                self.keyboard.let_go()
        if self._pokes and self.computer.read > BREAK_ONLY and not self.report:
            self.poke(self._pokes)

    def _trap(self, mark: int) -> None:
        if mark == Mark.NAMED and self.hide_file_names:
            display.wipe_file_name(self.memory)
        elif mark == Mark.SAVE and len(self.saved) <= MOST_SAVED_BLOCKS:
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
        self.lift_keys()
        self.keyboard.letting_go = True
