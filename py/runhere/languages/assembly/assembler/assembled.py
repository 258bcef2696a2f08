"""The result of assembling a source: its bytes, and the row that each came from."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from runhere.diagnostics import Diagnostic
from runhere.languages.assembly.syntax.rows import Line

Kind = Literal["instruction", "bytes", "words"]


class Chunk(NamedTuple):
    """What one row put into memory."""

    address: int
    size: int
    kind: Kind
    line: Line
    callers: tuple[Line, ...] = ()  # the rows that called the macros it is in, innermost first


class Segment(NamedTuple):
    """The addresses that were filled after one ORG."""

    start: int
    end: int
    origin: Diagnostic  # that ORG's place, for a machine that cannot take the code there


class SourceLine(NamedTuple):
    """A row of the main file, numbered from 1."""

    number: int
    text: str


@dataclass(frozen=True, eq=False)
class Assembled:
    """An assembled program: its source, its machine code, and the maps between the two."""

    texts: dict[str, list[str]] = field(default_factory=dict)  # by file; the main one's is ""
    files: dict[str, bytes] = field(default_factory=dict)  # each INCLUDE or INCBIN file
    dialect: str = "pasmo"  # that it was read in
    start: int = 0
    code: bytes = b""  # from the lowest address to the highest, with zeros in any gaps
    entry: int = 0
    spans: tuple[Segment, ...] = ()  # these two are in order of address
    chunks: tuple[Chunk, ...] = ()
    labels: dict[str, int] = field(default_factory=dict)  # each label's address
    label_addresses: dict[str, list[int]] = field(default_factory=dict)  # LOCAL labels repeat
    constants: dict[str, int] = field(default_factory=dict)
    leads_to: dict[Line, list[int]] = field(default_factory=dict)  # the instructions of each row
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def rows(self) -> list[str]:
        """The rows of the main file."""
        return self.texts.get("", [])

    @property
    def text(self) -> str:
        return "\n".join(self.rows)

    @cached_property
    def lines(self) -> list[SourceLine]:
        return [SourceLine(*each) for each in enumerate(self.rows, 1)]

    @cached_property
    def names(self) -> dict[str, int]:
        return self.constants | self.labels

    def to_bytes(self) -> bytes:
        """The source as bytes, so that programs differ even if only a label or comment does."""
        return self.text.encode(errors="replace")

    def chunk_at(self, address: int) -> Chunk | None:
        """The chunk that covers an address, if any does."""
        at = bisect_right(self.chunks, address, key=lambda chunk: chunk.address) - 1
        found = self.chunks[at] if at >= 0 else None
        return found if found and address < found.address + found.size else None

    def line_at(self, address: int) -> Line:
        """The row that an address came from, or else the first that made any bytes."""
        return (self.chunk_at(address) or self.chunks[0]).line

    def callers_at(self, address: int) -> tuple[Line, ...]:
        """The rows that called the macros that an address came from, innermost first."""
        return chunk.callers if (chunk := self.chunk_at(address)) else ()

    def bytes_of(self, chunk: Chunk) -> bytes:
        """What one row put into memory."""
        return self.code[chunk.address - self.start : chunk.address - self.start + chunk.size]

    def chunks_from(self, address: int) -> Iterator[Chunk]:
        """The chunks that start at or after an address, in order."""
        first = bisect_left(self.chunks, address, key=lambda chunk: chunk.address)
        return (self.chunks[at] for at in range(first, len(self.chunks)))
