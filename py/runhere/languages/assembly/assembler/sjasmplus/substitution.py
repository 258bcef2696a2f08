"""DEFINE and the arguments of macros, which sjasmplus puts into a statement as text."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from runhere.languages.assembly.assembler.budget import Budget
from runhere.languages.assembly.syntax import sjasmplus
from runhere.languages.assembly.syntax.errors import FatalError, SourceError
from runhere.languages.assembly.syntax.statements import EMPTY, Statement
from runhere.languages.assembly.syntax.tokens import as_typed

MAX_DEFINES = 10_000
MAX_ROUNDS = 30  # of substitution in one statement
MAX_GROWTH = 2_000  # characters that substitution may add to one statement, or a call may give

_BUILT_IN = {"__SJASMPLUS__": "0x011701", "_SJASMPLUS": "1", "__PASS__": "3"} | dict.fromkeys(
    ("__ERRORS__", "_ERRORS", "__WARNINGS__", "_WARNINGS"), "0"
)
_ABOUT_DEFINES = ("define", "define+", "undefine", "ifdef", "ifndef", "macro")
_PIECE = re.compile(rf"[aA][fF]'|(?<=[0-9])'(?=[0-9])|{sjasmplus.QUOTED}|({sjasmplus.NAME})", re.A)
_GLUE = re.compile(rf"({sjasmplus.QUOTED})|(?<=\S)[ \t]+_[ \t]+")
_ARGUMENT = re.compile(
    rf"""\s*+(?:<((?:!.|[^!>])*+)>\s*|((?:[aA][fF]'|\w'(?=\w)|{sjasmplus.QUOTED}|[^,])*+))(,|$)"""
)


class Defines:
    """The names that stand for text: those of DEFINE, and the parameters of macros in progress."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self.whole_words = False  # otherwise each part of a name between underscores counts too
        self._defined: dict[str, str] = {}
        self._arguments: dict[str, str] = {}  # a macro also sees those of the ones that called it

    def __contains__(self, name: str) -> bool:
        return name in self._defined or name in _BUILT_IN

    def define(self, statement: Statement) -> None:
        """DEFINE, or DEFINE+, which may replace an earlier one."""
        name = statement.name_in(statement.rest[:1])
        if name.text in self and statement.operation == "define":
            raise SourceError(name.start, f"{name.text[:40]} has a DEFINE already: use DEFINE+")
        self._defined[name.text] = statement.written(statement.rest[1:], None)
        if len(self._defined) > MAX_DEFINES:
            raise FatalError(name.start, f"this source has over {MAX_DEFINES:,} DEFINEs")

    def undefine(self, statement: Statement) -> None:
        """UNDEFINE, of one name or, with a star, of all."""
        if statement.written(statement.rest) == "*":
            self._defined.clear()
        else:
            self._defined.pop(statement.name_in(statement.rest).text, None)

    @contextmanager
    def given(self, statement: Statement, parameters: Sequence[str]) -> Iterator[None]:
        """Meanwhile, a macro's parameters stand for the arguments of this call of it."""
        values = _arguments_in(statement)
        if len(values) != len(parameters):
            wanted = f"{len(parameters)} ({', '.join(parameters)[:80]})" if parameters else "none"
            raise statement.error(
                f"this gives {len(values)} arguments, and the macro takes {wanted}"
            )
        outer = self._arguments
        self._arguments = outer | dict(zip(parameters, values, strict=True))
        self._budget.spend(statement, 0, len(self._arguments) // 16)
        try:
            yield
        finally:
            self._arguments = outer

    def applied(self, statement: Statement) -> Statement:
        """The statement with each name replaced by its text, again and again until none is left."""
        if not (self._defined or self._arguments or "_" in statement.text):
            return statement
        text = original = as_typed(statement.written(statement.tokens, None))
        for _ in range(MAX_ROUNDS):
            self._budget.spend(statement, 0, len(text) // 8)
            if (changed := self._round(statement, text, len(original) + MAX_GROWTH)) == text:
                break
            text = changed
        else:
            message = f"a DEFINE or a parameter here stands for itself, or goes {MAX_ROUNDS} deep"
            raise FatalError(statement.start, message)
        if text == original:
            return statement
        text = _GLUE.sub(lambda found: found[1] or "", text) if "_" in text else text
        statements = sjasmplus.statements_of(text if statement.label else f" {text}")
        if len(statements) > 1:
            raise statement.error("a DEFINE or an argument cannot stand for several statements")
        return statements[0] if statements else EMPTY

    def _round(self, statement: Statement, text: str, longest: int) -> str:
        length = len(text)

        def replacement(found: re.Match[str]) -> str:
            nonlocal length
            if not found[1]:
                return found[0]
            words = [*self._words_for(statement, found[1])]
            length += sum(map(len, words)) - len(found[1])
            if length > longest:
                message = f"DEFINEs and arguments add over {MAX_GROWTH:,} characters to this"
                raise FatalError(statement.start, message)
            return "".join(words)

        return _PIECE.sub(replacement, text)

    def _words_for(self, statement: Statement, name: str) -> Iterator[str]:
        """A name's text. Any run of its words may be replaced, such as the `x` of `x_size`."""
        words = [name] if self.whole_words or "_" not in name else re.findall("_|[^_]+", name)
        self._budget.spend(statement, 0, len(words) ** 2 // 16)
        start = 0
        while start < len(words):
            for end in range(len(words), start, -1) if words[start] != "_" or not start else ():
                if (text := self._text_of(statement, "".join(words[start:end]))) is not None:
                    break
            else:
                text, end = words[start], start + 1
            yield text
            start = end

    def _text_of(self, statement: Statement, name: str) -> str | None:
        if name in self._arguments:
            return self._arguments[name]
        if statement.operation in _ABOUT_DEFINES:
            return None
        return self._defined.get(name, _BUILT_IN.get(name))


def _arguments_in(statement: Statement) -> list[str]:
    """An argument in angle brackets may hold commas, and in it ! makes the next character plain."""
    text, found = as_typed(statement.written(statement.rest, None)), list[str]()
    if len(text) > MAX_GROWTH:
        raise FatalError(statement.start, f"these arguments are over {MAX_GROWTH:,} characters")
    for argument in _ARGUMENT.finditer(text) if text else ():
        bracketed, bare, comma = argument.groups()
        found.append(bare.rstrip() if bracketed is None else re.sub("!([!>])", r"\1", bracketed))
        if not comma:
            break
    return found
