"""The root of all that is compiled: the core, its keyboard, and what we follow of the 48K's ROM.

`run_frame` needs no help but with a tape or a trace, and all that it learns stays in these objects.
So a page can run the module before Python is there, and `Machine` can go on from its memory.
"""

from runhere.hardware.beeper import TAIL
from runhere.hardware.computer import FRAME_DONE, Computer
from runhere.hardware.keyboard.keyboard import Keyboard
from runhere.hardware.keyboard.pacing import BREAK_ONLY, NO_READ
from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.activity import Activity
from runhere.hardware.rom48.exit_tracer import End, ExitTracer
from runhere.hardware.rom48.key_reads import KeyReads
from runhere.hardware.rom48.marks import Mark
from runhere.hardware.rom48.screen_text import TextRecogniser

LOUD = 4000  # in a sample: more than the MIC bit can do, which BORDER and SAVE move
NO_REPORT = -1


class System(Computer):
    UNSAVED = (*Computer.UNSAVED, "screen_text")
    EXPORTS = (
        *Computer.EXPORTS,
        "run_frame",
        "keyboard.press_keys",
        "keyboard.release_keys",
        "keyboard.type_keys",
        "keyboard.let_go",
        "screen_text.read_text",
    )
    SAVED_LAST = "keyboard.queue.words"

    def __init__(self) -> None:
        super().__init__()
        self.frames = 0
        self.held_at = FRAME_DONE  # the mark that `run_frame` has given, until that is seen to
        self.read = NO_READ  # how the last frame read the keyboard
        self.err_nr = NO_REPORT  # of the report with which the program stopped
        self.err_line = self.err_statement = 0
        self.lines_typed = 0  # into the program, at the ROM's editor
        self.sounded = False  # the speaker has moved, for more than the click of a key
        self.exit_tracer = ExitTracer(self.cpu, self.ula)
        self.last_pc = self.last_sp = 0  # as the instruction that it follows began
        self.activity, self.screen_text = Activity(self, self.exit_tracer), TextRecogniser(self.ula)
        self.keyboard = Keyboard()  # the last with state, so that it can be saved alone
        self.reading = KeyReads(self, self.activity, self.keyboard)

    @property
    def unused(self) -> int:
        return 4 * self.keyboard.queue.room

    @property
    def line(self) -> int:
        """That BASIC last began. A direct command is line 0."""
        line = self.ula.memory[rom.PPC] | self.ula.memory[rom.PPC + 1] << 8
        return 0 if line & rom.DIRECT_COMMAND else line

    @property
    def follows(self) -> bool:
        return self.exit_tracer.on

    def before_step(self) -> bool:
        if self.exit_tracer.on:
            self.last_pc, self.last_sp = self.cpu.pc - self.cpu.halted & 0xFFFF, self.cpu.sp
        return Computer.before_step(self)

    def after_step(self) -> None:
        Computer.after_step(self)
        if self.exit_tracer.on:
            self.exit_tracer.follow(self.last_pc, self.last_sp)
            self.tracer.alarm = self.tracer.armed and self.exit_tracer.end > End.REPORTED

    def run_frame(self) -> int:
        """Run to the end of the frame, or to a mark that needs Python: give that mark, and go no
        further until `held_at` is cleared."""
        if not self.in_frame:
            self._before_frame()
        while not self.held_at:
            mark = self.run()
            if mark == FRAME_DONE:
                self._after_frame()
                break
            self._reach(mark)
        return self.held_at

    def _before_frame(self) -> None:
        keyboard = self.keyboard
        if not keyboard.idle and self.activity.keys_may_move():
            keyboard.begin_frame()
        keyboard.show(self.ula.keys)

    def _reach(self, mark: int) -> None:
        match mark:
            case Mark.KEYBOARD:
                self.reading.scan()
            case Mark.NEW_KEY:
                self.reading.new_key()
            case Mark.INKEY:
                self.reading.inkey()
            case Mark.IN:
                self.reading.port()
            case Mark.PAUSE_END:
                self.reading.pause_ends()
            case Mark.PEEK:
                self.reading.peek()
            case Mark.START:
                self.err_nr, self.activity.since_run = NO_REPORT, 0
                self.keyboard.pacing.loops.forget()
            case Mark.ADDED:
                self.lines_typed += 1
            case Mark.REPORT:
                self.err_nr, self.err_line = self.ula.memory[rom.ERR_NR], self.line
                self.err_statement = self.ula.memory[rom.SUBPPC]
                self.keyboard.letting_go = True  # a key means something else to the editor
                if self.exit_tracer.on:
                    self.exit_tracer.finish(End.REPORTED)
            case _:
                self.held_at = mark

    def _after_frame(self) -> None:
        keyboard, tape_plays = self.keyboard, self.ula.ear.playing
        self.frames += 1
        self._listen()
        self.exit_tracer.end_frame()
        self.read = self.activity.observe(keyboard.idle and not tape_plays)
        if tape_plays:  # it is the tape that is being read, and keys must wait
            self.read, keyboard.pacing.unread = BREAK_ONLY, 0
        self.reading.end_frame()
        keyboard.end_frame(self.read)
        if not keyboard.unseen:
            self.activity.offered = rom.NO_KEY

    def _listen(self) -> None:
        beeper = self.ula.beeper
        if not (self.sounded or beeper.silent or self.hits[Mark.KEY_CLICK]):
            for place in range(TAIL, beeper.count):  # past the last frame's click
                self.sounded |= not -LOUD <= beeper.samples[place] <= LOUD
