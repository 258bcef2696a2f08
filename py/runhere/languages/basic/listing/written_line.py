"""One line of a program as it was written, which may be on several rows."""

from bisect import bisect_right
from dataclasses import dataclass, field

from runhere.rows import BLANK


@dataclass
class WrittenLine:
    row: int  # the first, from 0
    text: str
    row_starts: list[int]  # where in `text` each row begins
    number: int = 0
    start: int = 0  # of what follows the number and any label
    as_stored: bool = False
    chars: str = ""  # what follows, unescaped
    indexes: list[int] = field(default_factory=list)  # in `text`, of each of those and of the end

    @property
    def content(self) -> str:
        return self.text.strip(BLANK)

    @property
    def rows(self) -> range:
        return range(self.row, self.row + len(self.row_starts))

    def place(self, index: int) -> tuple[int, int]:
        """The row and column of an index in `text`, both from 0."""
        part = bisect_right(self.row_starts, index) - 1
        return self.row + part, index - self.row_starts[part]
