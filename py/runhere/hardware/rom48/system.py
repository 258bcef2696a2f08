"""The root of all that is compiled: the core, its keyboard, and what we track of the 48K's ROM.

`run_frame` needs Python only for a tape or a trace, and all that it learns stays in these objects.
So a page can run the module before Python is there, and `Machine` can go on from its memory.
"""

from runhere.hardware.beeper import TAIL, SoundLog
from runhere.hardware.computer import FRAME_DONE, Computer
from runhere.hardware.keyboard.keyboard import Keyboard
from runhere.hardware.keyboard.pacing import BREAK_ONLY, NO_READ
from runhere.hardware.model import Model
from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.activity import Activity
from runhere.hardware.rom48.exits.exit_tracer import ExitTracer
from runhere.hardware.rom48.exits.findings import ExitKind
from runhere.hardware.rom48.key_reads import KeyReads
from runhere.hardware.rom48.marks import Mark
from runhere.hardware.rom48.screen_text import TextRecogniser
from runhere.hardware.screen_layout import SCREEN_END

LOUD = 4000  # A sample above this is sound. The MIC bit, which BORDER and SAVE move, is quieter.
NO_REPORT = -1
STACK_HEADROOM = 256  # bytes to keep free between a line of BASIC and the machine stack
MOST_CHECK_FRAMES = 20_000  # Each number moves the rest of its line, so a check can take minutes.
LOADER_READS = 100  # A tape loader reads the ULA's port at least this often in a frame.


