"""Reads expressions with Pasmo's order of operators. `arithmetic.py` works them out."""

import operator
from collections.abc import Callable
from typing import TypeVar

from runhere.diagnostics import MAX_DIAGNOSTICS
from runhere.languages.assembly.assembler import arithmetic
from runhere.languages.assembly.assembler.arithmetic import (
    FALSE,
    TRUE,
    Binary,
    Number,
    NumberError,
    Unary,
)
from runhere.languages.assembly.assembler.reporting import SourceDiagnostics
from runhere.languages.assembly.assembler.symbols import Symbols, Value, known
from runhere.languages.assembly.syntax.rows import (
    LimitError,
    Line,
    Row,
    SourceError,
    Tokens,
    is_sign,
)
from runhere.languages.assembly.syntax.tokens import BYTE_ESCAPE, NAMED_OPERANDS, Token

MAX_TOKENS = 200  # in one expression

# How tightly operators bind. A sign in front binds less than a sum does: to Pasmo, -1+2 is -3.
CHOICE, HALF, EITHER, BOTH, OR, AND, SIGN, COMPARISON, SUM, PRODUCT = range(10)

Codes = Callable[[str], int | None]  # gives the machine's code for a character beyond ASCII

Result = TypeVar("Result")
Step = tuple[Token, Value]  # an operator, and the operand on its right

_BINARY: dict[str, tuple[int, Binary]] = {
    spelling: (level, work)
    for spellings, level, work in (
        ("*", PRODUCT, arithmetic.multiply),
        ("/", PRODUCT, arithmetic.divide),
        ("% mod", PRODUCT, arithmetic.remainder),
        ("<< shl", PRODUCT, arithmetic.shift_left),
        (">> shr", PRODUCT, arithmetic.shift_right),
        ("+", SUM, arithmetic.add),
        ("-", SUM, arithmetic.subtract),
        ("= eq", COMPARISON, arithmetic.comparison(operator.eq)),
        ("!= ne", COMPARISON, arithmetic.comparison(operator.ne)),
        ("< lt", COMPARISON, arithmetic.comparison(operator.lt)),
        ("<= le", COMPARISON, arithmetic.comparison(operator.le)),
        ("> gt", COMPARISON, arithmetic.comparison(operator.gt)),
        (">= ge", COMPARISON, arithmetic.comparison(operator.ge)),
        ("& and", AND, arithmetic.bitwise_and),
        ("| or", OR, arithmetic.bitwise_or),
        ("xor", OR, arithmetic.bitwise_xor),
        ("&&", BOTH, arithmetic.both),
        ("||", EITHER, arithmetic.either),
    )
    for spelling in spellings.split()
}
_UNARY: dict[str, tuple[int, Unary]] = {
    "+": (SIGN, lambda number: number),
    "-": (SIGN, arithmetic.negate),
    "~": (SIGN, arithmetic.invert),
    "not": (SIGN, arithmetic.invert),
    "!": (SIGN, arithmetic.logical_not),
    "high": (HALF, arithmetic.high),
    "low": (HALF, arithmetic.low),
}
_SETTLES = {"&&": False, "||": True}  # if the left is this, the right is not looked at
_HABITS = {"==": "=", "<>": "!="}


def checked(row: Row, token: Token, work: Callable[..., Result], *numbers: Number) -> Result:
    """Call a function of `arithmetic.py`, and report what it refuses at this token."""
    try:
        return work(*numbers)
    except NumberError as error:
        raise SourceError(row, token.start, str(error)) from None


