"""What the ROM's BASIC has in memory. A program may have overwritten any of it."""

from typing import Any

from runhere.errors import RunHereError
from runhere.hardware.rom48 import rom
from runhere.machine.engine.memory import Memory, set_word, word, write
from runhere.machine.rom48.program import BasicProgram, whole_lines
from runhere.machine.rom48.variables import Variable, read_variables

GO_SUB_END = 0x3E  # in place of a line number's high byte
SPARE_ROOM = 80  # bytes that the ROM keeps free below the machine stack
LONGEST_EDIT_LINE = 256  # bytes that are looked at


def program(memory: Memory | bytes) -> BasicProgram:
    """Return the BASIC program in memory.

    Machine code may keep anything in the system variables, so only well-formed lines count.
    """
    start = word(memory, rom.PROG)
    return whole_lines(memory[start : word(memory, rom.VARS)] if start > rom.VARS else b"")


def variables(memory: Memory) -> list[Variable]:
    """Return BASIC's variables, in the order in which they are stored."""
    return read_variables(memory[word(memory, rom.VARS) : word(memory, rom.E_LINE)])


def values(memory: Memory) -> dict[str, Any]:
    """Return the value of each of BASIC's variables, by its name."""
    return {variable.name: variable.value for variable in variables(memory)}


def data_offset(memory: Memory) -> int:
    """Where READ last stopped, counted from the start of the program."""
    return word(memory, rom.DATADD) - word(memory, rom.PROG)


def returns(memory: Memory) -> list[tuple[int, int]]:
    """The line and statement of each GO SUB that has yet to return, the latest first."""
    base = word(memory, rom.ERR_SP)
    for _ in rom.ERROR_HANDLERS:  # the editor and INPUT each stack theirs on the ERR_SP before it
        if word(memory, base) in rom.ERROR_HANDLERS:
            base = word(memory, base + 2 & 0xFFFF)
    stack = memory[base + 2 : word(memory, rom.RAMTOP) + 1]
    found = []
    for at in range(0, len(stack) - 2, 3):
        line = int.from_bytes(stack[at : at + 2], "little")
        if line >> 8 == GO_SUB_END:
            break
        found.append((0 if line & rom.DIRECT_COMMAND else line, stack[at + 2] - 1))
    return found


def edit_line(memory: Memory) -> bytes:
    """What has been typed at the ROM's editor, as tokens."""
    start = word(memory, rom.E_LINE)
    return memory[start : min(word(memory, rom.WORKSP), start + LONGEST_EDIT_LINE)]


def variables_area(memory: Memory) -> bytes:
    """Return the bytes of the VARS area, without its end marker."""
    return memory[word(memory, rom.VARS) : word(memory, rom.E_LINE) - 1]


def put_variables(memory: Memory, area: bytes, stack: int) -> None:
    """Replace the variables, and move what lies above them as the ROM's MAKE_ROOM would."""
    start, end = word(memory, rom.VARS), word(memory, rom.E_LINE) - 1
    top, growth = word(memory, rom.STKEND), len(area) - (end - start)
    if not rom.VARS < start <= end <= top <= stack - SPARE_ROOM - growth:
        raise RunHereError("the Spectrum has no room for it")
    write(memory, start, area + memory[end:top])
    for pointer in range(rom.VARS, rom.STKEND + 1, 2):
        if end < word(memory, pointer) <= top:
            set_word(memory, pointer, word(memory, pointer) + growth)
