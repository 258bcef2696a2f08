"""The symbol table. A value that is not yet known is a function, which is called at the end."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

from runhere.languages.assembly.assembler.arithmetic import Number
from runhere.languages.assembly.syntax.rows import LimitError, Row, SourceError
from runhere.languages.assembly.syntax.tokens import Token

Value = Number | Callable[[], Number]
Kind = Literal["label", "equ", "defl"]
Warn = Callable[[Row, int, str], None]

MOST_SUGGESTIONS = 20  # a limit, since each suggestion searches every label


def known(value: Value) -> Number:
    """The number that a value stands for. Raises SourceError if it cannot be worked out."""
    return value() if callable(value) else value


@dataclass
class Symbol:
    """A name that has been defined, declared LOCAL, or so far only used."""

    name: str
    value: Value | None = None
    kind: Kind = "label"
    row: Row | None = None  # the row that defines it
    used: bool = False


class Symbols:
    """The symbol table: a global scope, and one more for each open PROC, macro or repeat."""

    def __init__(self, warn: Warn) -> None:
        self.defined: list[Symbol] = []
        self.here = Number(0, labels=1)  # what $ gives
        self.complete = False  # every row has been read
        self._warn = warn
        self._scopes: list[dict[str, Symbol]] = [{}]
        self._by_letters: dict[str, list[Symbol]] = {}  # the global ones, in lower case
        self._hints: dict[str, str] = {}

    @property
    def depth(self) -> int:
        """How many local scopes are open."""
        return len(self._scopes) - 1

    def open(self) -> None:
        """Begin a local scope."""
        self._scopes.append({})

    def close(self, depth: int) -> None:
        """End local scopes until only `depth` of them are open."""
        del self._scopes[depth + 1 :]

    def declare(self, name: str) -> None:
        """Make a name local to the innermost scope."""
        self._scopes[-1].setdefault(name, Symbol(name))

    def find(self, name: str) -> Symbol:
        """The innermost symbol of this name. If there is none, a global one is made."""
        for scope in reversed(self._scopes):
            if name in scope:
                return scope[name]
        return self._scopes[0].setdefault(name, Symbol(name))

    def define(self, row: Row, name: Token, value: Value, kind: Kind = "label") -> Symbol:
        """Give a name its value. Raises SourceError if it has one, unless both are by DEFL."""
        symbol = self.find(name.text)
        if symbol.row and not symbol.kind == kind == "defl":
            raise SourceError(row, name.start, _defined_twice(symbol.name, symbol.row, row))
        if not symbol.row:
            self.defined.append(symbol)
            if self._scopes[0].get(name.text) is symbol:
                self._by_letters.setdefault(name.text.lower(), []).append(symbol)
        symbol.value = self._once(row, name, value) if callable(value) else value
        symbol.kind, symbol.row = kind, row
        return symbol

    def give_placeholder(self, name: str) -> None:
        """Give a value to what may be the label of a bad row, so that its uses are not errors."""
        if (symbol := self.find(name)).value is None:
            symbol.value = self.here

    def value(self, row: Row, name: Token) -> Value:
        """The value of a name that a row uses, or a function if it is not yet defined."""
        symbol = self.find(name.text)
        symbol.used = True
        return (lambda: self._later(row, name, symbol)) if symbol.value is None else symbol.value

    def values(self, kind: Kind) -> dict[str, int]:
        """The value of each symbol of a kind. A shared name has its global value, or its first."""
        found: dict[str, int] = {}
        for symbol in self.defined:
            is_global = self._scopes[0].get(symbol.name) is symbol
            if symbol.kind == kind and (is_global or symbol.name not in found):
                found[symbol.name] = known(symbol.value or Number(0)).word
        return found

    def addresses(self) -> dict[str, list[int]]:
        """Every address of each label. A LOCAL label may have several."""
        found: dict[str, list[int]] = {}
        for symbol in self.defined:
            if symbol.kind == "label":
                found.setdefault(symbol.name, []).append(known(symbol.value or Number(0)).word)
        return found

    def _later(self, row: Row, name: Token, symbol: Symbol) -> Number:
        alike = self._by_letters.get(name.text.lower(), ())
        if (
            symbol.value is None
            and len(alike) == 1
            and alike[0].name != name.text
            and self.complete
        ):
            symbol = alike[0]
            symbol.used = True
            message = f"{name.text} is taken for {symbol.name}, though to Pasmo capitals count"
            self._warn(row, name.start, message)
        if symbol.value is None:
            raise SourceError(
                row, name.start, f"there is no label {name.text[:40]}{self._hint(name)}"
            )
        if symbol.kind == "defl":
            raise SourceError(row, name.start, f"{name.text} has no value until its first DEFL")
        return known(symbol.value)

    def _once(self, row: Row, name: Token, work_out: Callable[[], Number]) -> Callable[[], Number]:
        result: Number | SourceError | None = None
        busy = False

        def value() -> Number:
            nonlocal result, busy
            if busy:
                raise LimitError(row, name.start, f"the value of {name.text} depends on itself")
            if isinstance(result, SourceError):
                raise result.with_traceback(None)
            if result is None:
                busy = True
                try:
                    result = work_out()
                except SourceError as error:
                    result = error if self.complete else None
                    raise
                finally:
                    busy = False
            return result

        return value

    def _hint(self, name: Token) -> str:
        text = name.text[:40]
        if text[-1] in "hH" and not text[:-1].lower().strip("0123456789abcdef"):
            return f": a number begins with a digit, as in 0{text}"
        if self.complete and text not in self._hints and len(self._hints) < MOST_SUGGESTIONS:
            names = {symbol.name.lower(): symbol.name for symbol in self.defined}
            close = [names[each] for each in get_close_matches(text.lower(), names, n=1)]
            self._hints[text] = "".join(
                f": did you mean {each}?" if each != text else ": it is LOCAL to another block"
                for each in close
            )
        return self._hints.get(text, "")


def _defined_twice(name: str, first: Row, second: Row) -> str:
    if first.line == second.line:
        return f"{name} is defined each time that this row is assembled: add LOCAL {name} above it"
    where = f"row {first.number}"
    if first.file != second.file:
        where += f" of {first.file or 'the main file'}"
    return f"{name} is defined already, in {where}"
