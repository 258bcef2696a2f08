"""The compiled system with its tape deck, run by the frame, the statement or the instruction."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from runhere.formats.tape import Data
from runhere.hardware.beeper import LOGGED_FRAMES
from runhere.hardware.computer import FRAME_DONE, STOP, TRACED
from runhere.hardware.keyboard.pacing import BREAK_ONLY
from runhere.hardware.model import Model
from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.exits.findings import FinalRegisters
from runhere.hardware.rom48.marks import Mark
from runhere.hardware.rom48.system import NO_REPORT, System
from runhere.hardware.spectrum48 import SPECTRUM_48K
from runhere.hardware.tracer import ON_RUN
from runhere.hardware.ula import NOWHERE, ROM_END
from runhere.hardware.z80 import Z80
from runhere.machine.deck import Deck, loader_listens
from runhere.machine.engine.engines import new_engine
from runhere.machine.engine.memory import Memory, write
from runhere.machine.resources import rom_image
from runhere.machine.rom48 import display, traps
from runhere.machine.rom48.reports import HARMLESS_REPORTS, Report, err_nr_of, report

WAIT_LIMIT = round(60 * SPECTRUM_48K.frames_per_second)
TAPE_LIMIT = 30 * WAIT_LIMIT  # Frames of playing tape that a wait does not count.
SOUND_KEPT = 10 * WAIT_LIMIT
MOST_SAVED_BLOCKS = 256  # one more is kept, to show that the tape would not be whole
LISTEN_EVERY = 8  # Frames between checks for a loader, while the tape waits.

Spans = tuple[tuple[int, tuple[int, ...]], ...]  # each address, and the bytes from there on


class State(NamedTuple):
    """A machine's whole state. It is not a file format, and is valid only in this process."""

    core: bytes
    deck: Deck
    saved: tuple[Data, ...]
    out_of_tape: bool
    pokes: Spans


@cache
def _silence(samples: int) -> bytes:
    return bytes(2 * samples)


_report = lru_cache(1)(report)