class System(Computer):
    """A `Computer` with a key queue, which tracks the ROM's key reads, reports and waits."""

    UNSAVED = (*Computer.UNSAVED, "screen_text", "sound_log")
    EXPORTS = (
        *Computer.EXPORTS,
        "run_frame",
        "run_frames",
        "run_quiet_frames",
        "run_to_stop",
        "keyboard.press_keys",
        "keyboard.release_keys",
        "keyboard.type_keys",
        "keyboard.let_go",
        "screen_text.read_text",
    )
    SAVED_LAST = "keyboard.queue.words"

    def __init__(self, model: Model) -> None:
        super().__init__(model)
        self.frames = 0
        self.held_at = FRAME_DONE  # The mark that `run_frame` stopped at, until Python handles it.
        self.read = NO_READ  # how the last frame read the keyboard
        self.err_nr = NO_REPORT  # ERR_NR of the report with which the program stopped.
        self.err_line = self.err_statement = 0
        self.lines_typed = 0  # Lines entered into the program at the ROM's editor.
        self.sounded = False  # the speaker has moved, for more than the click of a key
        self.exit_tracer = ExitTracer(self.cpu, self.ula)
        self.activity, self.screen_text = Activity(self, self.exit_tracer), TextRecogniser(self.ula)
        self.sound_log = SoundLog(self.ula.beeper)
        self.keyboard = Keyboard()  # the last with state, so that it can be saved alone
        self.key_reads = KeyReads(self, self.activity, self.keyboard)

    @property
    def unused(self) -> int:
        return 4 * self.keyboard.queue.room

    @property
    def line(self) -> int:
        """The line that BASIC last began. A direct command is line 0."""
        line = self.ula.memory[rom.PPC] | self.ula.memory[rom.PPC + 1] << 8
        return 0 if line & rom.DIRECT_COMMAND else line

    @property
    def followed(self) -> bool:
        return self.exit_tracer.on

    def follow(self, address: int, sp: int) -> None:
        self.exit_tracer.follow(address, sp)
        if not self.exit_tracer.on:
            self.tracer.alarm = self.tracer.armed and self.exit_tracer.end > ExitKind.REPORTED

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

    def run_frames(self, limit: int, tape_waits: int) -> int:
        """Run up to `limit` frames, put their sound in `sound_log`, and return how many ended.

        It stops inside a frame where `run_frame` would. It stops after one in which `status`
        changed or, if `tape_waits`, in which a loader may have listened.
        """
        before, ended = self.status, 0
        while ended < limit and not self.run_frame():
            self.sound_log.record(ended)
            ended += 1
            if self.status != before or (tape_waits and self.ula.input_reads >= LOADER_READS):
                break
        return ended

    def run_quiet_frames(self, limit: int, tape_waits: int) -> int:
        """Run up to `limit` frames, and return how many passed with nothing new to see or hear.

        It also stops wherever `run_frames` would, and when traced machine code ends.
        """
        ula = self.ula
        before, end, quiet = self.status, self.exit_tracer.end, 0
        while quiet < limit and not self.run_frame():
            if self.status != before or (tape_waits and self.ula.input_reads >= LOADER_READS):
                break
            if self.exit_tracer.end != end or not (ula.beeper.silent and ula.beam.is_still()):
                break
            quiet += 1
        return quiet

    def run_to_stop(self) -> None:
        """Run the bare computer to its next stop, for the ROM's syntax check.

        If it has to give up, it does so between frames, so `in_frame` says whether it got there.
        """
        cpu, memory, top = self.cpu, self.ula.memory, self.cpu.sp
        for _ in range(MOST_CHECK_FRAMES):
            if self.run() != FRAME_DONE:
                return
            # The ROM never checks how deep brackets go, and would push them all over the line.
            free = cpu.sp - (memory[rom.STKEND] | memory[rom.STKEND + 1] << 8)
            if top - cpu.sp > max(free, STACK_HEADROOM):
                return

    @property
    def status(self) -> int:
        """The report, whether the program waits, and the keys' progress, packed for comparing."""
        keys = self.keyboard
        state = bool(self.activity.waiting) | keys.idle << 1 | keys.timing << 2
        state |= keys.bypassed << 3 | (keys.seen_up and not keys.down.count) << 4
        return state | self.err_nr - NO_REPORT << 5 | keys.queue.count << 14

    def _before_frame(self) -> None:
        keyboard = self.keyboard
        if not keyboard.idle and self.activity.keys_may_move():
            keyboard.begin_frame()
            while keyboard.poke_is_due:
                self._poke(keyboard.take_poke())
        keyboard.show(self.ula.keys)

    def _poke(self, poke: int) -> None:
        address = poke >> 8
        self.ula.memory[address] = poke & 0xFF
        if address < SCREEN_END:
            self.ula.beam.invalidate()

    def _reach(self, mark: int) -> None:
        match mark:
            case Mark.KEYBOARD:
                self.key_reads.scan()
            case Mark.NEW_KEY:
                self.key_reads.new_key()
            case Mark.INKEY:
                self.key_reads.inkey()
            case Mark.IN:
                self.key_reads.port()
            case Mark.PAUSE_END:
                self.key_reads.pause_ends()
            case Mark.PEEK:
                self.key_reads.peek()
            case Mark.START:
                self.err_nr, self.activity.since_run = NO_REPORT, 0
                self.keyboard.pacing.loops.forget()
            case Mark.ADDED:
                self.lines_typed += 1
            case Mark.REPORT:
                self.err_nr, self.err_line = self.ula.memory[rom.ERR_NR], self.line
                self.err_statement = self.ula.memory[rom.SUBPPC]
                self.keyboard.letting_go = True  # a key means something else to the editor
                self.exit_tracer.reported(self.err_nr)
            case _:
                self.held_at = mark

    def _after_frame(self) -> None:
        keyboard, tape_plays = self.keyboard, self.ula.ear.playing
        self.frames += 1
        self._detect_sound()
        has_output = self.ula.beam.stale or not self.ula.beeper.silent
        self.exit_tracer.end_frame(not (has_output or self.read or self.ula.joystick_reads))
        self.read = self.activity.observe(keyboard.idle and not tape_plays)
        if tape_plays:  # it is the tape that is being read, and keys must wait
            self.read, keyboard.pacing.unread = BREAK_ONLY, 0
        self.key_reads.end_frame()
        keyboard.end_frame(self.read)
        if not keyboard.unseen:
            self.activity.offered = rom.NO_KEY

    def _detect_sound(self) -> None:
        beeper = self.ula.beeper
        if not (self.sounded or beeper.silent or self.hits[Mark.KEY_CLICK]):
            for place in range(TAIL, beeper.count):  # past the last frame's click
                self.sounded |= not -LOUD <= beeper.samples[place] <= LOUD
