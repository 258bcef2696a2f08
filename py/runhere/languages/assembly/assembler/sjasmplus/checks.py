"""ASSERT and DISPLAY, which speak to the programmer once every label is known."""

from collections.abc import Callable

from runhere.diagnostics import printable
from runhere.languages.assembly.assembler.numbers import Value, known
from runhere.languages.assembly.assembler.sjasmplus.context import SjasmplusContext
from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import is_sign

LONGEST_MESSAGE = 200  # characters, of DISPLAY or ASSERT

_FORMATS: dict[str, Callable[[int], str]] = {
    "h": lambda number: f"0x{number & 0xFFFF_FFFF:04X}",
    "d": str,
    "a": lambda number: f"0x{number & 0xFFFF_FFFF:04X}, {number}",
    "b": lambda number: f"0b{number & 0xFF:08b}",
    "c": lambda number: repr(chr(number & 0xFF)),
}


def assertion(context: SjasmplusContext, statement: Statement) -> None:
    condition = statement.parts(1)[0]
    value = context.value(condition)

    def check() -> None:
        if not known(value).exact:
            written = statement.written(statement.rest, LONGEST_MESSAGE)
            raise SourceError(condition[0].start, f"this ASSERT fails: {written}")

    context.report.at_the_end(context.row, check)


def display(context: SjasmplusContext, statement: Statement) -> None:
    """DISPLAY makes a note. A key such as /D says how to write the numbers that follow it."""
    pieces: list[str | tuple[Callable[[int], str], Value]] = []
    row, write = context.row, _FORMATS["h"]
    for part in statement.parts(1):
        if len(part) == 2 and is_sign(part[0], "/"):
            write = _FORMATS.get(part[1].text.lower(), write)
        elif len(part) == 1 and part[0].kind == "string":
            pieces.append(part[0].text[:LONGEST_MESSAGE])
        else:
            pieces.append((write, context.value(part)))

    def note() -> None:
        text = "".join(it if isinstance(it, str) else it[0](known(it[1]).exact) for it in pieces)
        context.report.warn(row, statement.start, printable(text[:LONGEST_MESSAGE]), "note")

    context.report.at_the_end(row, note)