class Machine:
    """A Spectrum with its tape deck. It does in Python what the compiled core stops for: LOAD, SAVE
    and tracing."""

    def __init__(self, engine: str = "compiled", model: Model = SPECTRUM_48K) -> None:
        self.model = model
        self.engine = new_engine(engine, System(model))
        self.computer = self.engine.computer
        self.cpu, self.ula = self.computer.cpu, self.computer.ula
        self.ula.memory[:ROM_END] = rom_image(model)
        for address, mark in model.rom_marks:
            self.computer.marks[address] = int(mark)
        self.memory = Memory(self.ula)
        self.keyboard, self.activity = self.computer.keyboard, self.computer.activity
        self.tracer, self.exit_tracer = self.computer.tracer, self.computer.exit_tracer
        self.deck = Deck()
        self.saved: tuple[Data, ...] = ()  # what SAVE has written
        self.out_of_tape = False  # In this frame, LOAD wanted more than the tape holds.
        self.sound: deque[bytes] = deque(maxlen=SOUND_KEPT)  # each frame's samples
        # Wipe each file name that LOAD prints. This is not part of a state.
        self.hide_file_names = False
        self._pokes: Spans = ()  # To be written again at the next read of the keyboard.
        self._keyboard_at = self.engine.address_of(self.keyboard)
        self._new_keyboard = self.save_keyboard()
        self._in_frame = False  # A copy of the core's flag, which is slower to read.

    def save(self) -> State:
        """Return the machine's state, for `restore`."""
        return State(
            self.engine.save(), self.deck.copy(), self.saved, self.out_of_tape, self._pokes
        )

    def restore(self, state: State) -> None:
        """Go back to a saved state. `sound` records what was played, so it is left as it is."""
        self.engine.restore(state.core)
        self.ula.beam.changed = True
        self.tracer.looked_at = self.tracer.written = NOWHERE
        self.tracer.alarm = False
        self._in_frame, self.deck = bool(self.computer.in_frame), state.deck.copy()
        self.saved, self.out_of_tape, self._pokes = state.saved, state.out_of_tape, state.pokes

    def save_keyboard(self) -> bytes:
        """Return the state of the keyboard and its queue alone."""
        return self.engine.save(self._keyboard_at)

    def restore_keyboard(self, state: bytes) -> None:
        """Put back what `save_keyboard` gave, and leave the rest of the machine alone."""
        self.engine.restore(state, self._keyboard_at)

    def reset_keyboard(self, *, queue: bool) -> None:
        """Reset the keyboard, so that no key is pending, and turn its queue on or off."""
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
        """The report with which the program stopped, or None while it runs."""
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
    def error(self) -> Report | None:
        """The report, unless the program only finished or came to STOP."""
        report = self.report
        return report if report and report.code not in HARMLESS_REPORTS else None

    @property
    def lines_typed(self) -> int:
        """How many lines have been entered into the program at the ROM's editor."""
        return self.computer.lines_typed

    @property
    def printed(self) -> bool:
        """Whether the ROM printed anything in the last frame."""
        return bool(self.computer.hits[Mark.PRINT])

    @property
    def sounded(self) -> bool:
        """Whether the speaker has made any sound other than the click of a key."""
        return bool(self.computer.sounded)

    @property
    def waiting(self) -> bool:
        """Nothing more will happen until a key is pressed."""
        at_rest = self.activity.waiting or self.out_of_tape
        return bool(at_rest) and not self.deck.playing and self.keyboard.idle

    @property
    def is_dead(self) -> bool:
        """The Z80 has halted with interrupts off, so nothing will ever happen again."""
        return bool(self.cpu.halted and not self.cpu.iff1)

    @property
    def registers(self) -> Z80 | FinalRegisters:
        """As they are or, once followed code has ended, as it left them: BASIC uses them all."""
        return self.exit_tracer.final if self.exit_tracer.end else self.cpu

    @property
    def clock(self) -> int:
        """The time since the program was loaded, in T-states."""
        return self.frames * self.model.t_per_frame + self.ula.t

    @property
    def statement(self) -> tuple[int, int]:
        """The line and statement that BASIC last began. A direct command is line 0."""
        return self.computer.line, self.memory[rom.SUBPPC]

    @property
    def at_statement(self) -> bool:
        """Whether BASIC is just about to run a statement."""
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
        beeper = self.ula.beeper
        count = beeper.count
        self.sound.append(_silence(count) if beeper.silent else bytes(beeper.samples[:count]))
        self._end_frame()
        return True

    def run_batch(self, limit: int, trace: Callable[[], bool] | None = None) -> int:
        """Do what 1 to `limit` calls of `run_frame` would, and return how many.

        A call into the compiled core is slow, so this makes one for many frames. Only the last
        of them can have moved the tape, called `trace` or changed `System.status`.
        """
        computer, deck = self.computer, self.deck
        if (
            limit == 1
            or self._in_frame
            or self.out_of_tape
            or self._pokes
            or deck.playing
            or deck.played_this_frame
        ):
            self.run_frame(trace)
            return 1
        if trace:
            computer.marks[rom.STATEMENT] |= STOP
        ended = computer.run_frames(min(limit, LOGGED_FRAMES), not deck.ended)
        computer.marks[rom.STATEMENT] &= ~STOP
        log, slot = computer.sound_log, len(self.ula.beeper.samples)
        self.sound += (
            _silence(-count) if count < 0 else bytes(log.samples[at * slot : at * slot + count])
            for at, count in enumerate(log.counts[:ended])
        )
        if computer.held_at:
            self.run_frame(trace)
            return ended + 1
        self._end_frame()
        return ended

    def quiet_frames_ahead(self, limit: int) -> int:
        """How many frames, up to `limit`, would pass unseen and unheard if no input came.

        It finds out by running them, and then goes back.
        """
        if self._in_frame or self._pokes or self.deck.playing or self.deck.played_this_frame:
            return 0
        now = self.save()
        quiet = self.computer.run_quiet_frames(limit, not self.deck.ended)
        self.restore(now)
        return quiet

    def run_frame_until(
        self, clock: int, trace: Callable[[], bool] | None = None, *, noting: bool = False
    ) -> bool:
        """Like `run_frame`, but stop at `clock`. With `noting`, the tracer records each step."""
        tracer, frame = self.tracer, self.model.t_per_frame
        tracer.until = min(clock - self.frames * frame, frame)
        tracer.on = noting or tracer.until < frame
        try:
            return self.run_frame(trace)
        finally:
            tracer.on, tracer.until = False, frame

    def run_frame_armed(self, *, stepping: bool = False) -> bool:
        """Like `run_frame`, but stop at breakpoints, and with `stepping` at the next step."""
        self.tracer.on = self.tracer.armed = True
        self.tracer.stepping = stepping
        try:
            return self.run_frame()
        finally:
            self.tracer.on = self.tracer.armed = False

    def run_to(self, address: int, frames: int = WAIT_LIMIT) -> bool:
        """Run to just before the instruction at `address`, and return whether that came in time."""
        breakpoints, limit = self.tracer.breakpoints, self.frames + frames
        before, breakpoints[address] = breakpoints[address], ON_RUN
        while self.frames < limit and (self.run_frame_armed() or self.cpu.pc != address):
            self.tracer.written = NOWHERE
        breakpoints[address] = before
        return self.cpu.pc == address

    def run(self, frames: int) -> None:
        """Run a number of frames."""
        while frames > 0:
            frames -= self.run_batch(frames)

    def run_until(self, done: Callable[[], bool], *, batched: bool = False) -> bool:
        """Run until `done`, and return whether that came within a minute.

        Time in which the tape or the key queue moves on is not counted. Pass `batched` if `done`
        depends only on `waiting` and `System.status`: it is then not asked after every frame.
        """
        keyboard, queue = self.keyboard, self.keyboard.queue
        left, tape_left, backlog = WAIT_LIMIT, TAPE_LIMIT, len(queue)

        def queue_moved() -> bool:
            return backlog != len(queue) and not keyboard.bypassed

        while left and tape_left and not done():
            if batched and not queue_moved():
                counts = not keyboard.timing
                uneventful = self.run_batch(left) - 1
                left -= uneventful if counts else 0
            else:
                self.run_frame()
            if self.deck.playing:
                tape_left -= 1
            elif queue_moved():
                left, backlog = WAIT_LIMIT, len(queue)
            elif not keyboard.timing:
                left -= 1
        return done()

    def settle(self) -> bool:
        """Run until the program waits, and say whether it did."""
        return self.run_until(lambda: self.waiting, batched=True)

    def lift_keys(self) -> None:
        """Clear the ULA's key matrix. The keyboard fills it again at the start of the next
        frame."""
        self.ula.keys[:] = bytes(len(self.ula.keys))

    def poke(self, pokes: Spans, *, again_at_read: bool = False) -> None:
        """Write bytes to memory, and with `again_at_read` once more when the program first reads
        the keyboard, since by then it has set up its own memory."""
        for address, values in pokes:
            write(self.memory, address, bytes(values))
        self._pokes = pokes if again_at_read else ()

    def _begin_frame(self) -> None:
        self._in_frame, self.out_of_tape = True, False
        if self.deck.playing or self.deck.played_this_frame:
            self.deck.feed(self.ula.ear, self.model.t_per_frame)

    def _end_frame(self) -> None:
        self._in_frame = False
        deck = self.deck
        if not (deck.ended or deck.playing) and self.computer.read:
            due = (
                self.frames % LISTEN_EVERY == 0 or deck.played_this_frame or not self.keyboard.idle
            )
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
            self.out_of_tape = not (block or self.deck.playing)
            if not self.out_of_tape:
                self._release_keys()

    def _release_keys(self) -> None:
        """A real tape outlasts the press of "any key", which if it were SPACE would be BREAK."""
        self.lift_keys()
        self.keyboard.letting_go = True
