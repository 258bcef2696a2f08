"""Pasmo's expressions. Every value has 16 bits and no sign, and true is 0xFFFF."""

import operator
from collections.abc import Callable

from runhere.assembly.reporting import Reporter
from runhere.assembly.rows import LimitError, Line, Row, SourceError, Tokens, is_sign
from runhere.assembly.symbols import Symbols, Value, known
from runhere.assembly.tokens import BYTE_ESCAPE, NAMED_OPERANDS, Token
from runhere.problems import MAX_PROBLEMS

WORD = TRUE = 0xFFFF
MAX_TOKENS = 200  # in one expression

# How tightly operators bind. A sign in front binds less than a sum does: -1+2 is -3.
CHOICE, HALF, EITHER, BOTH, OR, AND, SIGN, COMPARISON, SUM, PRODUCT = range(10)

Codes = Callable[[str], int | None]  # of the characters beyond ASCII that a machine has


def _test(compare: Callable[[int, int], object]) -> Callable[[int, int], int]:
    return lambda left, right: TRUE if compare(left, right) else 0


_BINARY: dict[str, tuple[int, Callable[[int, int], int]]] = {
    spelling: (level, work)
    for spellings, level, work in (
        ("*", PRODUCT, operator.mul),
        ("/", PRODUCT, operator.floordiv),
        ("% mod", PRODUCT, operator.mod),
        ("<< shl", PRODUCT, lambda left, right: left << right % 32),
        (">> shr", PRODUCT, lambda left, right: left >> right % 32),
        ("+", SUM, operator.add),
        ("-", SUM, operator.sub),
        ("= eq", COMPARISON, _test(operator.eq)),
        ("!= ne", COMPARISON, _test(operator.ne)),
        ("< lt", COMPARISON, _test(operator.lt)),
        ("<= le", COMPARISON, _test(operator.le)),
        ("> gt", COMPARISON, _test(operator.gt)),
        (">= ge", COMPARISON, _test(operator.ge)),
        ("& and", AND, operator.and_),
        ("| or", OR, operator.or_),
        ("xor", OR, operator.xor),
        ("&&", BOTH, _test(lambda left, right: left and right)),
        ("||", EITHER, _test(lambda left, right: left or right)),
    )
    for spelling in spellings.split()
}
_UNARY: dict[str, tuple[int, Callable[[int], int]]] = {
    "+": (SIGN, operator.pos),
    "-": (SIGN, operator.neg),
    "~": (SIGN, operator.invert),
    "not": (SIGN, operator.invert),
    "!": (SIGN, lambda value: 0 if value else TRUE),
    "high": (HALF, lambda value: value >> 8),
    "low": (HALF, lambda value: value & 0xFF),
}
_SETTLES = {"&&": 0, "||": TRUE}  # if the left gives this, the right is not looked at
_HABITS = {"==": "=", "<>": "!="}


class Expressions:
    def __init__(self, report: Reporter, codes: Codes) -> None:
        self.symbols, self.warn = Symbols(report.warn), report.warn
        self._report, self._codes = report, codes
        self._unready: set[Line] = set()  # rows that `now` has failed, which is slow to do again

    def value(self, row: Row, tokens: Tokens) -> Value:
        if len(tokens) > MAX_TOKENS:
            raise SourceError(row, tokens[0].start, f"this has over {MAX_TOKENS} parts")
        return _Parser(self, row, tokens).whole()

    def now(self, row: Row, tokens: Tokens, otherwise: int = 0) -> int:
        """For what decides the addresses of the rows below, and so cannot wait for them."""
        value = self.value(row, tokens)

        def explain() -> None:
            known(value)  # which raises a better reason, if there is one
            message = f"{row.operation.upper()} can use only labels that are defined above it"
            raise SourceError(row, tokens[0].start, message)

        if row.line in self._unready or len(self._unready) > MAX_PROBLEMS:
            return value if isinstance(value, int) else otherwise
        try:
            return known(value)
        except LimitError:
            raise
        except SourceError:
            self._unready.add(row.line)
            self._report.at_the_end(row, explain)
            return otherwise

    def negated(self, row: Row, minus: Token, tokens: Tokens) -> None:
        """Warn if a sum follows a minus that applies to all of it."""
        depth = 0
        for token in tokens:
            depth += is_sign(token, "(") - is_sign(token, ")")
            if not depth and is_sign(token, "+", "-") and token is not tokens[0]:
                meant = f"-({row.written(tokens)})"
                self.warn(row, minus.start, f"as in Pasmo, this minus takes the whole sum: {meant}")
                return

    def string(self, row: Row, token: Token) -> bytes:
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
        self._context, self._row, self._tokens = context, row, tokens
        self._at = 0

    def whole(self) -> Value:
        value = self._expression(CHOICE)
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
        value = self._prefixed(least) if self._sign() in _UNARY else self._operand()
        while (sign := self._sign()) in _BINARY and _BINARY[sign][0] >= least:
            value = self._binary(self._take(), value, self._expression(_BINARY[sign][0] + 1))
        if least > CHOICE or self._sign() != "?":
            return value
        self._take()
        yes = self._expression(CHOICE)
        self._expect(":")
        no = self._expression(CHOICE)
        if isinstance(value, int):
            return yes if value else no
        return lambda: known(yes if value() else no)

    def _prefixed(self, least: int) -> Value:
        token, start = self._take(), self._at
        level, work = _UNARY[token.text]
        if level < least:
            message = f"put brackets round {token.text.upper()} and what follows it"
            raise SourceError(self._row, token.start, message)
        value = self._expression(level)
        if token.text == "-":
            self._context.negated(self._row, token, self._tokens[start : self._at])
        return work(value) & WORD if isinstance(value, int) else lambda: work(value()) & WORD

    def _binary(self, token: Token, left: Value, right: Value) -> Value:
        work, settled, row = _BINARY[token.text][1], _SETTLES.get(token.text), self._row

        def result() -> int:
            first = known(left)
            if settled is not None and bool(first) == bool(settled):
                return settled
            try:
                return work(first, known(right)) & WORD
            except ZeroDivisionError:
                raise SourceError(row, token.start, "this divides by 0") from None

        is_ready = isinstance(left, int) and isinstance(right, int) and right
        return result() if is_ready else result

    def _operand(self) -> Value:
        context, row, token = self._context, self._row, self._take()
        match token.kind, token.text:
            case "number", _:
                if token.value > WORD:
                    message = (
                        f"{token.text} does not fit in 16 bits: it becomes {token.value & WORD}"
                    )
                    context.warn(row, token.start, message)
                return token.value & WORD
            case "name", _:
                return context.symbols.value(row, token)
            case "string", text if len(text) == 1:
                return context.string(row, token)[0]
            case "sign", "$":
                return context.symbols.here
            case "sign", "(":
                value = self._expression(CHOICE)
                self._expect(")")
                return value
            case "word", "defined":
                return TRUE if context.symbols.find(self._take("a label").text).row else 0
            case "word", "nul":
                is_last, self._at = self._at == len(self._tokens), len(self._tokens)
                return TRUE if is_last else 0
        raise self._stray(token, "a value is wanted here")

    def _stray(self, token: Token, otherwise: str = "") -> SourceError:
        written = self._row.written([token])
        if token.kind == "fault":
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
