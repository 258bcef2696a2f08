"""sjasmplus's instructions: other spellings, fake ones, and several in one statement."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, product
from typing import NamedTuple

from runhere.languages.assembly.assembler.encoding import (
    Instruction,
    Operand,
    forms_for,
    operand_of,
)
from runhere.languages.assembly.assembler.expressions import Operation
from runhere.languages.assembly.assembler.numbers import Number
from runhere.languages.assembly.assembler.sjasmplus.expressions import SjasmplusParser
from runhere.languages.assembly.assembler.sjasmplus.fakes import FAKES, HALVES
from runhere.languages.assembly.lint.forms import no_such_form
from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.instructions import CONDITIONS, INDEXES, JUMPS, REGISTERS
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import REMEMBERED_ROWS, Token, Tokens, is_sign, split

_REGISTERS = {name: name for name in REGISTERS} | {
    spelling: f"i{index}{half}"
    for index, half in product("xy", "hl")
    for spelling in (index + half, half + index)
}
_CONDITIONS = {name: name for name in CONDITIONS} | {"s": "m", "ns": "p"}
_POINTERS = ("bc", "de", "hl", "sp", "c", *INDEXES)
_ARITHMETIC = ("add", "adc", "sbc", "sub", "and", "or", "xor", "cp")


class Options(NamedTuple):
    """What OPT has said about how the source is written."""

    double_commas: bool = False  # they divide instructions, so `sub a,b` is just `sub b`
    reverse_pop: bool = False
    whole_words: bool = False  # a DEFINE or a parameter never stands for a part of a name


@lru_cache(REMEMBERED_ROWS)
def instructions_of(statement: Statement, options: Options) -> list[Instruction]:
    """The Z80's instructions for a statement. Raises SourceError if it stands for none."""
    mnemonic = "sll" if statement.operation == "sli" else statement.operation
    parts = split(statement.rest)
    has_groups = options.double_commas and mnemonic not in ("inc", "dec", "push", "pop")
    groups = [parts]
    if options.double_commas and parts and parts[0] and parts[-1]:
        groups = [[*group] for is_full, group in groupby(parts, bool) if is_full]
    found: list[Instruction] = []
    for group in groups:
        operands = [_operand(statement, mnemonic, part, part is group[-1]) for part in group]
        if has_groups and mnemonic in _ARITHMETIC[3:] and _shapes(operands[:-1]) == ["a"]:
            del operands[0]
        made = _one(statement, mnemonic, operands)
        if not (made or has_groups):
            made = _several(statement, mnemonic, operands)
        if not made:
            raise statement.error(no_such_form(mnemonic, _shapes(operands)))
        found += made
    return found[::-1] if mnemonic == "pop" and options.reverse_pop else found


def _one(statement: Statement, mnemonic: str, operands: list[Operand]) -> list[Instruction]:
    """What these operands make if they are all for one instruction, real or fake."""
    if mnemonic in _ARITHMETIC[:3] and len(operands) == 1:
        operands = [Operand("a", ()), *operands]
    if forms_for(mnemonic, operands):
        return [Instruction(statement, mnemonic, operands)]
    steps = FAKES.get(f"{mnemonic} {','.join(_shapes(operands))}".strip())
    if not steps:
        return []
    given = {each.shape: each for each in operands}
    for shape, tokens, expression in operands:
        if shape == "n":
            given["(n)"] = Operand("(n)", tokens, expression)
        if expression and shape.endswith("+n)"):
            after = Operation(
                tokens[0].start, SjasmplusParser.BINARY["+"][1], (expression, Number(1))
            )
            given[shape.replace("+n", "+n+1")] = Operand(shape, tokens, after)
    made = []
    for step in steps.split(":"):
        name, shapes = step.split()
        filled = [given.get(shape) or Operand(shape, ()) for shape in shapes.split(",")]
        made.append(Instruction(statement, name, filled))
    return made


def _several(statement: Statement, mnemonic: str, operands: list[Operand]) -> list[Instruction]:
    """What these operands make if they are for several instructions, as in `push bc,de`."""
    shapes = _shapes(operands)
    if mnemonic in _ARITHMETIC and len(shapes) == 2 and shapes[0] in tuple("abcdehl"):
        if shapes[0] == "a" and mnemonic in ("sub", "xor") and shapes[1] != "a":
            second = f"{mnemonic} {statement.written(operands[1].tokens)}"
            raise statement.error(
                f"sjasmplus reads this as {mnemonic} a and then {second}, which loses A: "
                f"write just {second}"
            )
        if shapes[0] != "a" and (shapes[1] == "n" or mnemonic in _ARITHMETIC[:3]):
            return []  # as in `add b,1`, whose writer wants the result in B
    if mnemonic == "ret" or (mnemonic in ("jp", "jr") and shapes[:1] == ["n"]):
        return []  # nothing could come after it
    found, at = [], 0
    while at < len(operands):
        choices = (operands[at : at + count] for count in (3, 2, 1))
        made = ((len(each), _one(statement, mnemonic, each)) for each in choices)
        count, instructions = next((each for each in made if each[1]), (0, []))
        if not count:
            return []
        found += instructions
        at += count
    return found


def _shapes(operands: Sequence[Operand]) -> list[str]:
    return [each.shape for each in operands]


def _operand(statement: Statement, mnemonic: str, tokens: Tokens, is_last: bool) -> Operand:
    """Parse an operand, once its place has told which of its names are registers or the like."""
    is_jump = mnemonic in JUMPS
    match [_spelling(each) for each in tokens]:
        case [name] if name in _CONDITIONS and (mnemonic == "ret" or (is_jump and not is_last)):
            tokens = [_word(tokens[0], _CONDITIONS[name])]
        case [name] if name in _REGISTERS and not (is_jump and len(name) == 1):  # as in `djnz l`
            tokens = [_word(tokens[0], _REGISTERS[name])]
        case ["high" | "low" as half, pair] if pair in HALVES:
            tokens = [_word(tokens[0], HALVES[pair][half == "low"])]
        case [_, name, *_] if name in _POINTERS and is_sign(tokens[0], "(", "["):
            tokens = [tokens[0], _word(tokens[1], name), *tokens[2:]]
        case [name, _, *_] if name in _REGISTERS and tokens[1].kind in ("number", "name"):
            raise SourceError(tokens[0].start, f"a comma is missing after {tokens[0].text}")
        case [_, *_] if is_jump:
            tokens = [_as_numbered_label(statement, tokens[0]), *tokens[1:]]
    return operand_of(statement, mnemonic, tokens, SjasmplusParser)


def _spelling(token: Token) -> str:
    """A name in lower case, unless it mixes cases: `Hl` and `Low` are labels."""
    is_even = token.text.islower() or token.text.isupper()
    return token.text.lower() if is_even and token.kind in ("name", "word") else ""


def _word(token: Token, text: str) -> Token:
    return Token("word", text, token.start, token.end)


def _as_numbered_label(statement: Statement, token: Token) -> Token:
    """As the target of a jump, `1B` is no binary number, but the label 1 that is nearest above."""
    written = statement.written([token])
    if written[:-1].isdigit() and written[-1] in "bfBF":
        return Token("name", f"{written[:-1]}_{written[-1]}", token.start, token.end)
    return token
