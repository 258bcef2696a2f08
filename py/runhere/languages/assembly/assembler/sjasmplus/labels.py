"""Which symbol a name means to sjasmplus, and what is guessed about those further down.

A name may have several meanings: `clear` in the module `screen` is `screen.clear` if there is one
anywhere, and otherwise the global `clear`. As a rule that is decided when all rows have been read.
But ORG, DS, IF and the like need an answer at once, so they get what the pass before this one
found. If every such guess proves right, this pass is the last.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property

from runhere.languages.assembly.assembler.encoding import NAMED_OPERANDS
from runhere.languages.assembly.assembler.numbers import Number, Value, known
from runhere.languages.assembly.assembler.sources import MAX_DEPTH
from runhere.languages.assembly.assembler.symbols import Kind, Symbol, Symbols
from runhere.languages.assembly.syntax.errors import FatalError, SourceError
from runhere.languages.assembly.syntax.rows import Row
from runhere.languages.assembly.syntax.tokens import Token

LONGEST_NAME = 250  # characters, with those of its modules and the label above it

Names = tuple[str, ...]  # full names, the likeliest first
Facts = Mapping[str, Number]  # what a pass found: each symbol's value, and which were used

_HIDDEN = ">"  # in the full name of a macro's own label or a numbered one, which none can write
_USED = f"used{_HIDDEN}"
_NUMBERED = re.compile(r"([0-9]+)_([bfBF])")


class Labels(Symbols):
    """The symbols of one pass, by their full names."""

    def __init__(self, earlier: Facts) -> None:
        """`earlier` is what the pass before this one found."""
        super().__init__()
        self.modules: list[tuple[str, Row]] = []  # each that is open, as the start of a full name
        self.parent = "_"  # the full name of the label to which those with a dot belong
        self._table: dict[str, Symbol] = {}
        self._calls: tuple[int, ...] = ()  # a number for each macro in progress, innermost first
        self._call_count = 0
        self._numbered = Counter[str]()  # how often each numbered label has been defined
        self._uses: set[Names] = set()
        self._earlier = earlier
        self._guesses: dict[Names, tuple[Number | None, Row, Token]] = {}

    def open_module(self, row: Row, name: Token) -> None:
        """Put a module's name before those of the labels that follow."""
        if len(self.modules) == MAX_DEPTH:
            raise FatalError(name.start, f"modules go over {MAX_DEPTH} deep here")
        self.modules.append((f"{self.full_name(name)}.", row))
        self.parent = f"{self._module}_"

    def close_module(self) -> None:
        """End the innermost module."""
        self.modules.pop()
        self.parent = f"{self._module}_"

    @contextmanager
    def in_macro(self) -> Iterator[None]:
        """Meanwhile, labels that begin with a dot belong to this one call of a macro."""
        self._call_count += 1
        outer, self._calls = self._calls, (self._call_count, *self._calls)
        try:
            yield
        finally:
            self._calls = outer

    def meanings(self, name: Token) -> Names:
        """The full names that a name may stand for here."""
        text = name.text
        if text[0] == "@":
            return (self.parent + text[1:] if text[1] == "." else text[1:],)
        if text[0] == ".":
            return *(f"{call}{_HIDDEN}{text}" for call in self._calls), self.parent + text
        if numbered := text[0].isdigit() and _NUMBERED.fullmatch(text):
            number = numbered[1].lstrip("0")
            return (f"{number}{_HIDDEN}{self._numbered[number] + (numbered[2] in 'fF')}",)
        return (self._module + text, text) if self.modules else (text,)

    def full_name(self, name: Token) -> str:
        """The name that a label gets if it is defined here."""
        full = self.meanings(name._replace(text=name.text[1:]) if name.text[0] == "!" else name)[0]
        if len(full) > LONGEST_NAME:
            message = f"in full, this name is over {LONGEST_NAME} characters long"
            raise FatalError(name.start, message)
        return full

    def symbol_for(self, name: Token) -> Symbol:
        if not name.text[0].isdigit():
            full = self.full_name(name)
            if not name.text.startswith((".", "@.", "!")):
                self.parent = full
        elif name.text.isdigit():
            self._numbered[number := name.text.lstrip("0")] += 1
            full = f"{number}{_HIDDEN}{self._numbered[number]}"
        else:
            raise SourceError(name.start, "a label that begins with a digit must be a number")
        return self._table.get(full) or self._table.setdefault(full, Symbol(full))

    def define_member(self, row: Row, name: Token, full: str, value: Number, kind: Kind) -> None:
        """Define a struct or one of its fields by its full name. It is the parent of no label."""
        parent = self.parent
        self.define(row, name._replace(text=f"@{full}"), value, kind)
        self.parent = parent

    def value(self, row: Row, name: Token) -> Value:
        self._uses.add(meanings := self.meanings(name))
        ahead, found = self._search(meanings)
        return found if found and not ahead else lambda: self._later(row, name, ahead, found)

    def is_defined(self, row: Row, name: Token) -> bool:
        """EXIST is true of a label anywhere in the source."""
        ahead, found = self._search(self.meanings(name))
        return bool(found or self._guess(row, name, ahead))

    def will_be_used(self, row: Row, name: Token) -> bool:
        """IFUSED is true of a label that a row anywhere in the source refers to."""
        return bool(self._guess(row, name, (_USED + self.full_name(name),)))

    def is_used(self, symbol: Symbol) -> bool:
        return symbol.name in self._used

    def values(self, *kinds: Kind) -> dict[str, int]:
        shown = (each for each in self.defined if _HIDDEN not in each.name)
        return {each.name: each.word for each in shown if each.kind in kinds}

    @cached_property
    def facts(self) -> Facts:
        """What this pass has found, once it is complete."""
        found = {_USED + name: Number(1) for name in self._used}
        for name, symbol in self._table.items():
            try:
                found[name] = known(symbol.value or Number(0))
            except (FatalError, RecursionError):  # which will end the assembly
                break
            except SourceError:
                continue
        return found

    def wrong_guess(self) -> tuple[Row, Token] | None:
        """The first name for which a guess proved wrong, if one did, once the pass is complete."""
        for names, (guess, row, name) in self._guesses.items():
            if guess != _first(self.facts, names):
                return row, name
        return None

    @property
    def _module(self) -> str:
        return self.modules[-1][0] if self.modules else ""

    @cached_property
    def _used(self) -> set[str]:
        return {next(filter(self._table.get, names), names[0]) for names in self._uses}

    def _search(self, names: Names) -> tuple[Names, Value | None]:
        """The value of the first name that has one, and the names before it, which may get one."""
        for at, name in enumerate(names):
            if symbol := self._table.get(name):
                return names[:at], symbol.value
        return names, None

    def _later(self, row: Row, name: Token, names: Names, otherwise: Value | None) -> Number:
        ahead, found = self._search(names)
        guess = self._guess(row, name, ahead) if ahead and not self.complete else None
        if value := guess or found or otherwise:
            return known(value)
        if numbered := _NUMBERED.fullmatch(name.text):
            side = "below" if numbered[2] in "fF" else "above"
            raise SourceError(name.start, f"there is no label {numbered[1][:40]} {side} this row")
        raise self._missing(name, names[-1])

    def _guess(self, row: Row, name: Token, names: Names) -> Number | None:
        return self._guesses.setdefault(names, (_first(self._earlier, names), row, name))[0]

    def _hint(self, written: str, meant: str) -> str:
        if written.lower() in NAMED_OPERANDS:
            return ": a register or a flag cannot be in a sum, or be jumped to"
        ending = "." + written.lstrip(".@")
        for symbol in self.defined:
            if symbol.name.endswith(ending):
                is_hidden = _HIDDEN in symbol.name
                return ": it belongs to a macro" if is_hidden else f": did you mean {symbol.name}?"
        hint = super()._hint(written, meant)
        return "" if _HIDDEN in hint else hint

    def _when_repeated(self, name: str) -> str:
        return f"use a numbered label or, in a macro, call it .{name.lstrip('.@')}"


def _first(facts: Facts, names: Names) -> Number | None:
    return next((facts[name] for name in names if name in facts), None)
