"""One line of a program as it was written, which may be on several rows."""

from bisect import bisect_right
from dataclasses import dataclass, field

from runhere.rows import BLANK


@dataclass
class WrittenLine:
    """A line's text and its place in the listing. `Layout` fills in the fields with defaults."""

    row: int  # the index of its first row
    text: str
    row_starts: list[int]  # where in `text` each row begins
    number: int = 0
    start: int = 0  # the index in `text` of what follows the number and any label
    as_stored: bool = False
    chars: str = ""  # the text from `start` on, unescaped
    indexes: list[int] = field(default_factory=list)  # where each of `chars`, and the end, is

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
