"""Damage to a tape. It is fatal only if a Spectrum would meet it before its program had loaded."""

from collections.abc import Iterator
from contextlib import contextmanager

from runhere.errors import RunHereError, counted
from runhere.formats.cursor import Cursor, CutShortError
from runhere.formats.tape import Block, Data, Kind


class Damage:
    def __init__(self, file: Cursor) -> None:
        self._file = file
        self._faults: list[str] = []
        self._program_begun = self._program_whole = False

    @property
    def warnings(self) -> tuple[str, ...]:
        name, left = self._file.name, self._file.left
        if self._faults:
            first, *others = (each.removeprefix(f"{name}: ") for each in self._faults)
            more = f", and {counted(len(others), 'more fault')}" * bool(others)
            return (f"{name}: warning: the tape is damaged after its program: {first}{more}",)
        padding = f"{name}: warning: the file ends with {counted(left, 'byte')} of padding"
        return (padding,) if left else ()

    def passed(self, block: Block) -> None:
        """Call this for each block in turn, after any fault in it has been `found`."""
        if isinstance(block, Data):
            self._program_whole |= self._program_begun
            self._program_begun |= bool(block.header and block.header.kind == Kind.PROGRAM)

    def found(self, fault: RunHereError) -> None:
        if not self._program_whole:
            raise fault
        self._faults.append(str(fault))

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Around the loop over the blocks, which one that is cut short ends."""
        try:
            yield
        except CutShortError as fault:
            self.found(fault)
