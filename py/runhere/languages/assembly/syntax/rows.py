"""A row of source that knows where it came from, and what can be wrong with one."""

from collections.abc import Sequence
from typing import NamedTuple

from runhere.languages.assembly.syntax.tokens import OPERATIONS, Token, tokens_of

Tokens = Sequence[Token]
Line = int | str  # a row's number in the main file, or else "FILE:ROW"


class Row(NamedTuple):
    """One row of one source file, with its tokens."""

    file: str  # its path from the main file's folder; empty for that file itself
    number: int  # from 1
    text: str
    tokens: Tokens  # without its comment, or an old assembler's line number
    operation: str  # its instruction or directive, if it has one

    @property
    def line(self) -> Line:
        return line_of(self.file, self.number)

    @property
    def start(self) -> int:
        return self.tokens[0].start if self.tokens else 0

    def written(self, tokens: Tokens) -> str:
        """As much of the row as some of its tokens take up, for a message."""
        return self.text[tokens[0].start : tokens[-1].end][:40]


class SourceError(Exception):
    """An error in one row. Assembly goes on with the next."""

    def __init__(self, row: Row, column: int, message: str) -> None:
        super().__init__(message)
        self.row, self.column, self.message = row, column, message


class LimitError(SourceError):
    """An error that ends the assembly, since there is no point in going on."""


def line_of(file: str, number: int) -> Line:
    """The name of a row. It has no space or comma, since breakpoints are typed as a list."""
    return f"{'_'.join(file.replace(',', ' ').split())}:{number}" if file else number


def row_of(file: str, number: int, text: str, *, is_numbered: bool = False) -> Row:
    """Tokenise a row. A number alone is taken for a line number only if `is_numbered`."""
    tokens = _without_comment(text)
    if has_line_number(text) or (is_numbered and len(tokens) == 1 and _is_decimal(tokens[0])):
        tokens = tokens[1:]
    return Row(file, number, text, tokens, operation_in(tokens))


def has_line_number(text: str) -> bool:
    """Whether a row has an old assembler's line number before its label or its operation."""
    tokens = tokens_of(text)
    return len(tokens) > 1 and _is_decimal(tokens[0]) and tokens[1].kind in ("name", "word")


def _is_decimal(token: Token) -> bool:
    return token.kind == "number" and token.text.isdigit()


def _without_comment(text: str) -> Tokens:
    tokens = tokens_of(text)
    return tokens[:-1] if tokens and tokens[-1].kind == "comment" else tokens


def operation_in(tokens: Tokens) -> str:
    """A row's instruction or directive, or "". It follows any label, even a pasted one."""
    word = next((token for token in tokens if token.kind == "word"), None)
    return word.text if word and word.text in OPERATIONS else ""


def is_sign(token: Token, *signs: str) -> bool:
    """Whether a token is one of these punctuation marks or operators."""
    return token.kind == "sign" and token.text in signs


def split(tokens: Tokens) -> list[Tokens]:
    """Split tokens at their commas. No tokens give no parts."""
    parts: list[Tokens] = []
    start = 0
    for at, token in enumerate(tokens):
        if token.text == "," and token.kind == "sign":
            parts.append(tokens[start:at])
            start = at + 1
    return [*parts, tokens[start:]] if tokens else []
