"""The Z80's registers, by name and by the numbers that opcodes give them."""

from runhere.hardware.alu import Alu

BC, DE, HL, SP, AF, IX, IY = range(7)  # an opcode's pair field is one of the first four
B, C, D, E, H, L, AT_HL, A = range(8)


class Registers(Alu):
    """The Z80's register file. A name that ends in `_` is in the alternate set."""

    def __init__(self) -> None:
        super().__init__()
        self.bc = self.de = self.hl = self.ix = self.iy = 0
        self.af_ = self.bc_ = self.de_ = self.hl_ = 0
        self.sp = 0xFFFF
        self.pc = 0
        self.memptr = 0  # the hidden address latch, seen only through BIT n,(HL)
        self.i = 0
        self.r_count = self.r_top = 0  # refreshing counts in the low seven bits of R only

    @property
    def af(self) -> int:
        return self.a << 8 | self.f

    @af.setter
    def af(self, value: int) -> None:
        self.a, self.f = value >> 8, value & 0xFF

    @property
    def r(self) -> int:
        return self.r_top | self.r_count

    @r.setter
    def r(self, value: int) -> None:
        self.r_top, self.r_count = value & 0x80, value & 0x7F

    def pair(self, number: int) -> int:
        """Read a register pair by its number."""
        return (self.bc, self.de, self.hl, self.sp, self.af, self.ix, self.iy)[number]

    def set_pair(self, number: int, value: int) -> None:
        """Write a register pair by its number."""
        if number == BC:
            self.bc = value
        elif number == DE:
            self.de = value
        elif number == HL:
            self.hl = value
        elif number == SP:
            self.sp = value
        elif number == AF:
            self.af = value
        elif number == IX:
            self.ix = value
        else:
            self.iy = value

    def register(self, number: int, index: int) -> int:
        """Read B C D E H L - A by number. H and L are the halves of `index`: HL, IX or IY."""
        if number == A:
            return self.a
        both = self.pair(index if number >= H else number >> 1)
        return both & 0xFF if number & 1 else both >> 8

    def set_register(self, number: int, index: int, value: int) -> None:
        """Write a register, numbered as for `register`."""
        if number == A:
            self.a = value
            return
        pair = index if number >= H else number >> 1
        both = self.pair(pair)
        self.set_pair(pair, both & 0xFF00 | value if number & 1 else value << 8 | both & 0xFF)
