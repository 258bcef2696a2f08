"""From an instruction's operands to its bytes, by way of its form in the table."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from runhere.assembly.advice import no_such_form
from runhere.assembly.expressions import WORD, Expressions
from runhere.assembly.instructions import FORMS, INDEXES, Form, shape_of
from runhere.assembly.rows import Row, SourceError, Tokens, is_sign
from runhere.assembly.symbols import Value, Warn, known
from runhere.assembly.tokens import NAMED_OPERANDS, Token
from runhere.errors import counted

NEGATIVE = 0xFF80  # from here on, a word is -128 to -1

_BY_SHAPE: dict[tuple[str, ...], list[Form]] = {}  # several, where a number picks the opcode
for _form in FORMS:
    _BY_SHAPE.setdefault((_form.mnemonic, *map(shape_of, _form.operands)), []).append(_form)


class Operand(NamedTuple):
    shape: str  # such as "a", "(hl)", "(ix+n)", "(n)" or "n"
    tokens: Tokens
    value: Value | None = None


def byte(row: Row, column: int, value: int, warn: Warn) -> int:
    if 0xFF < value < NEGATIVE:
        warn(row, column, f"{value} does not fit in a byte: it becomes {value & 0xFF}")
    return value & 0xFF


def encode(
    row: Row, mnemonic: Token, parts: Sequence[Tokens], context: Expressions
) -> tuple[int, Callable[[], bytes]]:
    """The instruction's size, and what gives its bytes once every label is known."""
    operands = [_operand(row, mnemonic.text, tokens, context) for tokens in parts]
    forms, after = _forms(row, mnemonic, operands, context.warn), context.symbols.here
    after += forms[0].size

    def code() -> bytes:
        form = _chosen(row, forms, operands)
        given = iter(
            each for each, written in zip(operands, form.operands, strict=True) if "*" in written
        )
        found = bytearray()
        for part in form.code:
            if isinstance(part, int):
                found.append(part)
            else:
                found += _field(row, part, next(given), after, context.warn)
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
    """Unlike `(1+2)*(3+4)`."""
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
        return 0
    if not is_sign(tokens[0], "+", "-"):
        raise SourceError(row, tokens[0].start, "a + or a - is wanted here, as in (ix+1)")
    value = context.value(row, tokens[1:])
    if tokens[0].text == "+":
        return value
    context.negated(row, tokens[0], tokens[1:])
    return lambda: -known(value) & WORD


def _forms(row: Row, mnemonic: Token, operands: list[Operand], warn: Warn) -> list[Form]:
    shapes = [each.shape for each in operands]
    if forms := _BY_SHAPE.get((mnemonic.text, *shapes)):
        return forms
    # Where memory cannot be read, Pasmo takes the brackets for those of a sum.
    may_be_sum = shapes[-1:] == ["(n)"] and mnemonic.text != "jp"
    if may_be_sum and (forms := _BY_SHAPE.get((mnemonic.text, *shapes[:-1], "n"))):
        tokens = operands[-1].tokens
        message = f"{row.written(tokens)} is only a number here: this cannot read from memory"
        warn(row, tokens[0].start, message)
        return forms
    raise SourceError(row, mnemonic.start, no_such_form(mnemonic.text, shapes))


def _chosen(row: Row, forms: list[Form], operands: list[Operand]) -> Form:
    for place, written in enumerate(forms[0].operands):
        if written.isdigit():
            choices = {int(form.operands[place]): form for form in forms}
            if (value := known(operands[place].value or 0)) not in choices:
                message = f"this must be {' or '.join(map(str, choices))}, and is {value}"
                message = message.replace(" or ", ", ", max(len(choices) - 2, 0))
                raise SourceError(row, operands[place].tokens[0].start, message)
            return choices[value]
    return forms[0]


def _field(row: Row, kind: str, operand: Operand, after: int, warn: Warn) -> bytes:
    value, column = known(operand.value or 0), operand.tokens[0].start
    if kind == "nn":
        return value.to_bytes(2, "little")
    if kind == "n":
        return bytes([byte(row, column, value, warn)])
    if kind == "d":
        if 0xFF < value < NEGATIVE:
            raise SourceError(row, column, "an index reaches from -128 to +127, and no further")
        if 0x7F < value <= 0xFF:
            warn(row, column, f"an index reaches only to +127, so +{value} acts as {value - 256}")
        return bytes([value & 0xFF])
    distance = value - after
    if (excess := max(distance - 127, -128 - distance)) > 0:
        way = "ahead" if distance > 0 else "back"
        mend = "DEC B and JP NZ" if row.operation == "djnz" else "JP"
        message = f"this jump is {counted(excess, 'byte')} too far {way}: use {mend}"
        raise SourceError(row, column, message)
    return bytes([distance & 0xFF])
