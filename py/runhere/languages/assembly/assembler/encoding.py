"""Encodes an instruction, by matching its operands to a form in the table of instructions."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from runhere.errors import counted
from runhere.languages.assembly.assembler.arithmetic import (
    Number,
    as_byte,
    as_displacement,
    as_word,
)
from runhere.languages.assembly.assembler.expressions import Expressions, checked
from runhere.languages.assembly.assembler.symbols import Value, known
from runhere.languages.assembly.lint.advice import no_such_form
from runhere.languages.assembly.syntax.instructions import FORMS, INDEXES, Form, shape_of
from runhere.languages.assembly.syntax.rows import Row, SourceError, Tokens, is_sign
from runhere.languages.assembly.syntax.tokens import NAMED_OPERANDS, Token

_JUMPS = ("jp", "jr", "djnz", "call")

_BY_SHAPE: dict[tuple[str, ...], list[Form]] = {}  # several, where a number picks the opcode
for _form in FORMS:
    _BY_SHAPE.setdefault((_form.mnemonic, *map(shape_of, _form.operands)), []).append(_form)


class Operand(NamedTuple):
    """A parsed operand: the shape that picks the instruction's form, and any value in it."""

    shape: str  # such as "a", "(hl)", "(ix+n)", "(n)" or "n"
    tokens: Tokens
    value: Value = Number(0)


def encode(
    row: Row, mnemonic: Token, parts: Sequence[Tokens], context: Expressions
) -> tuple[int, Callable[[], bytes]]:
    """The instruction's size, and what gives its bytes once every label is known."""
    operands = [_operand(row, mnemonic.text, tokens, context) for tokens in parts]
    forms, after = _forms(row, mnemonic, operands), context.symbols.here.exact
    after += forms[0].size

    def code() -> bytes:
        form = _chosen(row, forms, operands)
        if operands:
            _check_brackets(row, mnemonic, operands, form)
        given = iter(
            each for each, written in zip(operands, form.operands, strict=True) if "*" in written
        )
        found = bytearray()
        for part in form.code:
            if isinstance(part, int):
                found.append(part)
            else:
                found += _field(row, part, next(given), after)
        return bytes(found)

    return forms[0].size, code


def _operand(row: Row, mnemonic: str, tokens: Tokens, context: Expressions) -> Operand:
    if len(tokens) == 1:
        kind, text = tokens[0][:2]
        if (kind == "word" and text in NAMED_OPERANDS) or (mnemonic == "in" and text in ("f", "F")):
            return Operand(text.lower(), tokens)
    if not _is_bracketed(tokens):
        return Operand("n", tokens, context.value(row, tokens))
    first, *rest = inner = tokens[1:-1]
    if first.kind == "word" and first.text in INDEXES and (rest or mnemonic != "jp"):
        return Operand(f"({first.text}+n)", tokens, _displacement(row, rest, context))
    if first.kind == "word" and first.text in NAMED_OPERANDS:
        if rest:
            message = "only IX and IY can have something added to them in brackets"
            raise SourceError(row, first.start, message)
        return Operand(f"({first.text})", tokens)
    return Operand("(n)", tokens, context.value(row, inner))


def _is_bracketed(tokens: Tokens) -> bool:
    """Whether one pair of brackets encloses all the tokens, unlike in `(1+2)*(3+4)`."""
    if len(tokens) < 3 or not is_sign(tokens[0], "(", "["):
        return False
    depth = 0
    for token in tokens[:-1]:
        depth += is_sign(token, "(", "[") - is_sign(token, ")", "]")
        if not depth:
            return False
    return is_sign(tokens[-1], ")" if tokens[0].text == "(" else "]")


def _displacement(row: Row, tokens: Tokens, context: Expressions) -> Value:
    if not tokens:
        return Number(0)
    if not is_sign(tokens[0], "+", "-"):
        raise SourceError(row, tokens[0].start, "a + or a - is wanted here, as in (ix+1)")
    return context.displacement(row, tokens)


def _forms(row: Row, mnemonic: Token, operands: list[Operand]) -> list[Form]:
    shapes = [each.shape for each in operands]
    if forms := _BY_SHAPE.get((mnemonic.text, *shapes)):
        return forms
    # Where memory cannot be read, Pasmo takes round brackets for those of a sum.
    may_be_sum = (
        shapes[-1:] == ["(n)"]
        and is_sign(operands[-1].tokens[0], "(")
        and mnemonic.text not in _JUMPS
    )
    if may_be_sum and (forms := _BY_SHAPE.get((mnemonic.text, *shapes[:-1], "n"))):
        return forms
    raise SourceError(row, mnemonic.start, no_such_form(mnemonic.text, shapes))


def _check_brackets(row: Row, mnemonic: Token, operands: list[Operand], form: Form) -> None:
    """Refuse an address in brackets where the instruction would take the address itself."""
    last = operands[-1]
    if form.operands[-1] not in ("*n", "*nn") or not is_sign(last.tokens[0], "("):
        return
    number, column = known(last.value), last.tokens[0].start
    if last.shape == "(n)" and (number.labels == 1 or (number.signed > 0xFF and not number.wraps)):
        shapes = [each.shape for each in operands]
        message = no_such_form(mnemonic.text, shapes, row.written(last.tokens))
        raise SourceError(row, column, message)
    begins_as_memory = last.shape == "n" and is_sign(last.tokens[2], ")")  # (score)+1
    if (
        begins_as_memory
        and mnemonic.text == "ld"
        and (number.labels == 1 or _adds_to_address(last.tokens))
    ):
        message = (
            f"{row.written(last.tokens[:3])} does not read memory inside a sum: load it first and "
            "then add, or leave out the brackets if the address is meant"
        )
        raise SourceError(row, column, message)


def _adds_to_address(tokens: Tokens) -> bool:
    """Whether this is like `(23560)+1`, whose brackets can only have meant a memory read."""
    return tokens[1].kind == "number" and tokens[1].value > 0xFF and is_sign(tokens[3], "+", "-")


def _chosen(row: Row, forms: list[Form], operands: list[Operand]) -> Form:
    for place, written in enumerate(forms[0].operands):
        if written.isdigit():
            choices = {int(form.operands[place]): form for form in forms}
            if (value := known(operands[place].value).exact) not in choices:
                message = f"this must be {' or '.join(map(str, choices))}, and is {value}"
                message = message.replace(" or ", ", ", max(len(choices) - 2, 0))
                raise SourceError(row, operands[place].tokens[0].start, message)
            return choices[value]
    return forms[0]


def _field(row: Row, kind: str, operand: Operand, after: int) -> bytes:
    number, first = known(operand.value), operand.tokens[0]
    if kind == "n":
        if number.labels == 1 and number.exact > 0xFF and row.operation not in ("in", "out"):
            written = row.written(operand.tokens)
            message = (
                f"{written} is an address, which does not fit in a byte: write ld a,({written}) "
                f"for the byte that is stored there, or LOW {written} for half of the address"
            )
            raise SourceError(row, first.start, message)
        return bytes([checked(row, first, as_byte, number)])
    if kind == "d":
        return bytes([checked(row, first, as_displacement, number)])
    address = checked(row, first, as_word, number)
    if kind == "nn":
        return address.to_bytes(2, "little")
    distance = address - after
    if (excess := max(distance - 127, -128 - distance)) > 0:
        way = "ahead" if distance > 0 else "back"
        fix = "DEC B and JP NZ" if row.operation == "djnz" else "JP"
        message = f"this jump is {counted(excess, 'byte')} too far {way}: use {fix}"
        raise SourceError(row, first.start, message)
    return bytes([distance & 0xFF])
