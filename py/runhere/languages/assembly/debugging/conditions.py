"""Compiles a breakpoint's condition, such as `b == 1 && (hl) > 9`, into a program for the core.

It has the assembler's values and operators, with registers, flags and the bytes of memory added.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from runhere.errors import RunHereError
from runhere.hardware.conditions import LONGEST_PROGRAM, READABLE, WORD, Op, combine
from runhere.hardware.ula import ROM_END
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.assembler.expressions import by_spelling
from runhere.languages.assembly.assembler.values import value_of
from runhere.machine.registers import REGISTERS, Register
from runhere.messages import translate

BYTE, LEAST_BYTE = 0xFF, 0xFF80  # As a word, the latter is -128.
MOST_TOKENS = 60

# How tightly operators bind
EITHER, BOTH, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN = range(9)

_BINARY = by_spelling(
    ("||", EITHER, Op.OR),
    ("&&", BOTH, Op.AND),
    ("| or", OR, Op.OR),
    ("^ xor", OR, Op.XOR),
    ("& and", AND, Op.AND),
    ("== = eq != <> ne", COMPARISON, Op.EQUAL),
    ("< lt >= ge", COMPARISON, Op.LESS),
    ("> gt <= le", COMPARISON, Op.GREATER),
    ("+", SUM, Op.ADD),
    ("-", SUM, Op.SUBTRACT),
    ("*", PRODUCT, Op.MULTIPLY),
    ("/", PRODUCT, Op.DIVIDE),
    ("% mod", PRODUCT, Op.REMAINDER),
    ("<< shl", PRODUCT, Op.SHIFT_LEFT),
    (">> shr", PRODUCT, Op.SHIFT_RIGHT),
)
_NEGATED = ("!=", "<>", "ne", ">=", "ge", "<=", "le")  # each is the opposite of its operation
_JUMPS_IF_SET = {"z": "zero", "pe": "parity", "m": "sign"}  # C is taken for the register.
_JUMPS_IF_CLEAR = {"nz": "zero", "nc": "carry", "po": "parity", "p": "sign"}
_TOKEN = re.compile(
    r"""'[^']*'|"(?:\\.|[^"])*"|[<>!=]=|<>|<<|>>|&&|\|\||%[01]+\b|[$#]?[\w.@?]+'?|\S"""
)


class Term(NamedTuple):
    """A compiled part of a condition, and what is known of its value."""

    program: tuple[int, ...]
    most: int = WORD  # It is 1 for a flag or a comparison.
    addresses: int = 0  # those added less those subtracted, so 0 for a distance or a count

    @property
    def constant(self) -> int | None:
        """Its value, if that does not depend on the machine."""
        return self.program[1] if self.program[:-1] == (Op.NUMBER,) else None


@lru_cache(64)
def compiled(condition: str, code: Assembled) -> tuple[int, ...]:
    """The core's program for a condition. Raises RunHereError if the condition is wrong."""
    tokens = _TOKEN.findall(condition)
    if len(tokens) > MOST_TOKENS:
        raise RunHereError(translate("condition_too_long"))
    term = _Parser(tokens, code).whole()
    if term.constant is not None:
        raise RunHereError(translate("condition_constant"))
    if len(term.program) >= LONGEST_PROGRAM:
        raise RunHereError(translate("condition_too_long"))
    return (*term.program, Op.END)


def _number(value: int) -> Term:
    return Term((Op.NUMBER, value), addresses=value > BYTE)


def _joined(op: Op, left: Term, right: Term, most: int = WORD) -> Term:
    signs = {Op.ADD: 1, Op.SUBTRACT: -1}
    addresses = left.addresses + signs[op] * right.addresses if op in signs else 0
    if left.constant is None or right.constant is None:
        return Term((*left.program, *right.program, op), most, addresses)
    return _number(combine(op, left.constant, right.constant))._replace(most=most)


def _opposite(term: Term) -> Term:
    return _joined(Op.EQUAL, term, _number(0), 1)


def _truth(term: Term) -> Term:
    return term if term.most == 1 else _joined(Op.GREATER, term, _number(0), 1)


