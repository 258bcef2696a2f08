"""The directives with which sjasmplus writes files. Here they tell where the program starts."""

from collections.abc import Callable

from runhere.languages.assembly.assembler.numbers import as_word
from runhere.languages.assembly.assembler.sjasmplus.context import SjasmplusContext
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import Tokens

# Which operand is the address of the bytes that are saved. For SAVETAP, it goes by their kind.
_SAVED_FROM = {"savebin": 1, "savehex": 1, "save3dos": 1, "savehob": 2, "savetrd": 2}
_TAPED_FROM = {"code": 3, "headless": 2}


def save(context: SjasmplusContext, statement: Statement) -> None:
    """SAVESNA, SAVETAP, SAVEBIN and the like write nothing, but tell where the program starts."""
    word, parts = statement.operation, statement.parts(1)

    def address(part: Tokens) -> Callable[[], int]:
        value = context.later(part, as_word)
        context.report.at_the_end(context.row, value)
        return value

    if word in ("savesna", "savetap") and len(parts) == 2:
        start = address(parts[1])
        context.snapshot_start = context.snapshot_start or start
    elif word == "savetap" and len(parts) > 4 and statement.written(parts[1]).lower() == "basic":
        context.basic.append((address(parts[3]), address(parts[4])))
    elif len(parts) > 2:
        at = _SAVED_FROM.get(word) or _TAPED_FROM.get(statement.written(parts[1]).lower())
        if at and at < len(parts):
            context.file_starts.append(address(parts[at]))


def output(context: SjasmplusContext, _statement: Statement, /) -> None:
    """OUTPUT's file would begin with the next byte, wherever an ORG puts that."""
    chunks, count = context.output.chunks, len(context.output.chunks)
    context.file_starts.append(lambda: chunks[count].address if count < len(chunks) else -1)
