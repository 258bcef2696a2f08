"""Why a statement is refused, where the reason lies in its grammar and not in one of its words.

The ROM alone decides what is BASIC. A reason is given only if it is found where the ROM stopped.
"""

import re
from bisect import bisect_left

from runhere.hardware.charset import COMMANDS
from runhere.languages.basic.lint.expressions import (
    END,
    SHOWN,
    CheckedValue,
    ExpressionChecker,
    GrammarError,
    string_name,
)
from runhere.languages.basic.syntax.parsed_line import ParsedLine
from runhere.languages.basic.syntax.tokeniser import Names
from runhere.languages.basic.syntax.usage import (
    COLOURS,
    DRAWING,
    PLACES,
    PRINTING,
    SEPARATORS,
    TAPE,
    form,
    parameters,
)

_PUNCTUATION = (";", ",", ".", "!", "?", "'")
_SETTINGS = (*PLACES, *COLOURS, "#")  # the items of PRINT that show nothing


def grammar_mistake(text: str, marker: int) -> tuple[int, str] | None:
    """Where to point and what to say, given the index at which the ROM put its marker."""
    # Another line may have made a variable of a word such as `len`.
    line = ParsedLine(text, Names([text]), lower_case_names=True)
    begun = [each for each in line.statements if each and line.indexes[each[0].offset] < marker]
    if not begun:
        return None
    statement = begun[-1]
    starts = [line.indexes[lexeme.offset] for lexeme in statement]
    reader = _Commands(line, statement)
    try:
        reader.statement()
    except GrammarError as found:
        if found.message and abs(reader.at - bisect_left(starts, marker)) <= 1:
            return [*starts, marker][found.at], found.message
    return None