def _register(register: Register) -> Term:
    term = Term((Op.REGISTER, READABLE.index(register.whole)), addresses=register.most == WORD)
    if register.mask == WORD:
        return term
    shift = (register.mask // register.most).bit_length() - 1
    shifted = _joined(Op.SHIFT_RIGHT, term, _number(shift))
    return _joined(Op.AND, shifted, _number(register.most), register.most)


def _comparable(term: Term, other: Term) -> Term:
    """A term as it is compared with another: beside a byte, -1 is 255."""
    if term.constant is None or term.constant <= other.most:
        return term
    if other.most == BYTE and term.constant >= LEAST_BYTE:
        return _number(term.constant & BYTE)
    raise RunHereError(translate("condition_too_big", value=term.constant, most=other.most))


def _binary(sign: str, left: Term, right: Term) -> Term:
    level, op = _BINARY[sign]
    if level == COMPARISON:
        compared = _joined(op, _comparable(left, right), _comparable(right, left), 1)
        return _opposite(compared) if sign in _NEGATED else compared
    if level in (EITHER, BOTH):
        return _joined(op, _truth(left), _truth(right), 1)
    if level in (OR, AND) and 1 in (left.most, right.most):
        if left.most != right.most:  # as in `a & 1 == 0`
            raise RunHereError(translate("condition_mixed", sign=sign))
        return _joined(op, left, right, 1)
    if op in (Op.DIVIDE, Op.REMAINDER) and right.constant == 0:
        raise RunHereError(translate("condition_by_zero"))
    return _joined(op, left, right)


class _Parser:
    def __init__(self, tokens: list[str], code: Assembled) -> None:
        self._tokens, self._code = tokens[::-1], code

    def whole(self) -> Term:
        term = self._expression(EITHER)
        if self._tokens:
            raise RunHereError(translate("condition_stray", text=self._tokens[-1]))
        return term

    @property
    def _next(self) -> str:
        return self._tokens[-1].lower() if self._tokens else ""

    def _expression(self, least: int) -> Term:
        term = self._operand()
        while (sign := self._next) in _BINARY and (level := _BINARY[sign][0]) >= least:
            self._tokens.pop()
            right = self._expression(level + 1)
            if level == COMPARISON == _BINARY.get(self._next, (EITHER,))[0]:
                raise RunHereError(translate("condition_chained"))
            term = _binary(sign, term, right)
        return term

    def _operand(self) -> Term:
        if not self._tokens:
            raise RunHereError(translate("condition_unfinished"))
        token = self._tokens.pop()
        match token.lower():
            case "(" | "[":
                return self._bracketed(token)
            case "!" | "not":
                return _opposite(self._expression(NOT))
            case "+":
                return self._operand()
            case "-":
                return _joined(Op.SUBTRACT, _number(0), self._operand())
            case "~":
                term = self._operand()
                return _joined(Op.XOR, term, _number(term.most), term.most)
            case "high":
                return _joined(Op.SHIFT_RIGHT, self._operand(), _number(8), BYTE)
            case "low":
                return _joined(Op.AND, self._operand(), _number(BYTE), BYTE)
        return self._value(token)

    def _bracketed(self, opening: str) -> Term:
        """As in an instruction, brackets round an address give the byte there."""
        term, closing = self._expression(EITHER), ")" if opening == "(" else "]"
        if self._next != closing:
            raise RunHereError(translate("condition_unclosed", bracket=closing))
        self._tokens.pop()
        if term.addresses <= 0:
            return term
        if term.constant is not None and term.constant < ROM_END:
            raise RunHereError(translate("condition_in_rom", address=term.constant))
        return Term((*term.program, Op.PEEK), BYTE)

    def _value(self, token: str) -> Term:
        """A label wins over a flag of its name."""
        name = token.lower()
        if token not in self._code.names:
            if name in _JUMPS_IF_CLEAR:
                return _opposite(_register(REGISTERS[_JUMPS_IF_CLEAR[name]]))
            if register := REGISTERS.get(_JUMPS_IF_SET.get(name, name)):
                return _register(register)
        if name in _BINARY or not re.search(r"[\w'\"]", token):
            raise RunHereError(translate("condition_stray", text=token))
        return _number(value_of(token, self._code.names, self._code.dialect))
