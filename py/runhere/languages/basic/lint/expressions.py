"""Follows an expression as the ROM's check does, to say why the ROM stopped where it did."""

import re
from typing import NamedTuple, NoReturn

from runhere.languages.basic.syntax.parsed_line import ParsedLine
from runhere.languages.basic.syntax.statements import Statement, symbol
from runhere.languages.basic.syntax.usage import FUNCTIONS, form, parameters

END = "end"  # the symbol past a statement's last lexeme
DEEPEST = 40  # brackets and functions inside each other; Python's stack is small in a page
SHOWN = 40  # characters of the learner's text in a message

_COMPARISONS = ("=", "<", ">", "<=", ">=", "<>")
# The ROM's priorities.
_BINARY = {"OR": 2, "AND": 3, "+": 6, "-": 6, "*": 8, "/": 8, "^": 10}
_BINARY |= dict.fromkeys(_COMPARISONS, 5)
_PREFIX = {"NOT": 4, "-": 9}
_FUNCTION = 16


class GrammarError(Exception):
    """The checker can read no further. With no message, the reason is not known."""

    def __init__(self, message: str = "", at: int = 0) -> None:
        super().__init__(message)
        self.message = message
        self.at = at  # the lexeme to point at


class CheckedValue(NamedTuple):
    """An expression that has been read: its type, and the lexemes that it spans."""

    is_string: bool
    start: int  # among the statement's lexemes
    end: int

    @property
    def kind(self) -> str:
        return "a string" if self.is_string else "a number"


def string_name(name: str) -> str:
    """The remedy for a number's name that was meant for a string."""
    return f"for a string, use a name of one letter and $, such as {name[0]}$"


