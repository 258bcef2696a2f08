"""The conditions on a debugger's breakpoints, as programs for a small stack machine.

They run in the core because a tight loop passes its breakpoint thousands of times in a frame.
"""

from array import array
from enum import IntEnum

from runhere.hardware.z80 import Z80

MOST_CONDITIONS = 8  # one for each bit of a byte
LONGEST_PROGRAM = 256  # words
WORD = 0xFFFF
READABLE = ("af", "bc", "de", "hl", "ix", "iy", "sp", "pc", "af_", "bc_", "de_", "hl_", "i", "r")


class Op(IntEnum):
    """An operation on 16-bit values with no sign. A comparison gives 1 or 0."""

    END = 0
    NUMBER = 1  # which follows
    REGISTER = 2  # whose place in READABLE follows
    PEEK = 3
    ADD = 4
    SUBTRACT = 5
    MULTIPLY = 6
    DIVIDE = 7
    REMAINDER = 8
    SHIFT_LEFT = 9
    SHIFT_RIGHT = 10
    AND = 11
    OR = 12
    XOR = 13
    EQUAL = 14
    LESS = 15
    GREATER = 16


def quotient(left: int, right: int) -> int:
    """Divide, which the compiler does only by a constant. Dividing by 0 gives $FFFF."""
    result = 0
    for place in range(16):
        if left >> 15 - place >= right:
            left -= right << 15 - place
            result |= 0x8000 >> place
    return result


def combine(op: int, left: int, right: int) -> int:
    """Apply one of the operations that take two values."""
    match op:
        case Op.ADD:
            result = left + right
        case Op.SUBTRACT:
            result = left - right
        case Op.MULTIPLY:
            result = left * (right & 0xFF) + ((left * (right >> 8) & 0xFF) << 8)
        case Op.DIVIDE:
            result = quotient(left, right)
        case Op.REMAINDER:
            result = left - quotient(left, right) * right
        case Op.SHIFT_LEFT:
            result = left << right if right < 16 else 0
        case Op.SHIFT_RIGHT:
            result = left >> min(right, 16)
        case Op.AND:
            result = left & right
        case Op.OR:
            result = left | right
        case Op.XOR:
            result = left ^ right
        case Op.EQUAL:
            result = int(left == right)
        case Op.LESS:
            result = int(left < right)
        case _:
            result = int(left > right)
    return result & WORD


class Conditions:
    """The conditional breakpoints. Each has a program, and a bit in every mask here."""

    def __init__(self, cpu: Z80, memory: bytearray) -> None:
        self.cpu, self.memory = cpu, memory
        self.at = bytearray(len(memory))  # those that are set on each address
        self.on_run = self.on_write = 0  # those that are tested at each kind of access
        self.programs = array("H", [0]) * (MOST_CONDITIONS * LONGEST_PROGRAM)
        self.stack = array("H", [0]) * LONGEST_PROGRAM

    def hold(self, address: int, among: int) -> bool:
        """Whether any of these conditions is set on an address, and is true now."""
        left, start = self.at[address] & among, 0
        while left:
            if left & 1 and self._value(start):
                return True
            left, start = left >> 1, start + LONGEST_PROGRAM
        return False

    def _value(self, at: int) -> int:
        stack, top = self.stack, 0
        while self.programs[at] != Op.END:
            op = self.programs[at]
            if op <= Op.REGISTER:
                top, at = top + 1, at + 1
                operand = self.programs[at]
                stack[top] = operand if op == Op.NUMBER else self._register(operand)
            elif op == Op.PEEK:
                stack[top] = self.memory[stack[top]]
            else:
                top -= 1
                stack[top] = combine(op, stack[top], stack[top + 1])
            at += 1
        return stack[top]

    def _register(self, place: int) -> int:
        cpu = self.cpu
        match place:
            case 0:
                value = cpu.af
            case 1:
                value = cpu.bc
            case 2:
                value = cpu.de
            case 3:
                value = cpu.hl
            case 4:
                value = cpu.ix
            case 5:
                value = cpu.iy
            case 6:
                value = cpu.sp
            case 7:
                value = cpu.pc
            case 8:
                value = cpu.af_
            case 9:
                value = cpu.bc_
            case 10:
                value = cpu.de_
            case 11:
                value = cpu.hl_
            case 12:
                value = cpu.i
            case _:
                value = cpu.r
        return value
