"""An HTML file's bytes and its text, so that a place in the text can be changed in the bytes."""

import codecs
import re
from bisect import bisect_left
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property

from bs4.dammit import EncodingDetector

from runhere.text import has_unknown_encoding

Edit = tuple[int, int, str]  # the text from one offset to another, and what replaces it

_LINE_ENDING = re.compile(r"\r\n?|\n")


class HtmlSource:
    """A page's file, decoded as a browser would decode it. A byte order mark stays in `text`."""

    def __init__(self, data: bytes) -> None:
        self.data, self._encoding = data, _encoding_of(data)
        self.text = data.decode(self._encoding, "replace")

    @cached_property
    def markup(self) -> str:
        """The text for a parser. As in a browser, each line ending has become a newline."""
        return _LINE_ENDING.sub("\n", self.text)

    def offset(self, row: int, column: int) -> int:
        """Where a parser's place is in `text`. Rows count from 1, and columns from 0."""
        return self._row_starts[row - 1] + column

    def edited(self, edits: Iterable[Edit]) -> bytes:
        """The file with these edits, which do not overlap. Every other byte is as it was."""
        data = self.data
        for start, end, text in sorted(edits, reverse=True):
            before, after = data[: self._byte_at(start)], data[self._byte_at(end) :]
            data = before + text.encode(self._encoding) + after
        return data

    @cached_property
    def _row_starts(self) -> list[int]:
        return [0, *(ending.end() for ending in _LINE_ENDING.finditer(self.text))]

    def _byte_at(self, offset: int) -> int:
        """Found by search, since encoding a text need not give the bytes that it came from."""

        def characters_in(length: int) -> int:
            decoder = codecs.getincrementaldecoder(self._encoding)("replace")
            return len(decoder.decode(self.data[:length]))

        return bisect_left(range(len(self.data) + 1), offset, key=characters_in)


def _encoding_of(data: bytes) -> str:
    if marked := EncodingDetector.strip_byte_order_mark(data)[1]:
        return marked
    declared = EncodingDetector.find_declared_encoding(data, is_html=True) or ""
    with suppress(LookupError, ValueError):
        # The declaration was read as ASCII, so it cannot be true of an encoding such as UTF-16.
        if b"<meta>".decode(declared, "replace") == "<meta>":
            is_western = codecs.lookup(declared).name in ("ascii", "iso8859-1")
            return "cp1252" if is_western else declared
    return "cp1252" if has_unknown_encoding(data) else "utf-8"
