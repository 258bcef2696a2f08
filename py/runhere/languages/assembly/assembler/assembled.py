"""What a source comes to: its bytes, and where each came from."""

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


class Segment(NamedTuple):
    """The addresses that were filled after one ORG."""

    start: int
    end: int
    origin: Diagnostic  # that ORG's place, for a machine that cannot take the code there


class SourceLine(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True, eq=False)
class Assembled:
    texts: dict[str, list[str]] = field(default_factory=dict)  # by file; the main one's is ""
    files: dict[str, bytes] = field(default_factory=dict)  # that were named, text or not
    start: int = 0
    code: bytes = b""  # from the lowest address to the highest, with zeros in any gaps
    entry: int = 0
    spans: tuple[Segment, ...] = ()  # these two are in order of address
    pieces: tuple[Chunk, ...] = ()
    labels: dict[str, int] = field(default_factory=dict)  # of places in the code
    namesakes: dict[str, list[int]] = field(default_factory=dict)  # a LOCAL one may be in several
    constants: dict[str, int] = field(default_factory=dict)
    leads_to: dict[Line, list[int]] = field(default_factory=dict)  # the instructions of each row
    warnings: tuple[Diagnostic, ...] = ()

    @property
    def rows(self) -> list[str]:
        """Of the main file."""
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
        """What tells it from another program, in which its labels and comments count."""
        return self.text.encode(errors="replace")

    def piece_at(self, address: int) -> Chunk | None:
        at = bisect_right(self.pieces, address, key=lambda piece: piece.address) - 1
        found = self.pieces[at] if at >= 0 else None
        return found if found and address < found.address + found.size else None

    def pieces_from(self, address: int) -> Iterator[Chunk]:
        first = bisect_left(self.pieces, address, key=lambda piece: piece.address)
        return (self.pieces[at] for at in range(first, len(self.pieces)))
