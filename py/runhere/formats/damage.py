"""Damage to a tape. It is fatal only if a Spectrum would meet it before its program had loaded."""

from collections.abc import Iterator
from contextlib import contextmanager

from runhere.errors import RunHereError, counted
from runhere.formats.cursor import Cursor, CutShortError
from runhere.formats.tape import Block, Data, Kind


class DamageLog:
    """Collects a tape's faults while it is read, and raises any that is fatal."""

    def __init__(self, file: Cursor) -> None:
        self._file = file
        self._faults: list[str] = []
        self._program_begun = self._program_whole = False

    @property
    def warnings(self) -> tuple[str, ...]:
        """A warning about the faults that were not fatal, or else about any padding."""
        name, left = self._file.name, self._file.left
        if self._faults:
            first, *others = (each.removeprefix(f"{name}: ") for each in self._faults)
            more = f", and {counted(len(others), 'more fault')}" if others else ""
            return (f"{name}: warning: the tape is damaged after its program: {first}{more}",)
        padding = f"{name}: warning: the file ends with {counted(left, 'byte')} of padding"
        return (padding,) if left else ()

    def passed(self, block: Block) -> None:
        """Note that a block has been read. Call this after any fault in it has been `found`."""
        if isinstance(block, Data):
            self._program_whole |= self._program_begun
            self._program_begun |= bool(block.header and block.header.kind == Kind.PROGRAM)

    def found(self, fault: RunHereError) -> None:
        """Raise a fault, or keep it as a warning if the first program is already whole."""
        if not self._program_whole:
            raise fault
        self._faults.append(str(fault))

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Wrap the loop over the blocks, so that a block that is cut short ends it as a fault."""
        try:
            yield
        except CutShortError as fault:
            self.found(fault)
