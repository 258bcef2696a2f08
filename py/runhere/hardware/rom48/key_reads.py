"""The moments at which the ROM reads keys, which the queue must know of. In the compiled subset."""

from runhere.hardware.charset import ENTER
from runhere.hardware.computer import Computer
from runhere.hardware.keyboard.held_keys import NO_SITE
from runhere.hardware.keyboard.keyboard import Keyboard
from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.activity import Activity
from runhere.hardware.rom48.marks import Mark

INKEY, NUMBER, QUOTE, SPACE = 0xA6, 0x0E, ord('"'), ord(" ")  # in a line of BASIC
HIDDEN_NUMBER = 5  # bytes
LONGEST_LOOK = 1000  # bytes, along a line
NO_REPEAT = 35  # scans


class KeyReads:
    """The handlers for the marks at which the ROM is about to read the keyboard."""

    def __init__(self, computer: Computer, activity: Activity, keyboard: Keyboard) -> None:
        self.cpu, self.ula, self.hits = computer.cpu, computer.ula, computer.hits
        self.activity, self.keyboard = activity, keyboard

    @property
    def position(self) -> int:
        """How far BASIC has got in the program's text."""
        return self.ula.memory[rom.CH_ADD] | self.ula.memory[rom.CH_ADD + 1] << 8

    def scan(self) -> None:
        """Prepare for the interrupt's scan. A key that we hold down for a busy program must look
        new to the ROM, and must not repeat."""
        keyboard, memory = self.keyboard, self.ula.memory
        if self.hits[Mark.KEYBOARD] > 1:
            return  # the program makes its own calls, and may have read the key since the first
        keyboard.pacing.scanned = True
        self.activity.offered = rom.NO_KEY
        if keyboard.unseen:
            memory[rom.KSTATE] = memory[rom.KSTATE_4] = rom.NO_KEY
        elif keyboard.pacing.held_keys.active and not keyboard.fingers.count:
            memory[rom.KSTATE + rom.REPEAT] = memory[rom.KSTATE_4 + rom.REPEAT] = NO_REPEAT

    def new_key(self) -> None:
        """Note the key that the interrupt is about to put in LAST_K."""
        if self.keyboard.unseen:
            self.activity.offered = self.cpu.a

    def inkey(self) -> None:
        """Prepare for INKEY$. Its site is its position in the program."""
        self._read_at(self.position)

    def port(self) -> None:
        """Prepare for BASIC's IN. One statement may read each half-row in turn, and each is a
        site."""
        if self.cpu.bc & 1 == 0:
            self._read_at(self.position | self.cpu.bc >> 8 << 16)

    def peek(self) -> None:
        """Prepare for BASIC's PEEK, which may be a look at the keyboard's system variables."""
        any_key_down = False
        for row in range(len(self.ula.keys)):
            any_key_down |= self.ula.keys[row] != 0
        self.activity.peek(self.cpu.bc, any_key_down)

    def pause_ends(self) -> None:
        """If a key has ended a PAUSE, hold it for the next INKEY$ in the line."""
        by_a_key = self.ula.memory[rom.FLAGS] & rom.KEY_READY and self.keyboard.down.count
        if by_a_key and self.keyboard.queued and self.activity.pause_reads:
            self.keyboard.pacing.end_pause(self._next_inkey())

    def end_frame(self) -> None:
        """Tell the queue's pacing what the frame spent its time on."""
        pacing = self.keyboard.pacing
        pacing.half_rows.note(self.activity.rows_read_by_code(), self.keyboard.clock)
        pacing.beeping = rom.BEEPER <= self.cpu.pc < rom.BEEP and not self.activity.rom_scans
        pacing.slowed = self.hits[Mark.PAUSE] > 0 and not self.activity.pause_reads
        if self.activity.in_key_wait > 1 and not self.hits[Mark.PAUSE_END]:
            pacing.held_keys.end()  # the program wants another key

    def _read_at(self, site: int) -> None:
        keyboard = self.keyboard
        if keyboard.queued:
            keyboard.pacing.before_read(site)
            if not keyboard.letting_go:  # or a LOAD in this frame has lifted the keys already
                keyboard.show(self.ula.keys)

    def _next_inkey(self) -> int:
        """The site of the first INKEY$ in the rest of this line: the next thing after its token."""
        memory, at, quoted, found = self.ula.memory, self.position, False, False
        stop = min(at + LONGEST_LOOK, len(memory))
        while at < stop:
            if found and memory[at] != SPACE:
                return at
            if memory[at] == ENTER:
                break
            quoted ^= memory[at] == QUOTE
            found |= memory[at] == INKEY and not quoted
            at += 1 + (HIDDEN_NUMBER if memory[at] == NUMBER and not quoted else 0)
        return NO_SITE
