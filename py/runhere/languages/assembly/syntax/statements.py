"""A row's label, its operation and what follows that."""

from collections.abc import Collection
from typing import NamedTuple

from runhere.languages.assembly.lint import advice
from runhere.languages.assembly.syntax.rows import Row, SourceError, Tokens, is_sign, split
from runhere.languages.assembly.syntax.tokens import OPERATIONS, Token

NAMING = ("equ", "defl", "macro")  # their label is not an address


class Statement(NamedTuple):
    """A row, parsed into its label, its operation and the tokens of its operands."""

    row: Row
    label: Token | None
    operation: Token | None  # a reserved word, or a macro's name
    rest: Tokens

    @property
    def word(self) -> str:
        """The instruction or directive, or "" for a macro's name or no operation."""
        return self.operation.text if self.operation and self.operation.kind == "word" else ""

    def error(self, message: str) -> SourceError:
        """An error that points at the operation."""
        return SourceError(self.row, self.operation.start if self.operation else 0, message)

    def parts(self, least: int, most: int = 1 << 30) -> list[Tokens]:
        """The operands. Raises SourceError if there are too few or too many."""
        parts = split(self.rest)
        if len(parts) < least:
            raise self.error(
                f"{self.word.upper()} needs {'more' if parts else 'something'} after it"
            )
        if len(parts) > most:
            takes = "has too much" if most else "takes nothing"
            raise self.error(f"{self.word.upper()} {takes} after it")
        return parts

    def name_in(self, part: Tokens) -> Token:
        """The name that an operand consists of. Raises SourceError if it is anything else."""
        if len(part) != 1 or part[0].kind != "name":
            raise _not_a_name(self.row, part[0]) if part else self.error("a name is missing here")
        return part[0]


def statement_of(row: Row, macros: Collection[str]) -> Statement:
    """Parse a row, given the names of the macros so far. Raises SourceError if it is wrong."""
    tokens, label = row.tokens, None
    if len(tokens) > 1 and (is_sign(tokens[1], ":") or tokens[1][:2] in _NAMING_WORDS):
        label, tokens = tokens[0], tokens[1 + is_sign(tokens[1], ":") :]
    elif tokens and tokens[0].kind == "name" and tokens[0].text not in macros:
        label, tokens = tokens[0], tokens[1:]
    if label and label.kind != "name":
        raise _not_a_name(row, label)
    if not tokens:
        return Statement(row, label, None, ())
    first = tokens[0]
    if first.text in (
        OPERATIONS if first.kind == "word" else macros if first.kind == "name" else ()
    ):
        return Statement(row, label, first, tokens[1:])
    raise _no_operation(row, label, first, macros)


_NAMING_WORDS = [("word", word) for word in NAMING]


def _not_a_name(row: Row, token: Token) -> SourceError:
    written = row.written([token])
    if token.kind == "word":
        return SourceError(row, token.start, f"{written} is a reserved word: choose another name")
    return SourceError(row, token.start, f"a name is wanted here, such as loop, and not {written}")


def _no_operation(
    row: Row, label: Token | None, first: Token, macros: Collection[str]
) -> SourceError:
    """With no colon, what was taken for a label may be an instruction that is misspelt."""
    if first.kind == "error":
        return SourceError(row, first.start, first.text)
    if not label and first.kind == "number":
        number = row.written([first])
        message = f"a number is not an instruction: write db {number}, or join it to the row above"
        return SourceError(row, first.start, message)
    if label and is_sign(first, "="):
        return SourceError(row, first.start, f"write {label.text[:40]} EQU, and then its value")
    is_sure = label and (
        is_sign(row.tokens[1], ":")
        or (first.kind == "name" and not label.start and not advice.is_typo(label.text))
    )
    culprit = first if is_sure or not label else label
    return SourceError(row, culprit.start, advice.unknown_operation(row.written([culprit]), macros))
