"""Encodes an instruction, by matching its operands to a form in the table of instructions."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from runhere.errors import counted
from runhere.languages.assembly.assembler.expressions import Expression, Parser, Scope, checked
from runhere.languages.assembly.assembler.numbers import (
    Number,
    Value,
    as_byte,
    as_displacement,
    as_word,
    known,
)
from runhere.languages.assembly.lint.forms import no_such_form
from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.instructions import (
    CONDITIONS,
    FORMS,
    INDEXES,
    JUMPS,
    REGISTERS,
    Form,
    shape_of,
)
from runhere.languages.assembly.syntax.statements import Statement
from runhere.languages.assembly.syntax.tokens import Tokens, is_sign

NAMED_OPERANDS = REGISTERS | frozenset(CONDITIONS)

Content = bytes | Callable[[], bytes]  # a function is called once every label is known
# The forms of one shape. If a number picks the opcode, as in `rst 16`, they go by that number.
Forms = dict[int | None, Form]

_BY_SHAPE: dict[tuple[str, ...], Forms] = {}
for _form in FORMS:
    _number = next((int(each) for each in _form.operands if each.isdigit()), None)
    _BY_SHAPE.setdefault((_form.mnemonic, *map(shape_of, _form.operands)), {})[_number] = _form


class Operand(NamedTuple):
    """A parsed operand: the shape that picks the instruction's form, and any value in it."""

    shape: str  # such as "a", "(hl)", "(ix+n)", "(n)" or "n"
    tokens: Tokens
    expression: Expression | None = None


def operand_of(
    statement: Statement, mnemonic: str, tokens: Tokens, parser: type[Parser]
) -> Operand:
    """Parse an operand, in which any register or condition is a token of the kind "word"."""
    if len(tokens) == 1:
        kind, text = tokens[0][:2]
        if (kind == "word" and text in NAMED_OPERANDS) or (mnemonic == "in" and text in ("f", "F")):
            return Operand(text.lower(), tokens)
    if len(tokens) < 2 or not _is_bracketed(tokens):
        return Operand("n", tokens, parser.parse(statement, tokens))
    first, *rest = inner = tokens[1:-1]
    if first.kind != "word" or first.text not in NAMED_OPERANDS:
        return Operand("(n)", tokens, parser.parse(statement, inner))
    if first.text in INDEXES and (rest or mnemonic != "jp"):
        if rest and not is_sign(rest[0], "+", "-"):
            raise SourceError(rest[0].start, "a + or a - is wanted here, as in (ix+1)")
        distance = parser.displacement(statement, rest) if rest else Number(0)
        return Operand(f"({first.text}+n)", tokens, distance)
    if rest:
        message = "only IX and IY can have something added to them in brackets"
        raise SourceError(first.start, message)
    return Operand(f"({first.text})", tokens)


def forms_for(mnemonic: str, operands: Sequence[Operand]) -> Forms | None:
    """The Z80's forms for these operands, if it has any."""
    shapes = [each.shape for each in operands]
    if forms := _BY_SHAPE.get((mnemonic, *shapes)):
        return forms
    # Where memory cannot be read, round brackets are taken for those of a sum.
    if shapes[-1:] == ["(n)"] and is_sign(operands[-1].tokens[0], "(") and mnemonic not in JUMPS:
        return _BY_SHAPE.get((mnemonic, *shapes[:-1], "n"))
    return None


class NoSuchFormError(SourceError):
    """The operands are well written, but the Z80 has no instruction that takes them."""


