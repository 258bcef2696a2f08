"""Pasmo's directives, other than those that steer the flow."""

from collections.abc import Callable
from functools import lru_cache, partial

from runhere.languages.assembly.assembler import directives
from runhere.languages.assembly.assembler.context import Context
from runhere.languages.assembly.assembler.encoding import Instruction, operand_of
from runhere.languages.assembly.assembler.numbers import WORD, Number, as_count, as_word
from runhere.languages.assembly.assembler.pasmo.expressions import PasmoParser
from runhere.languages.assembly.assembler.pasmo.scopes import Scopes
from runhere.languages.assembly.syntax import pasmo
from runhere.languages.assembly.syntax.instructions import MNEMONICS
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import REMEMBERED_ROWS, Token, split


class PasmoContext(Context[Scopes]):
    """A pass through a source in Pasmo's dialect. One is enough, since no size may look ahead."""

    DIALECT = "Pasmo"
    PARSER = PasmoParser
    OPERATIONS = pasmo.OPERATIONS
    CONSTANTS = ("equ",)

    def here(self) -> Number:
        """Just past the end of memory, the address wraps round to 0."""
        return Number(self.address & WORD, 1, False, self.address > WORD)

    def _may_be_misspelt(self, statement: Statement, name: Token) -> bool:
        is_indented = statement.text[: name.start].isspace()
        return is_indented or super()._may_be_misspelt(statement, name)


@lru_cache(REMEMBERED_ROWS)
def instruction_of(statement: Statement) -> Instruction:
    """Parse an instruction. Raises SourceError if the Z80 has no such one."""
    mnemonic, parts = statement.operation, split(statement.rest)
    operands = [operand_of(statement, mnemonic, part, PasmoParser) for part in parts]
    return Instruction(statement, mnemonic, operands)


def _instruction(context: PasmoContext, statement: Statement) -> None:
    directives.place(context, instruction_of(statement))


def _origin(context: PasmoContext, statement: Statement) -> None:
    """ORG. A label before it has the new address."""
    (origin,) = statement.parts(1, 1)
    context.output.move(context.row, context.now(origin, as_word, context.address & WORD))
    context.mark_address()
    if statement.label:
        context.label(statement, statement.label, context.here())


def _space(context: PasmoContext, statement: Statement) -> None:
    size, *filler = statement.parts(1, 2)
    count, fill = context.now(size, as_count), context.value(filler[0]) if filler else Number(0)
    byte = directives.packed((filler or [size])[0][0], fill, 1)
    context.output.add(context.row, "bytes", count, lambda: directives.data_of(byte) * count)


def _file(context: PasmoContext, statement: Statement) -> None:
    """INCBIN, or an INCLUDE, whose rows are in place already unless its file is wrong."""
    if len(statement.rest) != 1 or (name := statement.rest[0]).kind != "text":
        raise statement.error(f"{statement.operation.upper()} needs one file's name, and no more")
    data = context.sources.files[context.sources.path_of(context.row, name, nearest=False)]
    if statement.operation == "incbin":
        context.output.add(context.row, "bytes", len(data), data)


def _error(_context: PasmoContext, statement: Statement, /) -> None:
    raise statement.error(statement.rest[0].text[:200] if statement.rest else "an error")


def _warning(context: PasmoContext, statement: Statement) -> None:
    message = statement.rest[0].text[:200] if statement.rest else "a warning"
    context.report.warn(context.row, statement.start, message)


DIRECTIVES: dict[str, Callable[[PasmoContext, Statement], None]] = directives.by_name(
    (" ".join(MNEMONICS), _instruction),
    ("org", _origin),
    ("equ", directives.define),
    ("defl", partial(directives.define, kind="defl")),
    ("db defb defm", directives.define_bytes),
    ("dw defw", directives.define_words),
    ("ds defs", _space),
    ("include incbin", _file),
    ("public", directives.ignore),
    (".error", _error),
    (".warning", _warning),
)
