"""What the program did in a frame: whether it read the keyboard, and whether it now waits.

In the compiled subset.
"""

from runhere.hardware.computer import Computer
from runhere.hardware.keyboard.matrix import HALF_ROWS
from runhere.hardware.keyboard.pacing import BREAK_ONLY, LAST_KEY, NO_READ, PORTS, SCAN
from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.exits.exit_tracer import ExitTracer
from runhere.hardware.rom48.marks import Mark
from runhere.hardware.ula import ROM_END

STILL_FRAMES = 25  # Frames of polling before a still screen, after which a program is waiting.
RECENT = 25  # frames for which a poll, or a read of the ports, is still the program's habit
SETTLED = 3  # frames of a key wait: the second may print the cursor, and the third shows it
FLAGS_READS = 2  # Reads of FLAGS by the interrupt, for each key that it takes.


class Activity:
    """Works out from each frame's marks how the program reads keys, and whether it is waiting."""

    def __init__(self, computer: Computer, exit_tracer: ExitTracer) -> None:
        self.exit_tracer = exit_tracer
        self.cpu, self.ula, self.hits = computer.cpu, computer.ula, computer.hits
        self.forget()

    def forget(self) -> None:
        """Forget all that has been observed, as when a snapshot replaces the program."""
        self.in_key_wait = 0  # Consecutive frames in the ROM's wait for a key.
        # Frames since RUN, so that a program's first wait is not taken for the editor's.
        self.since_run = 0
        self.since_poll = self.since_ports = RECENT
        self.still = 0  # frames since the first poll that found nothing new
        self.offered = rom.NO_KEY  # what the interrupt put in LAST_K, if that is yet to be read
        self.late_peeks = 0  # PEEKs of LAST_K in this frame that found it wiped.
        self.peeked = False  # BASIC has PEEKed the keyboard's other system variables in this frame.
        self.waiting = False
        self.rom_scans = False  # the ROM's interrupt routine is in use
        self.rows_scanned = 0  # Half-rows read by the program's own calls of KEY_SCAN.
        self.mid_scan = False

    @property
    def pause_reads(self) -> bool:
        """A PAUSE in this frame is a wait for a key, and does not just slow a polling loop."""
        timed = self.hits[Mark.PAUSE] > 0 and self.since_poll >= RECENT
        return timed or self.hits[Mark.PAUSE_FOR_EVER] > 0

    def keys_may_move(self) -> bool:
        """Whether keys may change before the next frame.

        They may not if the last frame ended inside one of its few scans, which might then half see
        a key. But a loop can fall into step with the frame, so the answer is never no twice
        running.
        """
        few = 0 < self.rows_scanned + self.hits[Mark.INKEY] < 3 * HALF_ROWS
        self.mid_scan = few and not self.mid_scan and rom.KEY_SCAN <= self.cpu.pc < rom.KEYBOARD
        return not self.mid_scan

    def peek(self, address: int, any_key_down: bool) -> None:
        """BASIC is about to PEEK. The core's own counts cannot tell that from the ROM's reads."""
        ula = self.ula
        if address == rom.LAST_K:
            self.late_peeks += rom.NO_KEY != self.offered != ula.memory[address]
        elif address == rom.KSTATE_4:  # which keeps a key for a while after it is up
            self.peeked |= ula.memory[address] == rom.NO_KEY or any_key_down
        elif address == rom.FLAGS:
            self.peeked = True

    def observe(self, keys_idle: bool) -> int:
        """Look at the frame that has just ended, and say how it read the keyboard."""
        hits = self.hits
        self.rows_scanned = hits[Mark.KEY_LINE] - HALF_ROWS * hits[Mark.KEYBOARD]
        poll, for_ever = self._poll(), hits[Mark.PAUSE_FOR_EVER]
        polled = poll or self.ula.joystick_reads
        self.rom_scans, self.late_peeks, self.peeked = hits[Mark.KEYBOARD] > 0, 0, False
        self.in_key_wait = self.in_key_wait + 1 if hits[Mark.KEY_WAIT] or for_ever else 0
        self.since_poll = 0 if polled else self.since_poll + 1
        self.since_ports, self.since_run = self.since_ports + 1, self.since_run + 1
        if polled or self.still:
            self.still = self.still + 1 if keys_idle and not self.ula.beam.stale else 0
        self.waiting = keys_idle and (
            (self.in_key_wait >= SETTLED <= self.since_run and not polled)
            or (self.still > STILL_FRAMES and self.since_poll < (RECENT if self.waiting else 1))
            or (not self.rom_scans and self._stopped_for_good())
            or (self.exit_tracer.loops.idle_frames >= SETTLED and not self.ula.beam.stale)
        )

        # The first frame of a key wait is no read, as INPUT begins by forgetting the last key.
        if poll or self.in_key_wait > 1 or self.pause_reads:
            return poll or LAST_KEY
        return BREAK_ONLY if hits[Mark.BREAK_READ] else NO_READ

    def rows_read_by_code(self) -> int:
        """A bit for each half-row, in a frame that read them only by machine code and interrupt."""
        hits, rows = self.hits, 0
        if self.since_poll or self.rows_scanned > 0 or hits[Mark.IN] or hits[Mark.BREAK_READ]:
            return 0
        for row in range(HALF_ROWS):
            rows |= (self.ula.row_reads[row] > hits[Mark.KEYBOARD]) << row
        return rows

    def _poll(self) -> int:
        """How the program looked for a key without waiting for one."""
        hits, ula, new_keys = self.hits, self.ula, self.hits[Mark.NEW_KEY]
        if ula.input_reads - ula.joystick_reads > hits[Mark.KEY_LINE] + hits[Mark.BREAK_READ]:
            self.since_ports = 0
            return PORTS
        if self.rows_scanned > 0:
            return PORTS if self.since_ports < RECENT else SCAN  # a game may use IN and INKEY$
        if self.peeked or ula.peeks[rom.LAST_K & 0xFF] > self.late_peeks:
            return LAST_KEY  # unless the program wiped the key before it looked
        if hits[Mark.STATEMENT] or hits[Mark.PRINT] or hits[Mark.KEY_WAIT] or self.cpu.pc < ROM_END:
            return NO_READ
        # Machine code may watch the "new key" bit of FLAGS, which the ROM reads all the time.
        return LAST_KEY if ula.peeks[rom.FLAGS & 0xFF] > FLAGS_READS * new_keys else NO_READ

    def _stopped_for_good(self) -> bool:
        """DI; HALT, once the picture has caught up."""
        return bool(self.cpu.halted) and not (self.cpu.iff1 or self.ula.beam.stale)
