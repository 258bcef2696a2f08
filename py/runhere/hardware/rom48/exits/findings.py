"""What has been found out about a run: its end, or a suspicion, and the instruction to blame."""

from enum import IntEnum

from runhere.hardware.ula import NOWHERE
from runhere.hardware.z80 import Z80


class ExitKind(IntEnum):
    """The ways in which machine code can end. Those from HALTED on are crashes."""

    NOT_YET = 0
    RETURNED = 1
    REPORTED = 2  # the ROM made a report before that
    HALTED = 3  # with interrupts off
    FORGOTTEN_POP = 4
    EXTRA_POP = 5
    UNBALANCED = 6  # RET went where nothing had called from, for some other reason
    RAN_OFF = 7
    JUMPED_OFF = 8
    RESET = 9
    OVERFLOWED = 10
    OVERWROTE = 11
    LOST_INTERRUPT = 12  # in mode 2, with no routine where the table points


class Finding:
    """A way of ending, with the instruction that did the harm and the one where it showed."""

    def __init__(self) -> None:
        self.kind: int = ExitKind.NOT_YET
        self.culprit = self.shown_at = NOWHERE
        self.went_to = 0  # PC after that
        self.age = 0  # frames

    def set(self, kind: int, culprit: int, shown_at: int, went_to: int) -> None:
        """Replace the finding."""
        self.kind, self.culprit, self.shown_at, self.went_to = kind, culprit, shown_at, went_to
        self.age = 0


class FinalRegisters:
    """The registers as the code left them, under the names that they have in the Z80."""

    def __init__(self) -> None:
        self.af = self.bc = self.de = self.hl = self.ix = self.iy = self.sp = 0
        self.af_ = self.bc_ = self.de_ = self.hl_ = self.i = self.r = self.next = 0
        self.iff1 = True

    @property
    def pc(self) -> int:
        """It is not a field, since the compiler gives a register to each field of this name."""
        return self.next

    def copy(self, cpu: Z80) -> None:
        """Take the Z80's present values."""
        self.af, self.bc, self.de, self.hl = cpu.af, cpu.bc, cpu.de, cpu.hl
        self.af_, self.bc_, self.de_, self.hl_ = cpu.af_, cpu.bc_, cpu.de_, cpu.hl_
        self.ix, self.iy, self.sp, self.next = cpu.ix, cpu.iy, cpu.sp, cpu.pc
        self.i, self.r, self.iff1 = cpu.i, cpu.r, cpu.iff1
