"""The assembler's output. Each byte gets its address at once, and its value at the end."""

from collections.abc import Iterator
from contextlib import contextmanager
from operator import itemgetter

from runhere.languages.assembly.assembler.assembled import Chunk, Kind
from runhere.languages.assembly.assembler.encoding import Content
from runhere.languages.assembly.assembler.reporting import SourceDiagnostics
from runhere.languages.assembly.syntax.errors import FatalError, SourceError
from runhere.languages.assembly.syntax.rows import Line, Row

SIZE = 0x10000
MAX_BYTES = 4 * SIZE  # however often ORG goes back over them


class Output:
    """The memory that is being assembled into, and a record of which row filled each part."""

    def __init__(self, report: SourceDiagnostics) -> None:
        self.address = 0
        self.chunks: list[Chunk] = []  # in the order in which they were added
        self.leads_to: dict[Line, list[int]] = {}
        self.first_origin: int | None = None
        self._report = report
        self._rows: list[Row] = []  # these two go with `chunks`
        self._contents: list[Content] = []
        self._spans: list[tuple[int, int, Row]] = []  # those that an ORG has ended
        self._start = 0  # of the present span
        self._origin: Row | None = None  # its ORG, or else its first row
        self._waiting: list[Line] = []
        self._callers: tuple[Line, ...] = ()
        self._total = 0

    @property
    def spans(self) -> list[tuple[int, int, Row]]:
        """The start and end of each run of bytes, with its ORG, or else its first row."""
        return sorted([*self._spans, *self._present_span()], key=itemgetter(0, 1))

    def move(self, row: Row, address: int) -> None:
        """Carry on at another address, as the ORG in this row says."""
        self._spans += self._present_span()
        self.address = self._start = address
        self._origin = row
        self._waiting.clear()
        if self.first_origin is None:
            self.first_origin = address

    def lead(self, row: Row) -> None:
        """Map the row of a label or a macro's name to the next instruction, if one follows."""
        self._waiting.append(row.line)

    @contextmanager
    def called_from(self, row: Row) -> Iterator[None]:
        """Record that what is added meanwhile comes from a macro that this row called."""
        self.lead(row)
        outer, self._callers = self._callers, (row.line, *self._callers)
        try:
            yield
        finally:
            self._callers = outer

    def add(self, row: Row, kind: Kind, size: int, content: Content) -> None:
        """Reserve `size` bytes for a row."""
        start = self.address
        self.address += size
        self._total += size
        if self.address > SIZE:
            raise FatalError(row.statement.start, "this runs past the end of memory, at 65535")
        if self._total > MAX_BYTES:
            raise FatalError(row.statement.start, f"this makes over {MAX_BYTES:,} bytes")
        if not size:
            return
        line = row.line if row.file else row.number
        self.chunks.append(Chunk(start, size, kind, line, self._callers))
        self._rows.append(row)
        self._contents.append(content)
        if kind == "instruction":
            for each in {line, *self._waiting} if self._waiting else (line,):
                self.leads_to.setdefault(each, []).append(start)
        self._waiting.clear()

    def filled(self) -> bytearray:
        """All of memory, now that every label is known. Overlaps get a warning."""
        memory = bytearray(SIZE)
        for row, chunk, content in zip(self._rows, self.chunks, self._contents, strict=True):
            try:
                data = content() if callable(content) else content
                memory[chunk.address : chunk.address + chunk.size] = data
            except (SourceError, RecursionError) as error:
                self._report.error(row, error)
        reached = 0
        for start, end, row in self.spans:
            if start < reached:
                both = f"{start} to {min(end, reached) - 1}"
                message = f"two ORGs overlap, at {both}: the later one wins"
                self._report.warn(row, row.statement.start, message)
            reached = max(reached, end)
        return memory

    def _present_span(self) -> list[tuple[int, int, Row]]:
        if self.address == self._start:
            return []
        return [(self._start, self.address, self._origin or self._rows[0])]
