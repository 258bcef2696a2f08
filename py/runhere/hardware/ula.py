"""The ULA: the Z80's bus, and the only thing that advances time.

The ULA shares the lower 16K of RAM with the Z80. While it reads the screen it stops the Z80's
clock for any address in that range, in a pattern of eight T-states: this is *contention*.
"""

from array import array

from runhere.hardware.beam import Beam
from runhere.hardware.beeper import Beeper
from runhere.hardware.ear import Ear
from runhere.hardware.model import Model
from runhere.hardware.screen_layout import (
    BITMAP,
    COLUMNS,
    LINES,
    SCREEN_END,
    T_PER_COLUMN,
    attribute_row,
    bitmap_row,
)

ROM_END = 0x4000
SYSTEM_VARIABLES = 0x5C00
NOWHERE = -1
# The 128K's paging port, which `OUT (0xFD),A` reaches too.
PAGING_PORT, BANK_AND_SCREEN = 0x7FFD, 0x0F
AY_PORTS = 0x80FD  # what the two ports of its sound chip have in common


class Ula:
    """Memory, ports and the clock, as the Z80's `Bus`. It owns the beam, speaker and EAR socket."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.t = 0
        self.latch = 0  # the last OUT: speaker in bit 4, MIC in bit 3, then the border
        self.paged = False  # an OUT has asked for memory that only a 128K has
        self.wants_ay = False  # or has gone to its sound chip
        self.keys = bytearray(8)  # a half-row of five keys in each byte, 1 for down
        self.joystick = 0  # Kempston: fire, up, down, left, right in bits 4 to 0
        self.input_reads = 0  # Reads of the keyboard's port or the joystick's, in this frame.
        self.joystick_reads = 0  # How many of those were of the joystick's.
        self.row_reads = array("H", [0]) * 8  # Reads of each half-row, in this frame.
        self.peeks = array("H", [0]) * 256  # Reads of each system variable, in this frame.
        self.noted_below = SCREEN_END  # A write below this address goes through `note_write`.
        self.wrote = self.wrote_before = NOWHERE
        self.memory = bytearray(0x10000)
        self.beam = Beam(self.memory, model)
        self.beeper = Beeper(model)
        self.ear = Ear()

    def contended(self, address: int) -> bool:
        """Whether an address is in the memory that the ULA shares with the Z80."""
        return address >> 14 == self.model.contended_slot

    def cycle(self, address: int, t_states: int) -> None:
        """Spend one memory cycle on an address, after any wait for contention."""
        if self.contended(address):
            self.t += self.model.delays[self.t]
        self.t += t_states

    def peek(self, address: int) -> int:
        return self.memory[address]

    def fetch(self, address: int) -> int:
        self.cycle(address, 4)
        return self.memory[address]

    def read(self, address: int) -> int:
        self.cycle(address, 3)
        if address & 0xFF00 == SYSTEM_VARIABLES:
            self.peeks[address & 0xFF] += 1
        return self.memory[address]

    def write(self, address: int, value: int) -> None:
        self.cycle(address, 3)
        if address >= self.noted_below:
            self.memory[address] = value
        else:
            self.note_write(address, value)

    def note_write(self, address: int, value: int) -> None:
        """Write by the slow path, which records the address, updates the beam and spares the
        ROM."""
        self.wrote_before, self.wrote = self.wrote, address
        if address >= SCREEN_END:
            self.memory[address] = value
        elif address >= BITMAP:
            self.beam.write(address, value, self.t)

    def idle(self, address: int, t_states: int) -> None:
        """The ULA cannot tell an idle address from a real one, so each T-state may be held."""
        if self.contended(address):
            self.hold(t_states)
        else:
            self.t += t_states

    def hold(self, t_states: int) -> None:
        """Spend T-states one at a time, each after its own wait for contention."""
        for _ in range(t_states):
            self.t += self.model.delays[self.t] + 1

    def acknowledge(self) -> int:
        """Nothing drives the bus during an interrupt, so it reads 0xFF."""
        self.t += 7
        return 0xFF

    def port_in(self, port: int) -> int:
        self.idle(port, 1)
        self.finish_port(port)
        sampled = self.t - 1
        if port & 1 == 0:
            self.input_reads += 1
            return 0xA0 | self.ear_bit(sampled) << 6 | self.keys_down(port >> 8) ^ 0x1F
        if port & 0xE0 == 0:
            self.input_reads += 1
            self.joystick_reads += 1
            return self.joystick
        return self.floating_bus(sampled)

    def port_out(self, port: int, value: int) -> None:
        self.idle(port, 1)
        if port & 1 == 0:
            self.latch = value
            self.beam.set_border(value & 7, self.t)
            self.beeper.move(value >> 3 & 3, self.t)
        elif port & 0x80FF == PAGING_PORT & 0x80FF and value & BANK_AND_SCREEN:
            self.paged = True
        elif port & 0x80FF == AY_PORTS:
            self.wants_ay = True
        self.finish_port(port)

    def finish_port(self, port: int) -> None:
        """The last three T-states. The ULA's own port waits once, wherever its high byte points."""
        if port & 1:
            self.idle(port, 3)
        else:
            self.t += self.model.delays[self.t] + 3

    def keys_down(self, select: int) -> int:
        """Return the keys that are down in the half-rows whose bits in `select` are 0."""
        down = 0
        for row in range(8):
            if not select >> row & 1:
                down |= self.keys[row]
                self.row_reads[row] += 1
        return down

    def ear_bit(self, t: int) -> int:
        """Return the EAR bit. With no tape playing, an Issue 3 board reads its speaker, not MIC."""
        return self.ear.level_at(t) if self.ear.playing else self.latch >> 4 & 1

    def floating_bus(self, t: int) -> int:
        """A port with nothing on it gives what the ULA is reading: in each eight T-states two
        columns' pixels and attributes, and then nothing."""
        since = t - (self.model.first_pixel + 2)
        line, across = since // self.model.t_per_line, since % self.model.t_per_line
        if not 0 <= line < LINES or across >= COLUMNS * T_PER_COLUMN or across & 4:
            return 0xFF
        column = across >> 3 << 1 | across >> 1 & 1
        return self.memory[(attribute_row(line) if across & 1 else bitmap_row(line)) | column]

    def end_frame(self) -> None:
        """Finish the frame's picture and sound, and count time from the start of the next."""
        self.beam.end_frame()
        self.beeper.end_frame()
        self.t -= self.model.t_per_frame
