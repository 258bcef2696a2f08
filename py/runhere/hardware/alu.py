"""The Z80's arithmetic: the accumulator, the flags, and every operation that sets them.

     7  6  5  4  3  2  1  0
     S  Z  Y  H  X  P  N  C      Y and X are undocumented: most often bits 5 and 3 of the result

P holds parity after logic, and overflow after arithmetic.
"""

SF, ZF, YF, HF, XF, PF, NF, CF = 0x80, 0x40, 0x20, 0x10, 0x08, 0x04, 0x02, 0x01
YX = YF | XF
SZP = SF | ZF | PF

# The flags that follow from a byte alone.
PARITY = bytes(0 if value.bit_count() & 1 else PF for value in range(256))
SIGN_ZERO = bytes(value & (SF | YX) | (0 if value else ZF) for value in range(256))
LOGIC = bytes(SIGN_ZERO[value] | PARITY[value] for value in range(256))


class Alu:
    """The accumulator and the flags, with the operations on them."""

    def __init__(self) -> None:
        self.a = 0xFF
        self.f = 0xFF
        self.q = 0  # the flags as this instruction set them; 0 if it left them alone
        self.last_q = 0  # the same for the instruction before, which SCF and CCF give away

    def set_flags(self, flags: int) -> None:
        """Set F, and record in Q that this instruction did so."""
        self.f = self.q = flags

    def holds(self, condition: int) -> bool:
        """Test a condition by its number: NZ Z NC C PO PE P M."""
        flag = (ZF, CF, PF, SF)[condition >> 1]
        return self.f & flag != 0 if condition & 1 else self.f & flag == 0

    def arithmetic(self, operation: int, value: int) -> None:
        """Apply an operation to A, by its number: ADD ADC SUB SBC AND XOR OR CP."""
        carry = self.f & CF if operation in (1, 3) else 0
        match operation:
            case 0 | 1:
                self.a = self.add(self.a, value, carry)
            case 2 | 3:
                self.a = self.subtract(self.a, value, carry)
            case 4:
                self.a &= value
                self.set_flags(LOGIC[self.a] | HF)
            case 5 | 6:
                self.a = self.a ^ value if operation == 5 else self.a | value
                self.set_flags(LOGIC[self.a])
            case _:
                self.subtract(self.a, value, 0)
                self.set_flags(self.f & ~YX | value & YX)

    def add(self, left: int, right: int, carry: int) -> int:
        """Return the sum of two bytes and a carry, and set the flags."""
        return self.outcome(left + right + carry, left ^ right, 0)

    def subtract(self, left: int, right: int, borrow: int) -> int:
        """Return the difference of two bytes less a borrow, and set the flags."""
        return self.outcome(left - right - borrow, left ^ right, NF)

    def outcome(self, total: int, without_carries: int, negative: int) -> int:
        """Set the flags for a sum or difference. Overflow is a carry into bit 7 or 8, not both."""
        carries = total ^ without_carries
        overflow = (carries >> 5 ^ carries >> 6) & PF
        result = total & 0xFF
        self.set_flags(SIGN_ZERO[result] | carries & HF | overflow | negative | carries >> 8 & CF)
        return result

    def count(self, value: int, down: int) -> int:
        """INC and DEC, which leave the carry alone."""
        carry = self.f & CF
        result = self.subtract(value, 1, 0) if down else self.add(value, 1, 0)
        self.set_flags(self.f & ~CF | carry)
        return result

    def add_words(self, left: int, right: int) -> int:
        """ADD HL,rr."""
        total = left + right
        half = (total ^ left ^ right) >> 8 & HF
        self.set_flags(self.f & SZP | total >> 8 & YX | half | total >> 16)
        return total & 0xFFFF

    def carry_words(self, left: int, right: int, adding: int) -> int:
        """ADC HL,rr and SBC HL,rr: the flags are the high byte's, but Z is the whole word's."""
        total = left + right + (self.f & CF) if adding else left - right - (self.f & CF)
        self.outcome(total >> 8, (left ^ right) >> 8, 0 if adding else NF)
        if total & 0xFF:
            self.set_flags(self.f & ~ZF)
        return total & 0xFFFF

    def shift(self, operation: int, value: int) -> int:
        """RLC RRC RL RR SLA SRA SLL SRL: even ones go left, and differ in the bit that comes in."""
        leaving = value & 1 if operation & 1 else value >> 7
        match operation:
            case 0 | 1:
                entering = leaving
            case 2 | 3:
                entering = self.f & CF
            case 5:
                entering = value >> 7
            case _:
                entering = int(operation == 6)
        result = value >> 1 | entering << 7 if operation & 1 else value << 1 & 0xFF | entering
        self.set_flags(LOGIC[result] | leaving)
        return result

    def test_bit(self, bit: int, value: int, leaked: int) -> None:
        """BIT. Y and X come from whatever was last on the chip's inner bus."""
        self.set_flags(LOGIC[value & 1 << bit] & ~YX | leaked & YX | HF | self.f & CF)

    def on_accumulator(self, operation: int) -> None:
        """RLCA RRCA RLA RRA DAA CPL SCF CCF."""
        before = self.f
        match operation:
            case 0 | 1 | 2 | 3:
                self.a = self.shift(operation, self.a)
                self.set_flags(before & SZP | self.f & (YX | CF))
            case 4:
                self.decimal_adjust()
            case 5:
                self.a ^= 0xFF
                self.set_flags(before & ~YX | self.a & YX | HF | NF)
            case _:
                carry = HF if operation == 7 and before & CF else CF
                self.set_flags(before & SZP | (self.last_q ^ before | self.a) & YX | carry)

    def decimal_adjust(self) -> None:
        """DAA."""
        carry = CF if self.f & CF or self.a > 0x99 else 0
        correction = (0x60 if carry else 0) | (0x06 if self.f & HF or self.a & 0x0F > 9 else 0)
        result = (self.a - correction if self.f & NF else self.a + correction) & 0xFF
        self.set_flags(LOGIC[result] | (result ^ self.a) & HF | self.f & NF | carry)
        self.a = result
