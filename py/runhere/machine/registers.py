"""The Z80's registers and flags, by the names that a programmer gives them."""

from typing import NamedTuple

from runhere.hardware.alu import CF, HF, NF, PF, SF, ZF
from runhere.hardware.rom48.exits.findings import FinalRegisters
from runhere.hardware.z80 import Z80

PAIRS = ("af", "bc", "de", "hl", "ix", "iy", "sp")
FLAGS = {"sign": SF, "zero": ZF, "half": HF, "parity": PF, "subtract": NF, "carry": CF}


class Register(NamedTuple):
    """A register, half of a pair or a flag, as some bits of one of the Z80's attributes."""

    whole: str  # the attribute of a Z80 that holds it
    mask: int

    @property
    def most(self) -> int:
        """The largest value that the register can hold."""
        return self.mask // self._unit

    @property
    def _unit(self) -> int:
        return self.mask & -self.mask

    def within(self, whole: int) -> int:
        """Extract the register's value from that of the attribute which holds it."""
        return (whole & self.mask) // self._unit

    def read(self, cpu: Z80 | FinalRegisters) -> int:
        """Return the register's value in a Z80."""
        return self.within(getattr(cpu, self.whole))

    def replaced(self, whole: int, value: int) -> int:
        """The value of the attribute that holds the register, with only the register changed."""
        return whole & ~self.mask | value * self._unit & self.mask

    def write(self, cpu: Z80, value: int) -> None:
        """Set the register in a Z80, and leave the attribute's other bits alone."""
        setattr(cpu, self.whole, self.replaced(getattr(cpu, self.whole), value))


_HALVED = PAIRS[:4]
MAIN = {
    **{pair: Register(pair, 0xFFFF) for pair in PAIRS},
    **{pair[0]: Register(pair, 0xFF00) for pair in _HALVED},
    **{pair[1]: Register(pair, 0x00FF) for pair in _HALVED},
    **{name: Register("af", bit) for name, bit in FLAGS.items()},
}
REGISTERS = MAIN | {
    **{f"{pair}'": Register(f"{pair}_", 0xFFFF) for pair in _HALVED},
    **{"pc": Register("pc", 0xFFFF), "i": Register("i", 0xFF), "r": Register("r", 0xFF)},
}
