"""The ROM's own syntax check, which also gives each number its hidden five bytes."""

from runhere.hardware.charset import ENTER
from runhere.hardware.computer import STOP
from runhere.hardware.keyboard.matrix import wired
from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.marks import Mark
from runhere.hardware.rom48.system import STACK_HEADROOM, System
from runhere.machine.engine.engines import PythonEngine
from runhere.machine.engine.memory import word

_NUMBER = b"1"  # any line number does: it is what makes this a line and not a command
_END_OF_LINE = bytes([ENTER, 0x80])
_NO_ERROR, _OUT_OF_MEMORY = 0xFF, 3
_HIDDEN_NUMBER = 6  # bytes, with its marker


class SyntaxChecker:
    """Checks lines of BASIC by giving them to the ROM's editor, on a machine of its own."""

    def __init__(self, engine: PythonEngine[System]) -> None:
        """Take over an engine that is at the copyright message, and give its editor ENTER."""
        self._engine, self._computer = engine, engine.computer
        marks, keys = engine.computer.marks, engine.computer.ula.keys
        marks[rom.KEYBOARD] = marks[rom.K_END] = 0  # The key queue must not interfere.
        # Any mark will do, since PC shows where the core stopped.
        marks[rom.MAIN_SCAN] = Mark.STATEMENT | STOP
        keys[:] = wired(["ENTER"]).to_bytes(len(keys), "little")
        self._run_to(rom.MAIN_SCAN)
        marks[rom.MAIN_SCANNED], marks[rom.MAIN_SCAN] = marks[rom.MAIN_SCAN], 0
        keys[:] = bytes(len(keys))
        self._entered, self._line_start = (
            engine.save(),
            word(engine.computer.ula.memory, rom.E_LINE),
        )

    def check(self, body: bytes) -> bytes | int:
        """A tokenised line as the ROM would store it, or the offset at which it puts its `?`."""
        self._engine.restore(self._entered)
        # This skips the checks in `Memory`, which would take a fifth of the time.
        raw, start = self._computer.ula.memory, self._line_start
        end = start + len(_NUMBER + body + _END_OF_LINE)
        if end + STACK_HEADROOM > self._computer.cpu.sp:
            return len(body)
        raw[start:end] = _NUMBER + body + _END_OF_LINE
        raw[rom.K_CUR : rom.K_CUR + 2] = (end - len(_END_OF_LINE)).to_bytes(2, "little")
        raw[rom.WORKSP : rom.STKEND + 2] = end.to_bytes(2, "little") * 3  # with STKBOT between
        if not self._run_to(rom.MAIN_SCANNED) or raw[rom.ERR_NR] == _OUT_OF_MEMORY:
            return len(body)
        start += len(_NUMBER)
        stored = bytes(raw[start : word(raw, rom.WORKSP) - len(_END_OF_LINE)])
        if raw[rom.ERR_NR] == _NO_ERROR:
            return stored
        return _offset_as_typed(body, stored[: max(word(raw, rom.X_PTR) - start, 0)])

    def _run_to(self, address: int) -> bool:
        self._computer.run_to_stop()
        return bool(self._computer.in_frame) and self._computer.cpu.pc == address


def _offset_as_typed(body: bytes, before_marker: bytes) -> int:
    """The ROM's marker counts the hidden numbers that it had put in by then."""
    offset = at = 0
    while at < len(before_marker) and offset < len(body):
        if before_marker[at] == body[offset]:
            at, offset = at + 1, offset + 1
        else:
            at += _HIDDEN_NUMBER
    return offset