class ExpressionChecker:
    """Reads along one statement. `at` is the next lexeme, and where the ROM's marker would be."""

    def __init__(self, line: ParsedLine, statement: Statement) -> None:
        self.at = 0
        self._line = line
        self._lexemes = statement
        self._symbols = [symbol(lexeme) for lexeme in statement]
        self._depth = 0

    def symbol(self, ahead: int = 0) -> str:
        """The symbol of the next lexeme, or of the one that is `ahead` places after it."""
        at = self.at + ahead
        return self._symbols[at] if at < len(self._symbols) else END

    def take(self, *symbols: str) -> bool:
        """Move past the next lexeme if it is one of these symbols, and say whether it was."""
        found = self.symbol() in symbols
        self.at += found
        return found

    def expect(self, wanted: str) -> None:
        """Move past a symbol that has to come next, or stop with no reason."""
        if not self.take(wanted):
            raise GrammarError

    def fail(self, message: str, at: int | None = None) -> NoReturn:
        """Stop with a reason, which points at the next lexeme unless `at` names another."""
        raise GrammarError(message, self.at if at is None else at)

    def written(self, start: int, end: int) -> str:
        """A range of lexemes as the learner wrote them, cut short for a message."""
        text = self._line.spelling(self._lexemes[start:end])
        return text if len(text) <= SHOWN else text[:SHOWN] + "..."

    def text(self, value: CheckedValue) -> str:
        """An expression as the learner wrote it."""
        return self.written(value.start, value.end)

    def starts_value(self) -> bool:
        """Whether the next lexeme begins an operand."""
        return self.symbol() in ("name", "number", "string", "(", *FUNCTIONS)

    def value(self, above: int = 0) -> CheckedValue:
        """An expression, as far as its operators have a priority above the one given."""
        self._depth += 1
        if self._depth > DEEPEST:
            raise GrammarError
        left = self._operand()
        while (priority := _BINARY.get(operator := self.symbol(), 0)) > above:
            if left.is_string and operator not in ("+", "AND", *_COMPARISONS):
                self._need_number(left, operator)
            self.at += 1
            left = self._combined(left, operator, self.value(priority))
        self._depth -= 1
        return left

    def typed(self, user: str, is_string: bool = False, above: int = 0) -> CheckedValue:
        """An expression that `user` needs to be a number, or else a string."""
        value = self.value(above)
        if value.is_string != is_string:
            wanted = "a string" if is_string else "a number"
            self.mismatch(f"{user} needs {wanted}", value, self.converted(value))
        return value

    def mismatch(self, need: str, value: CheckedValue, remedy: str) -> NoReturn:
        """Stop because a value has the wrong type, and say how to correct it."""
        is_name = self._symbols[value.start : value.end] == ["name"]
        kind = "the name of a number" if is_name else value.kind
        self.fail(f"{need}, but {self.text(value)} is {kind}: {remedy}", value.start)

    def is_words(self, value: CheckedValue) -> bool:
        """Whether a value is a string in quotes that does not spell a number."""
        is_quoted = self._symbols[value.start : value.end] == ["string"]
        return is_quoted and not re.fullmatch(r'"-?[0-9]*\.?[0-9]+"', self.text(value))

    def converted(self, value: CheckedValue) -> str:
        """How to write a value as the other kind."""
        text, symbols = self.text(value), self._symbols[value.start : value.end]
        if self.is_words(value):
            return "write a number, or a variable's name without quotes"
        if symbols == ["string"]:
            return f"write {text[1:-1]} without quotes"
        if symbols == ["number"]:
            return f'write "{text}" in quotes'
        if symbols == ["name"]:
            return f'write "{text}" in quotes, or STR$ {text} if it is a variable'
        operand = f"({text})" if _BINARY.keys() & symbols else text
        return f"write {'VAL' if value.is_string else 'STR$'} {operand}"

    def variable(self) -> CheckedValue:
        """Read a variable, with any subscripts or slices."""
        start = self.at
        is_string = self.name()
        if self.symbol() == "(" and len(self._lexemes[start].data) > 1:
            raise GrammarError
        if self.take("("):
            self._subscripts()
        return self._sliced(is_string, start)

    def name(self) -> bool:
        """Read a name, and return whether it is a string's."""
        self.expect("name")
        if self.symbol() == "$" and len(self._lexemes[self.at - 1].data) > 1:
            raise GrammarError
        return self.take("$")

    def _need_number(self, value: CheckedValue, operator: str) -> None:
        if value.is_string and operator in ("AND", "OR"):
            other = "a$" if operator == "OR" else "b$"
            remedy = f'compare on each side, as in a$="y" {operator} {other}="Y"'
            self.mismatch(f"{operator} needs a condition", value, remedy)
        if value.is_string:
            self.mismatch(f"{operator} works on numbers", value, self.converted(value))

    def _combined(self, left: CheckedValue, operator: str, right: CheckedValue) -> CheckedValue:
        if operator != "+" and operator not in _COMPARISONS:
            self._need_number(right, operator)
        elif left.is_string != right.is_string:
            self._unlike(left, operator, right)
        return CheckedValue(left.is_string and operator not in _COMPARISONS, left.start, right.end)

    def _unlike(self, left: CheckedValue, operator: str, right: CheckedValue) -> NoReturn:
        string, number = (left, right) if left.is_string else (right, left)
        if operator == "+":
            message = f"+ cannot join the string {self.text(string)} and a number"
            if self._symbols[0] in ("PRINT", "LPRINT") and self._depth == 1:
                self.fail(f"{message}: to print both, write ; in place of +", left.end)
            digits = self.text(number)
            digits = digits if number.end - number.start == 1 else f"({digits})"
            self.fail(f"{message}: write STR$ {digits} to join, or use VAL to add", left.end)
        remedy = self.converted(right)
        if self.is_words(string) and self._symbols[number.start : number.end] == ["name"]:
            remedy = string_name(self.text(number))
        self.mismatch(f"{self.text(left)} can be compared only with {left.kind}", right, remedy)

    def _operand(self) -> CheckedValue:
        while self.take("+"):
            pass
        start, first = self.at, self.symbol()
        if first == "name":
            return self.variable()
        if first != "-" and not self.starts_value():
            self._no_value()
        self.at += 1
        is_string = first == "string" or first.endswith("$")
        if first == "string":
            while self.symbol() == "string" and self._touches():  # a doubled quote
                self.at += 1
        elif first == "(":
            is_string = self.value().is_string
            self.expect(")")
        elif first == "-":
            self._need_number(self.value(_PREFIX[first]), first)
        elif first == "FN":
            is_string = self._call()
        elif first != "number":
            self._arguments(first)
        return self._sliced(is_string, start)

    def _touches(self) -> bool:
        return self._lexemes[self.at - 1].end == self._lexemes[self.at].offset

    def _no_value(self) -> NoReturn:
        last = self.symbol(-1)
        if self.symbol() in (END, "THEN") and last in FUNCTIONS:
            self.fail(f"{last} needs a value after it: write {form(last)}")
        if self.symbol() in (END, "THEN") and last in (*_BINARY, "TO", "STEP"):
            self.fail(f"a value is missing after {last}")
        raise GrammarError

    def _arguments(self, function: str) -> None:
        takes = parameters(function)
        if function == "BIN":
            self.take("number")
        elif function == "USR":
            self.value(_FUNCTION)
        elif function == "INKEY$" and self.symbol() == "#":
            raise GrammarError
        elif takes.startswith("("):
            self.expect("(")
            self.typed(function)
            self.expect(",")
            self.typed(function)
            self.expect(")")
        elif takes:
            self.typed(function, takes.endswith("$"), _PREFIX.get(function, _FUNCTION))

    def _call(self) -> bool:
        is_string = self.name()
        self.expect("(")
        while not self.take(")"):
            self.value()
            if self.symbol() != ")":
                self.expect(",")
        return is_string

    def _sliced(self, is_string: bool, start: int) -> CheckedValue:
        while is_string and self.take("("):
            self._subscripts()
        return CheckedValue(is_string, start, self.at)

    def _subscripts(self) -> None:
        while not self.take(")"):
            if not self.take(",", "TO"):
                self.typed("a position in brackets")
                if self.symbol() not in (",", "TO", ")"):
                    raise GrammarError
