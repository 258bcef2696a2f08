"""What the program did in a frame: whether it read the keyboard, and whether it now waits.

This runs in every frame, and in the page each look at the core is a call into JavaScript, so it
looks at as little as will settle the question.
"""

from operator import itemgetter

from runhere.core.computer import MARKS, Computer
from runhere.core.ula import ROM_END, Ula
from runhere.machine.input.keyboard import BREAK_ONLY, LAST_KEY, NO_READ, PORTS, SCAN
from runhere.machine.rom48 import rom
from runhere.machine.rom48.marks import Mark

STILL_FRAMES = 25  # of polling an idle keyboard before an unchanging screen
RECENT = 25  # frames for which a poll, or a read of the ports, is still the program's habit
SETTLED = 3  # frames of a key wait: the second may print the cursor, and the third shows it
HALF_ROWS = 8
FLAGS_READS = 2  # by the interrupt, for each key that it takes

_LAST_K, _FLAGS = rom.LAST_K & 0xFF, rom.FLAGS & 0xFF
_KEY_SCAN = range(rom.KEY_SCAN, rom.KEYBOARD)
_counts = itemgetter(
    *(Mark.KEY_LINE, Mark.KEYBOARD, Mark.NEW_KEY, Mark.BREAK_READ, Mark.KEY_WAIT),
    *(Mark.PAUSE, Mark.PAUSE_FOR_EVER, Mark.PRINT, Mark.STATEMENT),
)


class Activity:
    def __init__(self) -> None:
        self.in_key_wait = 0  # frames in a row
        self.since_run = 0  # frames, so that a program's first wait is not taken for the editor's
        self.since_poll = self.since_ports = RECENT
        self.still = 0  # frames since the first poll that found nothing new
        self.empty_peeks = 0  # of LAST_K in this frame
        self.peeked = False  # in this frame, at the keyboard's other system variables
        self.waiting = False
        self.rom_scans = False  # the ROM's interrupt routine is in use
        self.rows_scanned = 0  # by the program's own calls of KEY_SCAN
        self.mid_scan = False

    def keys_may_move(self, computer: Computer) -> bool:
        """Not if the frame ended inside one of its few scans, which might then half see a key.
        But a loop can fall into step with the frame, so the answer is never no twice running."""
        few = 0 < self.rows_scanned < 3 * HALF_ROWS
        self.mid_scan = few and not self.mid_scan and computer.cpu.pc in _KEY_SCAN
        return not self.mid_scan

    def peek(self, address: int, ula: Ula) -> None:
        """BASIC is about to PEEK. The core's own counts cannot tell that from the ROM's reads."""
        if address == rom.LAST_K:
            self.empty_peeks += not ula.memory[address]
        elif address == rom.KSTATE_4:  # where a key lingers after it is up
            self.peeked |= ula.memory[address] == rom.NO_KEY or any(ula.keys[:])
        elif address == rom.FLAGS:
            self.peeked = True

    def observe(self, computer: Computer, keys_idle: bool) -> int:
        """Look at the frame that has just ended, and say how it read the keyboard."""
        cpu, ula = computer.cpu, computer.ula
        key_lines, scans, new_keys, breaks, key_waits, pauses, for_ever, prints, statements = (
            _counts(computer.hits[:MARKS])
        )
        self.rows_scanned = key_lines - HALF_ROWS * scans
        if ula.input_reads > key_lines + breaks:
            poll, self.since_ports = PORTS, 0
        elif self.rows_scanned > 0:
            poll = PORTS if self.since_ports < RECENT else SCAN  # a game may use IN and INKEY$
        elif self.peeked or ula.peeks[_LAST_K] > (self.empty_peeks if new_keys else 0):
            poll = LAST_KEY  # unless the program wiped the key before it looked
        elif statements or prints or key_waits or cpu.pc < ROM_END:
            poll = NO_READ
        else:  # machine code may watch the "new key" bit of FLAGS, which the ROM reads all the time
            poll = LAST_KEY if ula.peeks[_FLAGS] > FLAGS_READS * new_keys else NO_READ

        self.rom_scans, self.empty_peeks, self.peeked = scans > 0, 0, False
        self.in_key_wait = self.in_key_wait + 1 if key_waits or for_ever else 0
        self.since_poll = 0 if poll else self.since_poll + 1
        self.since_ports, self.since_run = self.since_ports + 1, self.since_run + 1
        if poll or self.still:
            self.still = self.still + 1 if keys_idle and not ula.beam.stale else 0
        self.waiting = keys_idle and (
            (self.in_key_wait >= SETTLED <= self.since_run and not poll)
            or (self.still > STILL_FRAMES and self.since_poll < (RECENT if self.waiting else 1))
            or (not scans and _stopped_for_good(computer))
        )

        if poll:
            return poll
        # The first frame of a key wait is no read, as INPUT begins by forgetting the last key.
        # Nor is the PAUSE that only slows a polling loop.
        if for_ever or self.in_key_wait > 1 or (pauses and self.since_poll >= RECENT):
            return LAST_KEY
        return BREAK_ONLY if breaks else NO_READ


def _stopped_for_good(computer: Computer) -> bool:
    """DI; HALT, once the picture has caught up."""
    return bool(computer.cpu.halted) and not (computer.cpu.iff1 or computer.ula.beam.stale)
