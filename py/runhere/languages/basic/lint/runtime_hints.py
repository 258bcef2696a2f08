"""What a learner may have meant by the statement at which a program stopped."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import groupby

from runhere.hardware.charset import text
from runhere.languages.basic.lint.val_strings import spelt_keyword
from runhere.languages.basic.syntax.lexemes import Lexeme, typed
from runhere.languages.basic.syntax.statements import Statement, statements_of, symbol
from runhere.languages.basic.syntax.usage import PRINTING, SEPARATORS
from runhere.machine.rom48.program import BasicProgram
from runhere.machine.rom48.reports import Report

VARIABLE_NOT_FOUND, NONSENSE = "2", "C"
LONGEST = 200  # bytes of a statement that is worth showing in a sentence
MISSPELT = 0.75  # the likeness to a real variable at which a name is a slip, and not a word


def suggestion(report: Report, program: BasicProgram) -> str:
    """A sentence that shows the statement corrected, or nothing."""
    body = next((typed(line.body) for line in program.lines if line.number == report.line), b"")
    statements = statements_of(body)
    if report.code not in (VARIABLE_NOT_FOUND, NONSENSE):
        return ""
    if not 0 < report.statement <= len(statements):
        return ""
    statement = statements[report.statement - 1]
    everything = [each for line in program.lines for each in statements_of(typed(line.body))]
    if explanation := spelt_keyword(statement, everything):
        return explanation
    return _missing_quotes(body, statement, everything) if report.code == VARIABLE_NOT_FOUND else ""


def _missing_quotes(body: bytes, statement: Statement, everything: list[Statement]) -> str:
    """Show a PRINT or an INPUT with quotes round the words that were taken for variables."""
    if not statement or statement[0].keyword not in PRINTING:
        return ""
    if statement[-1].end - statement[0].offset > LONGEST:
        return ""
    is_input = statement[0].keyword == "INPUT"
    if is_input:
        # INPUT takes bare words for a variable to fill, so only their use elsewhere tells.
        others = (each for each in everything if each != statement)
        variables = {_name(lexeme) for each in others for lexeme in each if lexeme.kind == "name"}
    else:
        variables = {name for each in everything for name in _assigned(each)}
    runs = [run for run in _bare_runs(statement, variables) if _is_prose(run, statement)]
    if not runs:
        return ""
    verb = "show" if is_input else "print"
    return f"To {verb} these words, put them in quotes: {_corrected(body, statement, runs)}."


def _name(lexeme: Lexeme) -> str:
    return lexeme.data.replace(b" ", b"").decode().lower()


def _assigned(statement: Statement) -> Iterator[str]:
    command = statement[0].keyword if statement else None
    if command in ("LET", "FOR", "DIM"):
        targets = statement[1:2]
    else:
        targets = [item[0] for item in _items(statement)] if command in ("READ", "INPUT") else []
    return (_name(lexeme) for lexeme in targets if lexeme.kind == "name")


def _items(statement: Statement) -> list[Statement]:
    """What the separators divide. The commas in brackets and in AT divide nothing."""
    items: list[Statement] = [[]]
    depth, awaits_column = 0, False
    for lexeme in statement[1:]:
        sign = symbol(lexeme)
        depth += (sign == "(") - (sign == ")")
        divides = sign in SEPARATORS and not depth
        if divides and not awaits_column:
            items.append([])
        else:
            items[-1].append(lexeme)
        awaits_column = sign == "AT" or (awaits_column and not divides)
    return [item for item in items if item]


def _bare_runs(statement: Statement, variables: set[str]) -> Iterator[Statement]:
    """Neighbouring items that hold only words which are not the program's variables."""

    def is_word(lexeme: Lexeme) -> bool:
        if lexeme.kind != "name":
            return lexeme.keyword in ("AND", "OR", "NOT")
        return not get_close_matches(_name(lexeme), variables, 1, MISSPELT)

    items = _items(statement)
    if statement[0].keyword == "INPUT":
        del items[-1:]  # the variable that takes the answer
    for is_bare, run in groupby(items, lambda item: all(map(is_word, item))):
        if is_bare:
            yield [lexeme for item in run for lexeme in item]


def _is_prose(run: Statement, statement: Statement) -> bool:
    """A lone letter is a variable. So is a lone word beside a string or in a list for INPUT."""
    names = [lexeme.data for lexeme in run if lexeme.kind == "name"]
    if not any(re.search(b"[A-Za-z]{2}", name) for name in names):
        return False
    if any(b" " in name for name in names):
        return True
    if statement[0].keyword == "INPUT" and symbol(statement[statement.index(run[-1]) + 1]) != ";":
        return False
    return all(lexeme.kind != "string" for lexeme in statement)


def _corrected(body: bytes, statement: Statement, runs: list[Statement]) -> str:
    parts: list[str] = []
    done = statement[0].offset
    for run in runs:
        start, end = run[0].offset, run[-1].end
        words = text(body[start:end]).strip()
        if not words.isupper():
            words = re.sub(r"\b(?:AND|OR|NOT)\b", lambda keyword: keyword[0].lower(), words)
        in_single_quotes = body.endswith(b"'", done, start) and body.startswith(b"'", end)
        parts += text(body[done : start - in_single_quotes]), f'"{words}"'
        done = end + in_single_quotes
    return "".join([*parts, text(body[done : statement[-1].end])])
