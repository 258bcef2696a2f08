"""Which symbol a name means to Pasmo: the innermost that is declared LOCAL, or else the global."""

from collections.abc import Sequence
from functools import cached_property

from runhere.languages.assembly.assembler.numbers import Number, Value, known
from runhere.languages.assembly.assembler.reporting import SourceDiagnostics
from runhere.languages.assembly.assembler.symbols import Kind, Symbol, Symbols
from runhere.languages.assembly.syntax.errors import SourceError
from runhere.languages.assembly.syntax.rows import Row
from runhere.languages.assembly.syntax.tokens import Token


class Scopes(Symbols):
    """A global scope, and one more for each open PROC, macro or repeat."""

    def __init__(self, report: SourceDiagnostics, rows: Sequence[Row]) -> None:
        super().__init__()
        self._report, self._rows = report, rows
        self._globals: dict[str, Symbol] = {}
        self._locals: list[dict[str, Symbol]] = []
        self._used: set[Symbol] = set()

    @property
    def depth(self) -> int:
        """How many local scopes are open."""
        return len(self._locals)

    def open(self) -> None:
        """Begin a local scope."""
        self._locals.append({})

    def close(self, depth: int) -> None:
        """End local scopes until only `depth` of them are open."""
        del self._locals[depth:]

    def declare(self, name: str) -> None:
        """Make a name local to the innermost scope."""
        self._locals[-1].setdefault(name, Symbol(name))

    def end_stretch(self) -> None:
        """Note a PROC, LOCAL or MACRO, which matters only to `AutoLocalScopes`."""

    def symbol_for(self, name: Token) -> Symbol:
        return self._find(name.text)

    def value(self, row: Row, name: Token) -> Value:
        self._used.add(symbol := self._find(name.text))
        return symbol.value or (lambda: self._later(row, name, symbol))

    def is_defined(self, _row: Row, name: Token, /) -> bool:
        return self._find(name.text).row is not None

    def is_used(self, symbol: Symbol) -> bool:
        return symbol in self._used or symbol.name in self._mentioned

    def values(self, *kinds: Kind) -> dict[str, int]:
        """A name that several symbols share has its global value, or else its first."""
        found: dict[str, int] = {}
        for symbol in self.defined:
            name = symbol.name
            if symbol.kind in kinds and (name not in found or self._globals.get(name) is symbol):
                found[name] = symbol.word
        return found

    def _find(self, name: str) -> Symbol:
        """The innermost symbol of this name. If there is none, a global one is made."""
        for scope in reversed(self._locals) if self._locals else ():
            if name in scope:
                return scope[name]
        return self._globals.get(name) or self._globals.setdefault(name, Symbol(name))

    def _later(self, row: Row, name: Token, symbol: Symbol) -> Number:
        if symbol.value is None and self.complete:
            alike = self._by_letters.get(name.text.lower(), ())
            if len(alike) == 1 and alike[0].name != name.text:
                self._used.add(symbol := alike[0])
                message = f"{name.text} is taken for {symbol.name}, though to Pasmo capitals count"
                self._report.warn(row, name.start, message)
        if symbol.value is None:
            raise self._missing(name, name.text)
        if symbol.kind == "defl":
            raise SourceError(name.start, f"{name.text} has no value until its first DEFL")
        return known(symbol.value)

    @cached_property
    def _by_letters(self) -> dict[str, list[Symbol]]:
        """The global symbols, by their names in lower case."""
        found: dict[str, list[Symbol]] = {}
        for name, symbol in self._globals.items():
            if symbol.row:
                found.setdefault(name.lower(), []).append(symbol)
        return found

    @cached_property
    def _mentioned(self) -> set[str]:
        """The names in operands, even in rows that an IF skips or in a macro that is not used."""
        return {each.text for row in self._rows for each in row.tokens[1:] if each.kind == "name"}

    def _hint(self, written: str, meant: str) -> str:
        if any(symbol.name == meant for symbol in self.defined):
            return ": it is LOCAL to another block"
        return super()._hint(written, meant)

    def _when_repeated(self, name: str) -> str:
        return f"add LOCAL {name} above it"


class AutoLocalScopes(Scopes):
    """The scopes of `pasmo --alocal`, where a name that begins with _ lasts to the next label."""

    def __init__(self, report: SourceDiagnostics, rows: Sequence[Row]) -> None:
        super().__init__(report, rows)
        self._stretches: list[dict[str, Symbol]] = [{}]  # the present one of each scope

    def open(self) -> None:
        super().open()
        self._stretches.append({})

    def close(self, depth: int) -> None:
        super().close(depth)
        del self._stretches[depth + 1 :]

    def end_stretch(self) -> None:
        """Forget the names that begin with _."""
        self._stretches[-1] = {}

    def symbol_for(self, name: Token) -> Symbol:
        if not name.text.startswith("_"):
            self.end_stretch()
        return super().symbol_for(name)

    def _find(self, name: str) -> Symbol:
        if name.startswith("_"):
            return self._stretches[-1].setdefault(name, Symbol(name))
        return super()._find(name)
