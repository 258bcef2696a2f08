"""Traces machine code that USR has called, an instruction at a time, to see how it ends.

Code may leave its own instructions on purpose: PUSH and RET is a way to jump, and DEFB a way to
write an opcode. So as a rule that is only suspected of ending it, until a bad end confirms it.

In the compiled subset.
"""

from array import array
from collections.abc import Iterable
from enum import IntEnum

from runhere.hardware.registers import IY
from runhere.hardware.rom48 import rom
from runhere.hardware.ula import ROM_END, Ula
from runhere.hardware.z80 import Z80

NOP, JR, HALT, JP, PUSH_BC, RET, CALL, EI = 0x00, 0x18, 0x76, 0xC3, 0xC5, 0xC9, 0xCD, 0xFB
FAMILY = 0xC7  # an opcode's bits but for its condition, or its address
RET_IF, CALL_IF, RST = 0xC0, 0xC4, 0xC7
LONGEST = 4  # bytes in an instruction
FEW = 2  # instructions that are written as data, after which the code may well go on
SLIDE = 256  # NOPs in a row, which are taken for empty memory


class ExitKind(IntEnum):
    """The ways in which machine code can end."""

    NOT_YET = 0
    RETURNED = 1
    REPORTED = 2  # the ROM made a report before that
    HALTED = 3  # with interrupts off
    RAN_OFF = 4
    UNBALANCED = 5  # RET went where nothing had called from
    RESET = 6


class ExitTracer:
    """Finds how assembled code ends, which instruction led to that, and the registers then."""

    def __init__(self, cpu: Z80, ula: Ula) -> None:
        self.cpu, self.memory = cpu, ula.memory
        self.on = False
        self.starts = bytearray(len(ula.memory) // 8)  # a bit for each of its own instructions
        self.top = 0  # the address after its last byte
        self.entry = self.entry_sp = 0
        self.pushed_entry = False  # The code has pushed its own address, which USR leaves in BC.
        self.last = 0  # its last instruction to have run, or the one that led to its end
        self.end: int = ExitKind.NOT_YET
        self.suspected_end: int = ExitKind.NOT_YET
        # The instruction that raised the suspicion, and PC after it.
        self.suspect_pc = self.went_to = 0
        # Instructions run elsewhere in RAM since then, and consecutive NOPs.
        self.strayed = self.slid = 0
        self.pairs = array("H", [0]) * (IY + 1)  # the registers as it ended, by their numbers
        self.other_hl, self.interruptible = 0, True
        self.looped = self.worked = False  # in this frame
        self.idle_frames = 0  # Consecutive frames spent in a loop that does nothing.

    def begin(self, instructions: Iterable[int], top: int) -> None:
        """Start tracing at PC, given the address of each instruction and of the byte after the
        last.

        This method alone is not compiled.
        """
        starts = bytearray(len(self.starts))
        for address in instructions:
            starts[address >> 3] |= 1 << (address & 7)
        self.starts[:] = bytes(starts)
        self.on, self.top, self.entry_sp = True, top, self.cpu.sp
        self.entry = self.last = self.cpu.pc

    def trace_step(self, address: int, sp: int) -> None:
        """Look at the instruction that has just run at `address`. `sp` is SP from before it."""
        cpu, opcode, is_own = self.cpu, self.memory[address], self._is_own(address)
        if address >= ROM_END:
            self.looped |= opcode in (JR, JP) and cpu.pc <= address
            self.worked |= opcode not in (NOP, JR, HALT, JP, EI)
            self.slid = self.slid + 1 if opcode == NOP and not is_own else 0
            self.strayed += not is_own and self.strayed <= FEW
        if cpu.pc == rom.USR_RETURN and cpu.sp == self.entry_sp + 2:
            self.last, self.suspected_end = address if is_own else self.last, ExitKind.NOT_YET
            self.finish(ExitKind.RETURNED)
        elif is_own:
            self._trace_own(address, opcode, cpu.sp == sp + 2 & 0xFFFF)
        elif self.slid > SLIDE or (self.suspected_end and address == self.top):
            self.finish(ExitKind.RAN_OFF)
        elif (
            address < ROM_END and not self.suspected_end
        ):  # its last instruction may have been a call
            self._check_onward()
        if self.on and cpu.halted and not cpu.iff1:
            self.finish(ExitKind.HALTED)
        elif self.on and cpu.pc in (0, rom.START_NEW):
            self.finish(ExitKind.RESET)

    def _trace_own(self, address: int, opcode: int, popped: bool) -> None:
        pc = self.cpu.pc
        self.last = address
        self.pushed_entry |= opcode == PUSH_BC and self.cpu.bc == self.entry
        if self.strayed <= FEW or opcode == HALT:  # whatever happened, it has recovered
            self.suspected_end = ExitKind.NOT_YET
        if popped and (opcode == RET or opcode & FAMILY == RET_IF) and not self._is_way_back(pc):
            is_restart = pc == self.entry and self.pushed_entry
            if is_restart or not self._is_own(pc):
                is_empty = pc >= self.top and self.memory[pc] == NOP
                self._suspect(ExitKind.UNBALANCED, is_restart or is_empty or pc == rom.USR_RETURN)
        elif opcode != HALT or self.cpu.iff1:
            self._check_onward()

    def _check_onward(self) -> None:
        pc = self.cpu.pc
        if self.last < pc <= self.last + LONGEST and not self._is_own(pc):
            self._suspect(ExitKind.RAN_OFF, pc == self.top and self.memory[pc] == NOP)

    def _suspect(self, end: int, is_sure: bool) -> None:
        self.suspected_end, self.suspect_pc, self.went_to, self.strayed = (
            end,
            self.last,
            self.cpu.pc,
            0,
        )
        if is_sure:
            self.finish(end)

    def finish(self, end: int) -> None:
        """Stop tracing, and record the registers. A suspected end takes the place of `end`."""
        if self.suspected_end:
            self.last = self.suspect_pc
        self.on, self.end, self.other_hl = False, self.suspected_end or end, self.cpu.hl_
        self.interruptible = self.cpu.iff1
        for number in range(IY + 1):
            self.pairs[number] = self.cpu.pair(number)

    def end_frame(self) -> None:
        """Count the consecutive frames in which the code did nothing but loop."""
        self.idle_frames = self.idle_frames + 1 if self.looped and not self.worked else 0
        self.looped = self.worked = False

    def _is_own(self, address: int) -> bool:
        return self.starts[address >> 3] >> (address & 7) & 1 == 1

    def _is_way_back(self, pc: int) -> bool:
        """From a call, or from an interrupt."""
        three_back, one_back = self.memory[pc - 3 & 0xFFFF], self.memory[pc - 1 & 0xFFFF]
        is_call = three_back == CALL or three_back & FAMILY == CALL_IF
        return pc == self.cpu.interrupted_pc or is_call or one_back & FAMILY == RST