class Expressions:
    """Evaluates the expressions and strings of one assembly, and owns its symbol table."""

    def __init__(self, report: SourceDiagnostics, codes: Codes) -> None:
        self.symbols, self.warn = Symbols(report.warn), report.warn
        self._report, self._codes = report, codes
        self._unready: set[Line] = set()  # rows that `now` has failed, which is slow to do again

    def value(self, row: Row, tokens: Tokens) -> Value:
        """Parse an expression. If it uses a label further down, the result is a function."""
        return _Parser(self, row, tokens).whole()

    def displacement(self, row: Row, tokens: Tokens) -> Value:
        """The value of what follows IX or IY in brackets, which begins with + or -."""
        if tokens[0].text == "+":
            return self.value(row, tokens[1:])
        return _Parser(self, row, tokens).subtracted()

    def now(
        self, row: Row, tokens: Tokens, use: Callable[[Number], int], otherwise: int = 0
    ) -> int:
        """A value that decides the addresses of the rows below, and so cannot wait for them.

        `use` turns it into what the directive needs. If it is wrong, that is reported and the
        result is `otherwise`, so that assembly can go on.
        """
        value = self.value(row, tokens)

        def explain() -> None:
            known(value)  # which raises a better reason, if there is one
            message = f"{row.operation.upper()} can use only labels that are defined above it"
            raise SourceError(row, tokens[0].start, message)

        if callable(value) and (row.line in self._unready or len(self._unready) > MAX_DIAGNOSTICS):
            return otherwise
        try:
            number = known(value)
        except LimitError:
            raise
        except SourceError:
            self._unready.add(row.line)
            self._report.at_the_end(row, explain)
            return otherwise
        with self._report.about(row):
            return checked(row, tokens[0], use, number)
        return otherwise

    def string(self, row: Row, token: Token) -> bytes:
        """A string's bytes, in the machine's character set."""
        if token.text.isascii():
            return token.text.encode()
        return bytes(self._code(row, token, char) for char in token.text)

    def _code(self, row: Row, token: Token, char: str) -> int:
        if char.isascii() or 0 <= ord(char) - BYTE_ESCAPE <= 0xFF:
            return ord(char) & 0xFF
        if (code := self._codes(char)) is None:
            raise SourceError(row, token.start, f"there is no code for {char!r}: write a number")
        self.warn(row, token.start, f"{char} is stored as {code}, which Pasmo would not do")
        return code


