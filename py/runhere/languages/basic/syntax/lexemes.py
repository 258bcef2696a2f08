"""A stored line, cut into the lexemes that the ROM steps over when it looks along one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from runhere.hardware.charset import KEYWORDS, TOKENS

CONTROL = rb"[\x10-\x15].|[\x16\x17].."  # a colour or position code, with its values

_LEXEME = re.compile(
    rb"""(?P<string>"[^"]*"?)
    | (?P<name>[A-Za-z](?:[A-Za-z0-9 ]*[A-Za-z0-9])?)
    | (?P<number>[0-9.][0-9. ]*(?:[eE]\ *[-+]?\ *[0-9][0-9 ]*)?)
    | (?P<hidden>\x0e.{5})
    | (?P<keyword>[\xa5-\xff])
    | (?P<control>%b)
    | (?P<sign>.)"""
    % CONTROL,
    re.S | re.X,
)


class Lexeme(NamedTuple):
    """A keyword, name, number, string or other unit of a stored line, with its offset."""

    kind: str  # a group of the pattern above, or "comment"
    offset: int
    data: bytes

    @property
    def keyword(self) -> str | None:
        return KEYWORDS[self.data[0]] if self.kind == "keyword" else None

    @property
    def end(self) -> int:
        return self.offset + len(self.data)

    @property
    def ends_statement(self) -> bool:
        return self.kind != "comment" and (self.data == b":" or self.keyword == "THEN")

    @property
    def is_skipped(self) -> bool:
        """Whether this is a space or a colour code, which the ROM reads past."""
        return self.kind == "control" or self.data == b" "


def lexemes(body: bytes) -> Iterator[Lexeme]:
    """Cut a line's body into lexemes. All that follows REM is one comment."""
    for match in _LEXEME.finditer(body):
        yield Lexeme(str(match.lastgroup), match.start(), match[0])
        if match[0][0] == TOKENS["REM"]:
            if match.end() < len(body):
                yield Lexeme("comment", match.end(), body[match.end() :])
            return


def typed(body: bytes) -> bytes:
    """A line as it was typed, before the ROM hid numbers in it."""
    return b"".join(lexeme.data for lexeme in lexemes(body) if lexeme.kind != "hidden")
