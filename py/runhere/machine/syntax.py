"""The ROM's own syntax check, which also gives each number its hidden five bytes."""

from functools import cache

from runhere.basic.charset import ENTER
from runhere.core.computer import FRAME_DONE, STOP
from runhere.machine import rom
from runhere.machine.keyboard import wired
from runhere.machine.machine import Machine, State
from runhere.machine.marks import Mark
from runhere.machine.memory import set_word, word, write
from runhere.machine.power import new_machine

_NUMBER = b"1"  # any line number does: it is what makes this a line and not a command
_END_OF_LINE = bytes([ENTER, 0x80])
_NO_ERROR, _OUT_OF_MEMORY = 0xFF, 3
_HIDDEN_NUMBER = 6  # bytes, with its marker
_HEADROOM = 256  # between the line and the machine stack
_MOST_FRAMES = 20_000  # each number moves the rest of its line, so the longest take minutes


@cache
def _editor() -> tuple[Machine, State]:
    """A machine whose editor has just been given ENTER."""
    machine = new_machine()
    machine.computer.marks[rom.MAIN_SCAN] = Mark.SCANNED | STOP
    machine.hold(wired(["ENTER"]))
    _run_to_mark(machine)
    machine.computer.marks[rom.MAIN_SCAN] = 0
    machine.computer.marks[rom.MAIN_SCANNED] = Mark.SCANNED | STOP
    machine.hold(0)
    return machine, machine.save()


def _run_to_mark(machine: Machine) -> int:
    cpu, top = machine.cpu, machine.cpu.sp
    for _ in range(_MOST_FRAMES):
        if (mark := machine.computer.run()) != FRAME_DONE:
            return mark
        # The ROM never checks how deep brackets go, and would push them all over the line.
        if top - cpu.sp > max(cpu.sp - word(machine.memory, rom.STKEND), _HEADROOM):
            break
    return FRAME_DONE


def check_line(body: bytes) -> bytes | int:
    """A tokenised line as the ROM would store it, or the offset at which it puts its `?`."""
    machine, entered = _editor()
    machine.engine.restore(entered.core)
    memory = machine.memory
    start = word(memory, rom.E_LINE)
    end = start + len(_NUMBER + body + _END_OF_LINE)
    if end + _HEADROOM > machine.cpu.sp:
        return len(body)
    write(memory, start, _NUMBER + body + _END_OF_LINE)
    set_word(memory, rom.K_CUR, end - len(_END_OF_LINE))
    for pointer in (rom.WORKSP, rom.STKBOT, rom.STKEND):
        set_word(memory, pointer, end)
    if _run_to_mark(machine) != Mark.SCANNED or memory[rom.ERR_NR] == _OUT_OF_MEMORY:
        return len(body)
    start += len(_NUMBER)
    stored = memory[start : word(memory, rom.WORKSP) - len(_END_OF_LINE)]
    if memory[rom.ERR_NR] == _NO_ERROR:
        return stored
    return _offset_as_typed(body, stored[: max(word(memory, rom.X_PTR) - start, 0)])


def _offset_as_typed(body: bytes, before_marker: bytes) -> int:
    """The ROM's marker counts the hidden numbers that it had put in by then."""
    offset = at = 0
    while at < len(before_marker) and offset < len(body):
        if before_marker[at] == body[offset]:
            at, offset = at + 1, offset + 1
        else:
            at += _HIDDEN_NUMBER
    return offset
