"""IF, MACRO, REPT and IRP: which rows are assembled, how often, and with what arguments."""

from collections.abc import Sequence
from dataclasses import dataclass

from runhere.languages.assembly.syntax.rows import (
    LimitError,
    Row,
    SourceError,
    Tokens,
    is_sign,
    operation_in,
)
from runhere.languages.assembly.syntax.tokens import Token, name_token

MAX_WORK = 100_000  # rows, counting each time that one is gone through
MAX_PARTS = 10 * MAX_WORK  # tokens, counted in the same way

OPENERS = ("macro", "rept", "irp")


@dataclass
class Arguments:
    """The parameters of one use of a macro or one turn of IRP, and the tokens given for them."""

    names: list[str]
    values: list[Tokens]
    of_macro: bool  # False if they are IRP's


class Budget:
    """How many more rows and tokens may be processed, so that any expansion soon ends."""

    def __init__(self) -> None:
        self._rows, self._parts = MAX_WORK, MAX_PARTS

    def spend(self, row: Row, rows: int, parts: int = 0) -> None:
        """Count rows and tokens as processed. Raises LimitError if that passes a limit."""
        self._parts -= parts
        self.require(row, rows)
        self._rows -= rows

    def require(self, row: Row, rows: int) -> None:
        """Raise LimitError unless there is room left for this many rows."""
        if rows > self._rows or self._parts < 0:
            limit = f"{MAX_WORK:,} rows, or {MAX_PARTS:,} words and signs"
            raise LimitError(row, row.start, f"with its repeats, this source is over {limit}")


def end_of_block(rows: Sequence[Row], at: int) -> int:
    """The index of the ENDM for the row at `at`."""
    depth = 0
    for index in range(at, len(rows)):
        depth += (rows[index].operation in OPENERS) - (rows[index].operation == "endm")
        if not depth:
            return index
    raise LimitError(rows[at], rows[at].start, f"this {rows[at].operation.upper()} has no ENDM")


def end_of_branch(rows: Sequence[Row], at: int) -> int:
    """The index of the ELSE or ENDIF for the IF or ELSE at `at`, or else the count of rows."""
    depth, index = 0, at + 1
    while index < len(rows):
        operation = rows[index].operation
        if not depth and operation in ("else", "endif"):
            break
        depth += (operation == "if") - (operation == "endif")
        index = (end_of_block(rows, index) if operation in OPENERS else index) + 1
    return index


def filled_in(row: Row, layers: Sequence[Arguments], budget: Budget) -> Row:
    """The row with arguments in place of parameters.

    An argument takes its parameter's columns, so that an error in it is shown there.
    """
    tokens = row.tokens
    for layer in layers:
        given = dict.fromkeys(layer.names, ()) | dict(zip(layer.names, layer.values, strict=False))
        filled: list[Token] = []
        for token in tokens:
            if token.kind == "name" and token.text in given:
                budget.spend(row, 0, len(given[token.text]))
                filled += (Token(*each[:2], *token[2:4], each.value) for each in given[token.text])
            else:
                filled.append(token)
        tokens = filled
    tokens = _pasted(row, tokens)
    return row._replace(tokens=tokens, operation=operation_in(tokens))


def _pasted(row: Row, tokens: Tokens) -> Tokens:
    """`a##b` is `ab`. A number joins as four hexadecimal digits."""
    found: list[Token] = []
    rest = iter(tokens)
    for token in rest:
        if not is_sign(token, "##"):
            found.append(token)
            continue
        if not (found and (right := next(rest, None))):
            raise SourceError(row, token.start, "## needs a name on each side")
        left = found.pop()
        text = "".join(
            f"{it.value:04X}" if it.kind == "number" else it.text for it in (left, right)
        )
        found.append(name_token(text[:1000], left.start, right.end))
    return found