class Instruction:
    """One Z80 instruction, parsed, which can be encoded at any address."""

    __slots__ = ("_fixed", "_forms", "_operands", "_statement", "_valued", "form", "size")

    def __init__(self, statement: Statement, mnemonic: str, operands: Sequence[Operand]) -> None:
        """Raises NoSuchFormError, with advice, if the Z80 has no such instruction."""
        if not (forms := forms_for(mnemonic, operands)):
            message = no_such_form(mnemonic, [each.shape for each in operands])
            raise NoSuchFormError(statement.start, message)
        self._statement, self._operands, self._forms = statement, operands, forms
        self.form = next(iter(forms.values()))  # any other has the same size and layout
        self.size = self.form.size
        self._valued = [each for each in operands if each.expression]
        self._fixed = b""  # its bytes, if they are the same everywhere
        numbers = [it.expression for it in self._valued if isinstance(it.expression, Number)]
        if len(numbers) == len(self._valued) and "e" not in self.form.code:
            try:  # noqa: SIM105, which is slower
                self._fixed = self._code(numbers, 0)
            except SourceError:  # It is reported later, so that the rows below keep their places.
                pass

    def encode(self, scope: Scope, address: int) -> Content:
        """Its bytes where it is assembled."""
        if self._fixed:
            return self._fixed
        values = [each.expression.evaluate(scope) for each in self._valued if each.expression]
        return partial(self._code, values, address)

    def _code(self, values: Sequence[Value], address: int) -> bytes:
        at, code = 0, bytearray()
        if not (form := self._forms.get(None)):
            form, at = self._chosen(known(values[0]).exact), 1
        for part in form.code:
            if isinstance(part, int):
                code.append(part)
            else:
                code += self._field(part, self._valued[at], known(values[at]), address)
                at += 1
        return bytes(code)

    def _chosen(self, number: int) -> Form:
        if number not in self._forms:
            *most, last = map(str, self._forms)
            choices = f"{', '.join(most)} or {last}" if most else last
            message = f"this must be {choices}, and is {number}"
            raise SourceError(self._valued[0].tokens[0].start, message)
        return self._forms[number]

    def _field(self, kind: str, operand: Operand, number: Number, address: int) -> bytes:
        first, mnemonic = operand.tokens[0], self.form.mnemonic
        if kind == "d":
            return checked(first.start, as_displacement, number).to_bytes()
        if first.text == "(" and first.kind == "sign" and self.form.operands[-1] in ("*n", "*nn"):
            self._check_brackets(operand, number)
        if kind == "n":
            if number.labels == 1 and number.exact > 0xFF and mnemonic not in ("in", "out"):
                written = self._statement.written(operand.tokens)
                message = (
                    f"{written} is an address, which does not fit in a byte: write "
                    f"ld a,({written}) for the byte that is stored there, or LOW {written} for "
                    "half of the address"
                )
                raise SourceError(first.start, message)
            return checked(first.start, as_byte, number).to_bytes()
        word = checked(first.start, as_word, number)
        if kind == "nn":
            return word.to_bytes(2, "little")
        distance = word - address - self.size
        if not -128 <= distance <= 127:
            excess = counted(max(distance - 127, -128 - distance), "byte")
            way = "ahead" if distance > 0 else "back"
            fix = "DEC B and JP NZ" if mnemonic == "djnz" else "JP"
            raise SourceError(first.start, f"this jump is {excess} too far {way}: use {fix}")
        return (distance & 0xFF).to_bytes()

    def _check_brackets(self, last: Operand, number: Number) -> None:
        """Refuse an address in brackets where the instruction would take the address itself."""
        mnemonic, written, tokens = self.form.mnemonic, self._statement.written, last.tokens
        is_address = number.labels == 1
        if last.shape == "(n)" and (is_address or (number.signed > 0xFF and not number.wraps)):
            shapes = [each.shape for each in self._operands]
            raise SourceError(tokens[0].start, no_such_form(mnemonic, shapes, written(tokens)))
        begins_as_memory = last.shape == "n" and is_sign(tokens[2], ")")  # (score)+1
        if begins_as_memory and mnemonic == "ld" and (is_address or _adds_to_address(tokens)):
            message = (
                f"{written(tokens[:3])} does not read memory inside a sum: load it first and "
                "then add, or leave out the brackets if the address is meant"
            )
            raise SourceError(tokens[0].start, message)


def _is_bracketed(tokens: Tokens) -> bool:
    """Whether one pair of brackets encloses all the tokens, unlike in `(1+2)*(3+4)`.

    Raises SourceError if the first bracket is never closed.
    """
    if not is_sign(tokens[0], "(", "["):
        return False
    closing, depth = ")" if tokens[0].text == "(" else "]", 0
    for token in tokens:
        if token.kind == "error":
            raise SourceError(token.start, token.text)
        if token.kind == "sign":
            depth += (token.text in "([") - (token.text in ")]")
            if not depth:
                return token is tokens[-1] and token.text == closing and len(tokens) > 2
    raise SourceError(tokens[-1].end, f"a {closing} is missing here")


def _adds_to_address(tokens: Tokens) -> bool:
    """Whether this is like `(23560)+1`, whose brackets can only have meant a memory read."""
    return tokens[1].kind == "number" and tokens[1].value > 0xFF and is_sign(tokens[3], "+", "-")
