"""A statement that knows where it came from."""

from typing import NamedTuple

from runhere.languages.assembly.syntax import pasmo, sjasmplus
from runhere.languages.assembly.syntax.signs import is_sjasmplus
from runhere.languages.assembly.syntax.statements import EMPTY, Statement
from runhere.languages.assembly.syntax.tokens import Tokens

Line = int | str  # a row's number in the main file, or else "FILE:ROW"


class Row(NamedTuple):
    """A statement, and its place. Those that colons divide have the same number."""

    file: str  # its path from the main file's folder; empty for that file itself
    number: int  # from 1
    statement: Statement
    column: int | None = None  # where it begins, if its text is no longer the file's

    @property
    def line(self) -> Line:
        return line_of(self.file, self.number)

    @property
    def text(self) -> str:
        return self.statement.text

    @property
    def tokens(self) -> Tokens:
        return self.statement.tokens

    @property
    def operation(self) -> str:
        return self.statement.operation


def line_of(file: str, number: int) -> Line:
    """The name of a row. It has no space or comma, since breakpoints are typed as a list."""
    return f"{'_'.join(file.replace(',', ' ').split())}:{number}" if file else number


def row_of(file: str, number: int, text: str) -> Row:
    """Parse a row that is taken alone, in the dialect that it shows, as one statement."""
    if not is_sjasmplus(text):
        return Row(file, number, pasmo.statement_of(text))
    tokens = [token for token in sjasmplus.tokens_of(text) if token.kind != "comment"]
    whole = sjasmplus.statement_from(text, tokens) if tokens else EMPTY
    return Row(file, number, whole)


def essence_of(text: str) -> str:
    """A row without its spacing, its comment, or the case of its instructions and registers."""
    words = ((each, text[each.start : each.end]) for each in row_of("", 0, text).tokens)
    return " ".join(
        word.lower() if token.kind == "word" or word.lower() in pasmo.RESERVED else word
        for token, word in words
    )
