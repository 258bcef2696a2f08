"""The symbol table. Each dialect has its own rules for which symbol a name means."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from runhere.languages.assembly.assembler.numbers import Number, Value, known
from runhere.languages.assembly.lint import spelling
from runhere.languages.assembly.syntax.errors import FatalError, SourceError
from runhere.languages.assembly.syntax.rows import Row
from runhere.languages.assembly.syntax.tokens import Token

Kind = Literal["label", "equ", "defl"]

MOST_SUGGESTIONS = 20  # a limit, since each suggestion searches every label


@dataclass(eq=False, slots=True)
class Symbol:
    """A name that has been defined, declared LOCAL, or so far only used."""

    name: str
    value: Value | None = None
    kind: Kind = "label"
    row: Row | None = None  # the row that defines it

    @property
    def word(self) -> int:
        """Its value, once the source has proved to be right."""
        return known(self.value or Number(0)).word


class Symbols(ABC):
    """The labels and constants of one pass through a source."""

    def __init__(self) -> None:
        self.defined: list[Symbol] = []
        self.complete = False  # every row has been read
        self._hints: dict[str, str] = {}

    @abstractmethod
    def symbol_for(self, name: Token) -> Symbol:
        """The symbol that a row gives a value to, if it has this name for its label."""

    @abstractmethod
    def value(self, row: Row, name: Token) -> Value:
        """The value of a name that a row uses, or a function if that is not yet known."""

    @abstractmethod
    def is_defined(self, row: Row, name: Token) -> bool:
        """Whether a name that a row asks about has been given a value."""

    @abstractmethod
    def is_used(self, symbol: Symbol) -> bool:
        """Whether anything in the whole source refers to a symbol."""

    @abstractmethod
    def values(self, *kinds: Kind) -> dict[str, int]:
        """The value of each symbol of these kinds, by the name that a debugger should show."""

    @abstractmethod
    def _when_repeated(self, name: str) -> str:
        """What to do about a label in a row that is assembled more than once."""

    def define(self, row: Row, name: Token, value: Value, kind: Kind = "label") -> Symbol:
        """Give a name its value. Raises SourceError if it has one, unless both are by DEFL."""
        symbol = self.symbol_for(name)
        if not symbol.row:
            self.defined.append(symbol)
        elif not symbol.kind == kind == "defl":
            raise SourceError(name.start, self._defined_twice(name.text, symbol.row, row))
        symbol.value = self._once(row, name, value) if callable(value) else value
        symbol.kind, symbol.row = kind, row
        return symbol

    def give_placeholder(self, name: Token, value: Number) -> None:
        """Give a value to what may be the label of a bad row, so that its uses are not errors."""
        if (symbol := self.symbol_for(name)).value is None:
            symbol.value = value

    def addresses(self) -> dict[str, list[int]]:
        """Every address of each label. A LOCAL label may have several."""
        found: dict[str, list[int]] = {}
        for symbol in self.defined:
            if symbol.kind == "label":
                found.setdefault(symbol.name, []).append(symbol.word)
        return found

    def _once(self, row: Row, name: Token, work_out: Callable[[], Number]) -> Callable[[], Number]:
        result: Number | SourceError | None = None
        busy = False

        def value() -> Number:
            nonlocal result, busy
            if busy:
                raise FatalError(name.start, f"the value of {name.text} depends on itself", row)
            if isinstance(result, SourceError):
                raise result.with_traceback(None)
            if result is None:
                busy = True
                try:
                    result = work_out()
                except SourceError as error:
                    error.row = error.row or row
                    result = error if self.complete else None
                    raise
                finally:
                    busy = False
            return result

        return value

    def _missing(self, name: Token, meant: str) -> SourceError:
        """The error for a name that has no value. `meant` is its full name."""
        text = name.text[:40]
        if text[-1] in "hH" and not text[:-1].lower().strip("0123456789abcdef"):
            hint = f": a number begins with a digit, as in 0{text}"
        else:
            if self.complete and meant not in self._hints and len(self._hints) < MOST_SUGGESTIONS:
                self._hints[meant] = self._hint(text, meant)
            hint = self._hints.get(meant, "")
        return SourceError(name.start, f"there is no label {text}{hint}")

    def _hint(self, _written: str, meant: str, /) -> str:
        return spelling.nearest(meant[:80], (symbol.name for symbol in self.defined))

    def _defined_twice(self, name: str, first: Row, second: Row) -> str:
        if first.line == second.line:
            fix = self._when_repeated(name)
            return f"{name} is defined each time that this row is assembled: {fix}"
        where = f"row {first.number}"
        if first.file != second.file:
            where += f" of {first.file or 'the main file'}"
        return f"{name} is defined already, in {where}"
