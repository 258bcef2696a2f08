"""The tokens of both dialects. Any text has them: what cannot be read is an `error` token."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from runhere.rows import plain

REMEMBERED_ROWS = 16384  # so that an editor is spared those that did not change
BYTE_ESCAPE = 0xE000  # in a string's text, chr(BYTE_ESCAPE + n) is the byte n, however high

Kind = Literal["word", "name", "label", "number", "string", "sign", "text", "comment", "error"]


class Token(NamedTuple):
    """One token of a row. A "word" is the assembler's, and a "name" is the programmer's own.

    A "label" is a name that its column marks as one, and a "text" follows rules of its own.
    """

    kind: Kind
    text: str  # a word in lower case; a string without its quotes and escapes; an error's reason
    start: int  # in the row
    end: int
    value: int = 0  # the value of a number


Tokens = Sequence[Token]

# A long source has 60,000 tokens, and this makes one in half the time that `Token(...)` takes.
new_token: Callable[[tuple[Kind, str, int, int, int]], Token] = partial(tuple.__new__, Token)


def as_typed(row: str) -> str:
    """A row without any typography that a web page gave it."""
    return row if row.isascii() and row.isprintable() else plain(row)


def is_sign(token: Token, *signs: str) -> bool:
    """Whether a token is one of these punctuation marks or operators."""
    return token.text in signs and token.kind == "sign"


def split(tokens: Tokens, separator: str = ",") -> list[Tokens]:
    """Split tokens at their commas. No tokens give no parts."""
    parts: list[Tokens] = []
    start = 0
    for at, token in enumerate(tokens):
        if token.text == separator and token.kind == "sign":
            parts.append(tokens[start:at])
            start = at + 1
    return [*parts, tokens[start:]] if tokens else []


class Notation(NamedTuple):
    """The ways in which a dialect writes numbers."""

    prefixes: Mapping[str, int]  # each with its base
    suffixes: Mapping[str, int]
    separators: str  # which may stand between digits

    def token(self, text: str, start: int, end: int) -> Token:
        """The token for a text that begins as a number does."""
        if len(text) < 10 and text.isdigit():
            return new_token(("number", text, start, end, int(text)))
        body = (text[0] + "".join(each for each in text[1:] if each not in self.separators)).lower()
        readings = (
            (body[2:], self.prefixes.get(body[:2])),
            (body[1:], self.prefixes.get(body[0])),
            (body[:-1], self.suffixes.get(body[-1])),
            (body, 10),
        )
        for digits, base in readings:
            if base and 0 < len(digits) <= 32 and not digits.strip("0123456789abcdef"[:base]):
                return Token("number", text, start, end, int(digits, base))
        forms = "write as in 255, $FF, 0FFh or %1010"
        return Token("error", f"{text[:40]} is not a number: {forms}", start, end)


def error_token(text: str, start: int, end: int) -> Token:
    """The token for a stray character, or for a string that is never closed."""
    if text[0] in "\"'":
        return Token("error", "this string has no closing quote", start, end)
    shown = text if text.isprintable() else f"U+{ord(text):04X}"
    return Token(
        "error", f"{shown} can stand only in a string, or after ; in a comment", start, end
    )