class _Parser:
    def __init__(self, context: Expressions, row: Row, tokens: Tokens) -> None:
        if len(tokens) > MAX_TOKENS:
            raise SourceError(row, tokens[0].start, f"this has over {MAX_TOKENS} parts")
        self._context, self._row, self._tokens = context, row, tokens
        self._at = 0

    def whole(self) -> Value:
        return self._finished(self._expression(CHOICE))

    def subtracted(self) -> Value:
        """After IX or IY, Pasmo's minus takes all that follows, however loosely that binds."""
        return self._finished(self._signed(self._take(), CHOICE))

    def _finished(self, value: Value) -> Value:
        if self._at < len(self._tokens):
            raise self._stray(self._tokens[self._at])
        return value

    def _sign(self) -> str:
        """The next token, if it could be an operator."""
        if self._at == len(self._tokens):
            return ""
        token = self._tokens[self._at]
        return token.text if token.kind in ("sign", "word") else ""

    def _take(self, wanted: str = "a value") -> Token:
        if self._at == len(self._tokens):
            last = (self._tokens or self._row.tokens)[-1]
            raise SourceError(self._row, last.end, f"{wanted} is missing here")
        self._at += 1
        return self._tokens[self._at - 1]

    def _expect(self, sign: str) -> None:
        if not is_sign(token := self._take(f"a {sign}"), sign):
            raise self._stray(token)

    def _expression(self, least: int) -> Value:
        value = self._first(least)
        for token, right in self._steps(least):
            value = self._binary(token, value, right)
        if least > CHOICE or self._sign() != "?":
            return value
        row, mark = self._row, self._take()
        yes = self._expression(CHOICE)
        self._expect(":")
        no = self._expression(CHOICE)

        def chosen() -> Value:
            return yes if checked(row, mark, arithmetic.is_true, known(value)) else no

        return (lambda: known(chosen())) if callable(value) else chosen()

    def _first(self, least: int) -> Value:
        return self._prefixed(least) if self._sign() in _UNARY else self._operand()

    def _steps(self, least: int) -> list[Step]:
        """The operators that follow a first operand, to be applied from left to right."""
        steps = []
        while (sign := self._sign()) in _BINARY and _BINARY[sign][0] >= least:
            steps.append((self._take(), self._expression(_BINARY[sign][0] + 1)))
        return steps

    def _prefixed(self, least: int) -> Value:
        row, token = self._row, self._take()
        level, work = _UNARY[token.text]
        if level < least:
            message = f"put brackets round {token.text.upper()} and what follows it"
            raise SourceError(row, token.start, message)
        if token.text in ("-", "~"):
            return self._signed(token, level)
        value = self._expression(level)
        return _now_or_later(lambda: checked(row, token, work, known(value)), value)

    def _signed(self, sign: Token, least: int) -> Value:
        """A - or ~ and all that Pasmo applies it to, unless a reader would expect another value."""
        row, work, start = self._row, _UNARY[sign.text][1], self._at
        first = self._first(least)
        first_tokens = self._tokens[start : self._at]
        steps = self._steps(least)
        all_tokens = self._tokens[start : self._at]

        def result() -> Number:
            whole = known(first)
            usual = work(whole)
            for token, value in steps:
                right, step = known(value), _BINARY[token.text][1]
                whole = checked(row, token, step, whole, right)
                usual = _as_usual(step, usual, right)
            if (pasmos := work(whole)).word == usual.word:
                return pasmos
            rest = row.written(all_tokens[len(first_tokens) :])
            message = (
                f"this looks like {usual.signed}, but to Pasmo the {sign.text} takes all that "
                f"follows, which gives {pasmos.signed}: add brackets, and write "
                f"({sign.text}{row.written(first_tokens)}){rest} "
                f"or {sign.text}({row.written(all_tokens)})"
            )
            raise SourceError(row, sign.start, message)

        return _now_or_later(result, first, *(value for _, value in steps))

    def _binary(self, token: Token, left: Value, right: Value) -> Value:
        work, settled, row = _BINARY[token.text][1], _SETTLES.get(token.text), self._row

        def result() -> Number:
            first = known(left)
            if settled is not None and checked(row, token, arithmetic.is_true, first) == settled:
                return TRUE if settled else FALSE
            return checked(row, token, work, first, known(right))

        return _now_or_later(result, left, right)

    def _operand(self) -> Value:
        context, row, token = self._context, self._row, self._take()
        match token.kind, token.text:
            case "number", text:
                is_decimal = text.rstrip("dD").isdigit()
                return Number(token.value, is_bits=not is_decimal)
            case "name", _:
                return context.symbols.value(row, token)
            case "string", text if len(text) == 1:
                return Number(context.string(row, token)[0])
            case "sign", "$":
                return context.symbols.here
            case "sign", "(":
                value = self._expression(CHOICE)
                self._expect(")")
                return value
            case "word", "defined":
                return TRUE if context.symbols.find(self._take("a label").text).row else FALSE
            case "word", "nul":
                is_last, self._at = self._at == len(self._tokens), len(self._tokens)
                return TRUE if is_last else FALSE
        raise self._stray(token, "a value is wanted here")

    def _stray(self, token: Token, otherwise: str = "") -> SourceError:
        written = self._row.written([token])
        if token.kind == "error":
            message = token.text
        elif token.kind == "word" and token.text in NAMED_OPERANDS:
            message = f"{written} is a register or a flag, so it cannot be a label or be in a sum"
            if token is self._tokens[0] and self._tokens[1:] and self._sign() not in _BINARY:
                message = f"a comma is missing after {written}"
        elif token.kind == "string" and otherwise:
            message = "only a string of one character can be a number"
        elif token.kind == "sign" and token.text in _HABITS:
            message = f"write {_HABITS[token.text]} for {token.text}"
        elif token.kind == "number" and token.text[0] in "&%":
            message = f"{written} is read as a number: put a space after the {token.text[0]}"
        elif otherwise:
            message = f"{otherwise}, and not {written}"
        else:
            message = (
                f"{written} is not expected here: is a comma missing, or a ; before a comment?"
            )
        return SourceError(self._row, token.start, message)


def _now_or_later(result: Callable[[], Number], *operands: Value) -> Value:
    """Evaluate now if the operands are known, or else return the function for later.

    An error is put off too, since &&, || or ? may never ask for this value.
    """
    if any(map(callable, operands)):
        return result
    try:
        return result()
    except SourceError:
        return result


def _as_usual(step: Binary, left: Number, right: Number) -> Number:
    """One step as it is done outside Pasmo, where `left` may be negative.

    Pasmo's own reading has passed this step already, so `right` is a good divisor or shift.
    """
    if step in (arithmetic.divide, arithmetic.remainder):
        quotient = arithmetic.truncated(left.exact, right.exact)
        is_quotient = step is arithmetic.divide
        return Number(quotient if is_quotient else left.exact - quotient * right.exact)
    if step is arithmetic.shift_right:
        return Number(left.exact >> right.exact)
    try:
        return step(left, right)
    except NumberError:  # a comparison, whose answer is the opposite of that for 16 bits
        return arithmetic.logical_not(step(Number(left.word), Number(right.word)))
