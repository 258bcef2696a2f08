"""What the program did in a frame: whether it read the keyboard, and whether it now waits."""

from runhere.core.computer import MARKS, Computer
from runhere.core.ula import ROM_END
from runhere.machine import rom
from runhere.machine.keyboard import Read
from runhere.machine.marks import Mark

STILL_FRAMES = 25  # of polling an idle keyboard before an unchanging screen
HALF_ROWS = 8


class Activity:
    def __init__(self) -> None:
        self.in_key_wait = 0  # frames in a row
        self.since_poll = STILL_FRAMES
        self.still = 0  # frames since the first poll that found nothing new
        self.waiting = False
        self.rom_scans = False  # the ROM's interrupt routine is in use

    def observe(self, computer: Computer, keys_idle: bool) -> Read:
        """Look at the frame that has just ended."""
        hits, cpu = computer.hits[:MARKS].tolist(), computer.cpu
        self.rom_scans = bool(hits[Mark.KEYBOARD])
        for_ever = hits[Mark.PAUSE] and cpu.halted and cpu.bc == 0
        self.in_key_wait = self.in_key_wait + 1 if hits[Mark.KEY_WAIT] or for_ever else 0
        polled = self._poll(computer, hits)
        self.since_poll = 0 if polled else self.since_poll + 1
        if not keys_idle or computer.ula.beam.stale:
            self.still = 0
        elif polled or self.still:
            self.still += 1
        polling = self.still > STILL_FRAMES and (polled or self.waiting)
        self.waiting = keys_idle and bool(
            self.in_key_wait > 1
            or (polling and self.since_poll < STILL_FRAMES)
            or (cpu.halted and not cpu.iff1)
        )
        if polled:
            return polled
        # The first frame of a key wait is no read, as INPUT begins by forgetting the last key.
        # Nor is the PAUSE that only slows a polling loop.
        if self.in_key_wait > 1 or (hits[Mark.PAUSE] and self.since_poll >= STILL_FRAMES):
            return Read.LAST_KEY
        return Read.BREAK_ONLY if hits[Mark.BREAK_READ] else Read.NOT

    def _poll(self, computer: Computer, hits: list[int]) -> Read:
        ula = computer.ula
        if ula.input_reads > hits[Mark.KEY_LINE] + hits[Mark.BREAK_READ]:
            return Read.PORTS
        if hits[Mark.KEY_LINE] > HALF_ROWS * hits[Mark.KEYBOARD]:
            return Read.SCAN
        if ula.peeks[rom.LAST_K & 0xFF]:
            return Read.LAST_KEY
        # Machine code may watch the "new key" bit of FLAGS, which BASIC and printing also read.
        if hits[Mark.STATEMENT] or hits[Mark.PRINT] or computer.cpu.pc < ROM_END:
            return Read.NOT
        return Read.LAST_KEY if ula.peeks[rom.FLAGS & 0xFF] else Read.NOT