class _Commands(ExpressionChecker):
    def statement(self) -> None:
        command = self.symbol()
        if not self.take(*COMMANDS) or command == "REM":
            return
        takes = parameters(command)
        if self.symbol() == END and takes[:1] not in ("", "[") and takes != "items":
            self.fail(f"{command} needs more after it: write {form(command)}")
        if command in PRINTING:
            self._items(command)
        elif command == "IF":
            self._condition()
            return
        else:
            self._operands(command)
        self._end(command)

    def _operands(self, command: str) -> None:
        match command:
            case "LET":
                self._assignment(self.variable())
            case "DEF FN":
                self._definition()
            case "FOR":
                self._loop()
            case "NEXT":
                self._counter()
            case "DIM":
                self.variable()
            case "READ" | "DATA":
                self._list(command)
            case _:
                self._arguments_of(command)

    def _assignment(self, target: CheckedValue) -> None:
        name = self.text(target)
        if self.symbol() == END:
            example = '"yes"' if target.is_string else "1"
            self.fail(f"LET needs = and a value, as in LET {name}={example}")
        self.expect("=")
        value = self.value()
        if value.is_string != target.is_string:
            remedy = string_name(name) if self.is_words(value) else self.converted(value)
            self.mismatch(f"{name} can hold only {target.kind}", value, remedy)
        assigns_again = self.symbol(1) == "name" and self.symbol(2 + (self.symbol(2) == "$")) == "="
        if self.symbol() in (",", ";") and assigns_again:
            self.fail("LET sets one variable: write a colon and another LET for the next")
        if target.is_string and self.symbol() == ";" and self.symbol(1) in ("name", "string"):
            self.fail("; joins only in PRINT and INPUT: here, join strings with +")

    def _definition(self) -> None:
        is_string = self.name()
        name = self.written(1, self.at)
        self.expect("(")
        while self.take("name", "$", ","):
            pass
        self.expect(")")
        self.expect("=")
        self.typed(f"FN {name}", is_string)

    def _counter(self) -> None:
        if self.name():
            self.fail("a loop counts with a number: its variable is one letter, with no $", 1)

    def _loop(self) -> None:
        self._counter()
        self.expect("=")
        self.typed("FOR")
        if self.symbol() in (",", ";", END):
            self.fail("FOR needs TO between its first and last values, as in FOR i=1 TO 10")
        self.expect("TO")
        self.typed("TO")
        if self.symbol() in (",", ";") and self.symbol(1) in ("number", "-"):
            self.fail("FOR needs STEP before the size of its step, as in FOR i=1 TO 9 STEP 2")
        if self.take("STEP"):
            self.typed("STEP")

    def _condition(self) -> None:
        value = self.value()
        if value.is_string and self.symbol() == "THEN":
            self.mismatch("IF needs a condition", value, 'compare it, as in IF a$="yes" THEN')
        if self.symbol() in (",", ";") and self.symbol(1) == "THEN":
            self.fail(f"nothing goes between the condition and THEN: remove the {self.symbol()}")

    def _list(self, command: str) -> None:
        read = self.variable if command == "READ" else self.value
        read()
        while self.symbol(1) not in (END, *COMMANDS) and self._comma(command):
            read()

    def _comma(self, command: str) -> bool:
        if self.symbol() == ";" and self.symbol(1) not in (END, *COMMANDS):
            self.fail(f"{command} needs a comma between its values, not a semicolon")
        return self.take(",")

    def _arguments_of(self, command: str) -> None:
        """Read the arguments of a command whose form is a plain list."""
        while command in DRAWING and self.take(*COLOURS):
            self.typed(self.symbol(-1))
            if not self.take(";", ","):
                raise GrammarError
        required, _, optional = parameters(command).partition("[")
        for count, name in enumerate(re.findall(r"[a-z]+\$?", required)):
            if count and self.symbol() == END:
                self.fail(f"{command} needs more values: write {form(command)}")
            if count and not self._comma(command):
                raise GrammarError
            self.typed(command, name.endswith("$"))
        may_follow = optional and self.symbol(bool(required)) != END
        if may_follow and (self._comma(command) if required else self.starts_value()):
            self.typed(command)
        if self.symbol() == "," and self.symbol(1) in ("number", "name"):
            self.fail(f"{command} has too many values: write {form(command)}")
        if command in TAPE and self.symbol() not in (END, *_PUNCTUATION):
            raise GrammarError

    def _items(self, command: str) -> None:
        while self.symbol() != END:
            if self.take(*SEPARATORS):
                continue
            if self.symbol() in COMMANDS and self.symbol() not in COLOURS:
                return
            start = self.at
            is_string = self._item(command)
            has_setting = self.symbol() in _SETTINGS and self.symbol(1) in ("number", "name")
            if self.starts_value() or self.symbol() == "LINE" or (has_setting and is_string):
                self._unseparated(start, is_string)
            if self.symbol() not in SEPARATORS:
                return

    def _item(self, command: str) -> bool:
        """Read one item of PRINT or INPUT, and return whether it is a string."""
        first = self.symbol()
        if self.take(*_SETTINGS):
            self.typed(first)
            if first == "AT":
                self.expect(",")
                self.typed(first)
        elif command == "INPUT" and self.take("LINE"):
            if not (target := self.variable()).is_string:
                self.mismatch("INPUT LINE needs a string variable", target, "leave out LINE")
        elif command == "INPUT" and first == "name":
            return self.variable().is_string
        elif command == "INPUT" and self.take("("):
            self._items("PRINT")
            self.expect(")")
            return True
        else:
            return self.value().is_string
        return False

    def _unseparated(self, start: int, is_string: bool) -> None:
        left, right = self.written(start, self.at), self._next_item()
        if not is_string and self._symbols[start] not in _SETTINGS:
            self._unmultiplied()
            if self.symbol() in ("name", "number") and not right.endswith("$"):
                raise GrammarError  # a unit, or an operator that the Spectrum lacks
        message = f"a semicolon is missing between {left} and {right}"
        if (self.symbol(-1), self.symbol(), self.symbol(1)) == ("string", "name", "string"):
            message += '; or, for a quote inside a string, write it twice: ""'
        self.fail(message)

    def _next_item(self) -> str:
        return self.written(self.at, self.at + 1 + (self.symbol(1) == "$"))

    def _unmultiplied(self) -> None:
        """Stop if a multiplication sign has been left out as in algebra: 2x, or 2(x+1)."""
        # After digits, an e may be an exponent that was left unfinished.
        is_letter = self.symbol() == "name" and re.fullmatch("[a-df-z]", self._next_item(), re.I)
        if self.symbol(-1) in ("number", ")") and (is_letter or self.symbol() == "("):
            self.fail("a sign is missing here: to multiply, write *")

    def _end(self, command: str) -> None:
        if self.symbol() == END:
            return
        rest = self.written(self.at, len(self._lexemes))
        if len(rest) < SHOWN and not rest.strip("".join(_PUNCTUATION) + " "):
            self.fail(f"the {rest} at the end does not belong in this {command}: remove it")
        following = self.symbol(self.symbol() in (";", ","))
        if following in COMMANDS and self._is_command(self.at + (following != self.symbol())):
            self.fail(f"a colon is needed before {following}, to start a new statement")
        if self.symbol(-1) == "number" and command == "LET" and "$" not in self._symbols:
            self._unmultiplied()
        raise GrammarError

    def _is_command(self, at: int) -> bool:
        """A variable or a word of prose may be spelt as a command, but not in the same case."""
        same_case = self.written(at, at + 1).isupper() == self.written(0, 1).isupper()
        keyword = self._symbols[at]
        is_whole = at + 1 < len(self._lexemes) or parameters(keyword)[:1] in ("", "[")
        is_item = keyword in COLOURS and self._symbols[0] in (*PRINTING, *DRAWING)
        return same_case and (is_whole or keyword == "PRINT") and not is_item
