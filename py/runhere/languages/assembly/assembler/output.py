"""The assembler's output. Each byte gets its address at once, and its value at the end."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from runhere.languages.assembly.assembler.assembled import Chunk, Kind
from runhere.languages.assembly.assembler.reporting import SourceDiagnostics
from runhere.languages.assembly.syntax.rows import LimitError, Line, Row

SIZE = 0x10000
MAX_BYTES = 4 * SIZE  # however often ORG goes back over them

Content = Callable[[], bytes]


class Output:
    """The memory that is being assembled into, and a record of which row filled each part."""

    def __init__(self, report: SourceDiagnostics) -> None:
        self.address, self.memory = 0, bytearray(SIZE)
        self._report = report
        self._contents: list[tuple[Row, Chunk, Content]] = []
        self.leads_to: dict[Line, list[int]] = {}
        self.first_origin: int | None = None
        self._spans: list[tuple[int, int, Row]] = []
        self._origin: Row | None = None  # the ORG that has yet to get any bytes
        self._waiting: list[Line] = []
        self._callers: tuple[Line, ...] = ()
        self._total = 0

    @property
    def spans(self) -> list[tuple[int, int, Row]]:
        """The start and end of each run of bytes, with its ORG, or else its first row."""
        return sorted(self._spans, key=lambda span: span[:2])

    @property
    def chunks(self) -> tuple[Chunk, ...]:
        chunks = (chunk for _, chunk, _ in self._contents)
        return tuple(sorted(chunks, key=lambda chunk: chunk.address))

    def move(self, row: Row, address: int) -> None:
        """Carry on at another address, as the ORG in this row says."""
        self.address, self._origin = address, row
        self._waiting.clear()
        if self.first_origin is None:
            self.first_origin = address

    def lead(self, row: Row) -> None:
        """Map the row of a label or a macro's name to the next instruction, if one follows."""
        self._waiting.append(row.line)

    @contextmanager
    def called_from(self, row: Row) -> Iterator[None]:
        """Record that what is added meanwhile comes from a macro that this row called."""
        outer, self._callers = self._callers, (row.line, *self._callers)
        try:
            yield
        finally:
            self._callers = outer

    def add(self, row: Row, kind: Kind, size: int, content: Content) -> None:
        """Reserve `size` bytes for a row. `fill` will call `content` to get them."""
        start, self.address = self.address, self.address + size
        self._total += size
        if self.address > SIZE:
            raise LimitError(row, row.start, "this runs past the end of memory, at 65535")
        if self._total > MAX_BYTES:
            raise LimitError(row, row.start, f"this makes over {MAX_BYTES:,} bytes")
        if not size:
            return
        line = row.line
        self._contents.append((row, Chunk(start, size, kind, line, self._callers), content))
        if kind == "instruction":
            for each in {line, *self._waiting}:
                self.leads_to.setdefault(each, []).append(start)
        self._waiting.clear()
        if self._origin or not self._spans:
            self._spans.append((start, self.address, self._origin or row))
        else:
            self._spans[-1] = self._spans[-1][0], self.address, self._spans[-1][2]
        self._origin = None

    def fill(self) -> None:
        """Write every chunk to memory now that all labels are known, and warn of overlaps."""
        for row, chunk, content in self._contents:
            with self._report.about(row):
                self.memory[chunk.address : chunk.address + chunk.size] = content()
        reached = 0
        for start, end, row in self.spans:
            if start < reached:
                both = f"{start} to {min(end, reached) - 1}"
                self._report.warn(
                    row, row.start, f"two ORGs overlap, at {both}: the later one wins"
                )
            reached = max(reached, end)
