"""The keywords that a half-typed word could become."""

import re
from string import ascii_letters, digits

from runhere.hardware.charset import COMMANDS
from runhere.languages.basic.syntax.line_numbers import line_number
from runhere.languages.basic.syntax.parsed_line import ParsedLine
from runhere.languages.basic.syntax.statements import Statement, symbol
from runhere.languages.basic.syntax.tokeniser import Names
from runhere.languages.basic.syntax.usage import (
    COLOURS,
    DRAWING,
    FUNCTIONS,
    PLACES,
    PRINTING,
    SEPARATORS,
    TAPE,
    USAGE,
    parameters,
)
from runhere.rows import BLANK, plain

_BEFORE_NAMES = ("LET", "FOR", "NEXT", "DIM", "READ", "DEF FN", "FN")
_VALUE_ENDS = ("name", "number", "string", ")", "$")
_FIRST_HALF = re.compile(r"(?<![a-z0-9])(?:go|def|open|close) \Z", re.I)


def completions(before: str) -> tuple[int, list[str]]:
    """Where the word that ends a row's text begins, and the keywords it could be, best first."""
    row = plain(before)
    body = line_number(row)[1]
    stem = row.removesuffix("$").rstrip(ascii_letters + digits)
    start = len(row) - len(row[len(stem) :].lstrip(digits))
    if half := _FIRST_HALF.search(row, max(start - len("CLOSE "), 0), start):
        start = half.start()
    if row.lstrip(BLANK).startswith("#") or row.endswith(("@", "\\"), 0, start):
        return start, []

    text = row[body:start]
    fitting = _fitting(ParsedLine(text, Names([text])).statements[-1])
    typed = row[start:].upper().replace(" ", "")
    found = [word for word in USAGE if word in fitting and word.replace(" ", "").startswith(typed)]
    return start, sorted(found, key=lambda word: word != typed)


def _fitting(statement: Statement) -> tuple[str, ...]:
    """The keywords that may come next."""
    if not statement:
        return COMMANDS
    symbols = [symbol(lexeme) for lexeme in statement]
    command, last = symbols[0], symbols[-1]
    in_string = last == "string" and statement[-1].data.count(b'"') == 1
    if in_string or "REM" in symbols or last in _BEFORE_NAMES:
        return ()
    in_brackets = symbols.count("(") > symbols.count(")")
    if last in _VALUE_ENDS or (last in FUNCTIONS and not parameters(last)):
        return ("AND", "OR", *(("TO",) if in_brackets else _links(symbols)))
    if in_brackets:
        return (*FUNCTIONS, "TO") if symbols[-2:] in (["$", "("], [")", "("]) else FUNCTIONS
    awaits_column = last == "," and "AT" in symbols and _is_after_row(symbols)
    if command in PRINTING and last in (command, *SEPARATORS) and not awaits_column:
        return (*FUNCTIONS, *PLACES, *COLOURS, *(["LINE"] if command == "INPUT" else []))
    if command in DRAWING and last in (command, ";"):
        return (*FUNCTIONS, *COLOURS)
    return () if last in COMMANDS and not parameters(last) else FUNCTIONS


def _is_after_row(symbols: list[str]) -> bool:
    """Whether the comma that ends the symbols is the one inside AT."""
    return [each for each in symbols if each in ("AT", *SEPARATORS)][-2] == "AT"


def _links(symbols: list[str]) -> tuple[str, ...]:
    """The keywords with which a statement goes on after a value."""
    command = symbols[0]
    if command == "FOR" and "=" in symbols and "STEP" not in symbols:
        return ("STEP",) if "TO" in symbols else ("TO",)
    if command in TAPE and command != "MERGE":
        return ("CODE", "DATA", "SCREEN$", *(["LINE"] if command == "SAVE" else []))
    return ("THEN",) if command == "IF" else ()
