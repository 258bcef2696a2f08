"""Follows machine code that USR has called, an instruction at a time, to see how it ends.

In the compiled subset.
"""

from array import array
from enum import IntEnum

from runhere.core.registers import IY
from runhere.core.ula import Ula
from runhere.core.z80 import Z80
from runhere.machine.rom48 import rom

NOP, JR, HALT, JP, RET, CALL, EI = 0x00, 0x18, 0x76, 0xC3, 0xC9, 0xCD, 0xFB
FAMILY = 0xC7  # an opcode's bits but for its condition, or its address
RET_IF, CALL_IF, RST = 0xC0, 0xC4, 0xC7
LONGEST = 4  # bytes in an instruction


class End(IntEnum):
    NOT_YET = 0
    RETURNED = 1
    REPORTED = 2  # the ROM made a report before that
    HALTED = 3  # with interrupts off
    RAN_OFF = 4
    UNBALANCED = 5  # RET went where nothing had called from
    RESET = 6


class Follower:
    def __init__(self, cpu: Z80, ula: Ula) -> None:
        self.cpu, self.memory = cpu, ula.memory
        self.on = False
        self.low = self.high = 0  # the code lies between these
        self.entry = self.entry_sp = 0
        self.last = 0  # its last instruction to have run
        self.end: int = End.NOT_YET
        self.went_to = 0  # PC, as it ended
        self.pairs = array("H", [0]) * (IY + 1)  # and the registers, by their numbers
        self.other_hl = 0
        self.looped = self.worked = False  # in this frame
        self.idle_frames = 0  # in a row, in which it only went round a loop that does nothing

    def begin(self, low: int, high: int) -> None:
        """At its first instruction."""
        self.on, self.low, self.high, self.entry_sp = True, low, high, self.cpu.sp
        self.entry = self.last = self.cpu.pc

    def follow(self, address: int, sp: int) -> None:
        """After the instruction at `address`, which found SP as given."""
        cpu, opcode, is_own = self.cpu, self.memory[address], self.low <= address < self.high
        if is_own:
            self.last = address
            self.looped |= opcode in (JR, JP) and cpu.pc <= address
            self.worked |= opcode not in (NOP, JR, HALT, JP, EI)
        if cpu.pc == rom.USR_RETURN and cpu.sp == self.entry_sp + 2:
            self.finish(End.RETURNED)
        elif is_own and cpu.sp == sp + 2 & 0xFFFF and self._strays(opcode):
            self.finish(End.UNBALANCED)
        elif cpu.halted and not cpu.iff1:
            self.finish(End.HALTED)
        elif is_own and self.high <= cpu.pc <= address + LONGEST and self.memory[cpu.pc] == NOP:
            self.finish(End.RAN_OFF)
        elif cpu.pc in (0, rom.START_NEW):
            self.finish(End.RESET)

    def finish(self, end: int) -> None:
        self.on, self.end, self.went_to, self.other_hl = False, end, self.cpu.pc, self.cpu.hl_
        for number in range(IY + 1):
            self.pairs[number] = self.cpu.pair(number)

    def end_frame(self) -> None:
        self.idle_frames = self.idle_frames + 1 if self.looped and not self.worked else 0
        self.looped = self.worked = False

    def _strays(self, opcode: int) -> bool:
        """PUSH and RET within the code is a way to jump. But USR leaves the entry point in BC."""
        pc = self.cpu.pc
        if opcode != RET and opcode & FAMILY != RET_IF:
            return False
        if self.low <= pc < self.high:
            return pc == self.entry != self.cpu.interrupted_pc
        three_back, one_back = self.memory[pc - 3 & 0xFFFF], self.memory[pc - 1 & 0xFFFF]
        is_call = three_back == CALL or three_back & FAMILY == CALL_IF
        return not (pc == self.cpu.interrupted_pc or is_call or one_back & FAMILY == RST)
