"""The ROM's own syntax check, which also gives each number its hidden five bytes."""

from runhere.hardware.charset import ENTER
from runhere.hardware.computer import FRAME_DONE, STOP
from runhere.hardware.keyboard.matrix import wired
from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.marks import Mark
from runhere.hardware.rom48.system import System
from runhere.machine.engine.engines import PythonEngine
from runhere.machine.engine.memory import Memory, set_word, word, write

_NUMBER = b"1"  # any line number does: it is what makes this a line and not a command
_END_OF_LINE = bytes([ENTER, 0x80])
_NO_ERROR, _OUT_OF_MEMORY = 0xFF, 3
_HIDDEN_NUMBER = 6  # bytes, with its marker
_HEADROOM = 256  # between the line and the machine stack
_MOST_FRAMES = 20_000  # each number moves the rest of its line, so the longest take minutes


class SyntaxChecker:
    def __init__(self, engine: PythonEngine[System]) -> None:
        """Take over an engine that is at the copyright message, and give its editor ENTER."""
        self._engine, self._computer = engine, engine.computer
        self._memory = Memory(engine.computer.ula)
        marks, keys = engine.computer.marks, engine.computer.ula.keys
        marks[rom.KEYBOARD] = marks[rom.K_END] = 0  # no queue has a say here
        marks[rom.MAIN_SCAN] = Mark.STATEMENT | STOP  # any mark does: it is the place that tells
        keys[:] = wired(["ENTER"]).to_bytes(len(keys), "little")
        self._run_to(rom.MAIN_SCAN)
        marks[rom.MAIN_SCANNED], marks[rom.MAIN_SCAN] = marks[rom.MAIN_SCAN], 0
        keys[:] = bytes(len(keys))
        self._entered = engine.save()

    def check(self, body: bytes) -> bytes | int:
        """A tokenised line as the ROM would store it, or the offset at which it puts its `?`."""
        self._engine.restore(self._entered)
        memory = self._memory
        start = word(memory, rom.E_LINE)
        end = start + len(_NUMBER + body + _END_OF_LINE)
        if end + _HEADROOM > self._computer.cpu.sp:
            return len(body)
        write(memory, start, _NUMBER + body + _END_OF_LINE)
        set_word(memory, rom.K_CUR, end - len(_END_OF_LINE))
        for pointer in (rom.WORKSP, rom.STKBOT, rom.STKEND):
            set_word(memory, pointer, end)
        if not self._run_to(rom.MAIN_SCANNED) or memory[rom.ERR_NR] == _OUT_OF_MEMORY:
            return len(body)
        start += len(_NUMBER)
        stored = memory[start : word(memory, rom.WORKSP) - len(_END_OF_LINE)]
        if memory[rom.ERR_NR] == _NO_ERROR:
            return stored
        return _offset_as_typed(body, stored[: max(word(memory, rom.X_PTR) - start, 0)])

    def _run_to(self, address: int) -> bool:
        cpu = self._computer.cpu
        top = cpu.sp
        for _ in range(_MOST_FRAMES):
            if self._computer.run() != FRAME_DONE:
                return cpu.pc == address
            # The ROM never checks how deep brackets go, and would push them all over the line.
            if top - cpu.sp > max(cpu.sp - word(self._memory, rom.STKEND), _HEADROOM):
                break
        return False


def _offset_as_typed(body: bytes, before_marker: bytes) -> int:
    """The ROM's marker counts the hidden numbers that it had put in by then."""
    offset = at = 0
    while at < len(before_marker) and offset < len(body):
        if before_marker[at] == body[offset]:
            at, offset = at + 1, offset + 1
        else:
            at += _HIDDEN_NUMBER
    return offset
