"""A program as text: whole, so that it reads back the same, or in spans for a page to mark."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import isclose
from typing import Literal

from runhere.errors import counted
from runhere.hardware.charset import FIRST_BLOCK, FIRST_KEYWORD, escape, screen_char, spaced
from runhere.languages.basic.listing.dialects import AS_STORED, detect
from runhere.languages.basic.listing.saved_variables import variable_rows
from runhere.languages.basic.syntax.escapes import unescape
from runhere.languages.basic.syntax.lexemes import CONTROL, Lexeme, lexemes, typed
from runhere.languages.basic.syntax.tokeniser import Names, Tokeniser
from runhere.machine.rom48.numbers import exact, number, show
from runhere.machine.rom48.program import (
    LAST_LINE,
    LAST_STORED_LINE,
    LINE_HEADER,
    BasicProgram,
    Check,
    Line,
)

Kind = Literal["keyword", "string", "number", "comment", "plain"]

_KINDS: dict[str, Kind] = {kind: kind for kind in ("keyword", "string", "number", "comment")}
_DIALECT = "zmakebas"
_SAME_NUMBER = 1e-8  # other tools round the last bits differently from the ROM
_ROUNDS = 3  # how often to look again for lines that would be misread


@dataclass(frozen=True)
class Span:
    """A stretch of a listed line that has one colour."""

    kind: Kind
    text: str
    offset: int  # in the line's body


def statements(line: Line) -> list[list[Span]]:
    """A line's text as spans, by statement. The one that SUBPPC calls n is at index n - 1."""
    found: list[list[Span]] = [[]]
    for lexeme, text in _texts(line.body):
        spans = found[-1]
        span = Span(_KINDS.get(lexeme.kind, "plain"), text, lexeme.offset)
        if spans and span.kind == spans[-1].kind == "plain" and _joins(spans[-1], span):
            spans[-1] = Span("plain", spans[-1].text + text, spans[-1].offset)
        elif text:
            spans.append(span)
        if lexeme.ends_statement:
            found.append([])
    return found


def _joins(earlier: Span, later: Span) -> bool:
    """Commas and colons stand alone, so that a page can mark one DATA item."""
    return not {earlier.text, later.text} & {",", ":"}


def data_item(lines: Sequence[Line], offset: int) -> tuple[int, int, int] | None:
    """The line number, start and end of what READ takes next, when DATADD is PROG + `offset`."""
    for line in lines:
        # DATADD rests on the comma before the next item, or somewhere before the next DATA.
        if offset < line.size - 1:
            for start, end in _data_items(line.body):
                if start > offset - LINE_HEADER:
                    return line.number, start, end
        offset -= line.size
    return None


def _data_items(body: bytes) -> Iterator[tuple[int, int]]:
    start = None  # of the item that is being passed
    begins_statement = True
    depth = 0
    for lexeme in lexemes(body):
        depth += (lexeme.data == b"(") - (lexeme.data == b")")
        if start is not None and (lexeme.ends_statement or (lexeme.data == b"," and not depth)):
            yield start, lexeme.offset
            start = None if lexeme.ends_statement else lexeme.end
        elif begins_statement and lexeme.keyword == "DATA":
            start, depth = lexeme.end, 0
        if not lexeme.is_skipped:
            begins_statement = lexeme.ends_statement
    if start is not None:
        yield start, len(body)


def listing(program: BasicProgram, check: Check | None = None) -> str:
    """Text that `read_listing` turns back into the same lines. Comments say what it cannot keep.

    A line that typing would not give back is written as stored. Only with `check` does that take in
    lines that the ROM refuses, and hidden numbers that differ from the ROM's in their last bits.
    """
    lines = program.lines
    texts = ["".join(text for _, text in _texts(line.body)) for line in lines]
    reasons = _reasons_to_write_as_stored(lines, texts, check)
    rows = []
    if lines and lines[0].number < (program.autostart or 0) <= LAST_STORED_LINE:
        rows.append(f"Auto {program.autostart}")
    rows += variable_rows(program.variables, _literal)
    highest = -1
    for at, line in enumerate(lines):
        if line.number <= highest and highest:  # there may be several line 0s
            rows.append(f"# Line {line.number} is out of order: reading this sorts or replaces it.")
        highest = max(highest, line.number)
        if at in reasons:
            rows.append(f"# Line {line.number} is written as stored: {reasons[at]}.")
            texts[at] = AS_STORED + "".join(text for _, text in _texts(line.body, as_stored=True))
        rows.append(f"{line.number} {texts[at]}")
    if program.tail:
        rows.append(f"# After the last line, and not listed: {counted(len(program.tail), 'byte')}.")
    if detect(rows)[1]:
        rows.insert(0, f"# dialect: {_DIALECT}")
    return "".join(row + "\n" for row in rows)


def _reasons_to_write_as_stored(
    lines: Sequence[Line], texts: list[str], check: Check | None
) -> dict[int, str]:
    reasons = {at: reason for at, line in enumerate(lines) if (reason := _untypable(line, check))}
    chars = {at: unescape(text, 0, _DIALECT)[0] for at, text in enumerate(texts)}
    # A line written as stored no longer tells the reader its names, which can upset another.
    for round_ in range(_ROUNDS + 1):
        rest = [at for at in chars if at not in reasons]
        names = Names(chars[at] for at in rest)
        misread = [at for at in rest if Tokeniser(chars[at], names).body != typed(lines[at].body)]
        if not misread:
            break
        blamed = misread if round_ < _ROUNDS else rest
        reasons |= dict.fromkeys(blamed, "its letters could be taken for keywords")
    return reasons


def _untypable(line: Line, check: Check | None) -> str | None:
    """Why typing the line in would not store these bytes, if it would not."""
    if line.number > LAST_LINE or not line.body:
        return "it cannot be typed"
    for digits, hidden in _numbers(line.body):
        if hidden is None:
            return f"{digits[:20]} has no hidden number"
        if not isclose(_value(digits), exact(hidden), rel_tol=_SAME_NUMBER):
            return f"where it shows {digits[:20] or 'nothing'}, it holds {show(number(hidden))}"
    if check:
        stored = check(typed(line.body))
        if isinstance(stored, int):
            return "the Spectrum would not accept it"
        if _kinds(stored) != _kinds(line.body) or _numbers(stored) != _numbers(line.body):
            return "typing it would hide its numbers slightly differently"
    return None


def _kinds(body: bytes) -> list[str]:
    return [lexeme.kind for lexeme in lexemes(body)]


def _numbers(body: bytes) -> list[tuple[str, bytes | None]]:
    """Each number's digits and hidden bytes. The slots for DEF FN's arguments are only scratch."""
    numbers: list[tuple[str, bytes | None]] = []
    digits = ""
    in_parameters = False
    for lexeme in lexemes(body):
        in_parameters = lexeme.keyword == "DEF FN" or (in_parameters and lexeme.data != b"=")
        if lexeme.kind == "number" or lexeme.keyword == "BIN":
            digits += lexeme.keyword or lexeme.data.decode().replace(" ", "")
        elif lexeme.kind == "hidden" and not in_parameters:
            numbers.append((digits, lexeme.data[1:]))
            digits = ""
        elif digits and not lexeme.is_skipped:
            numbers.append((digits, None))
            digits = ""
    return [*numbers, (digits, None)] if digits else numbers


def _value(digits: str) -> float:
    try:
        return float(int("0" + digits[3:], 2) if digits.startswith("BIN") else digits)
    except (ValueError, OverflowError):
        return float("nan")


def _texts(body: bytes, as_stored: bool = False) -> Iterator[tuple[Lexeme, str]]:
    """Each lexeme with its text. Reading drops one space beside a keyword, and all at the ends."""
    found = list(lexemes(body))
    shown = (at for at, lexeme in enumerate(found) if as_stored or lexeme.kind != "hidden")
    last = max(shown, default=0)
    after_space = True  # the last character was a space that only the listing has
    for at, lexeme in enumerate(found):
        is_last = at == last
        if lexeme.keyword:
            text = spaced(lexeme.data[0])
            if after_space:
                text = text.lstrip()
            elif at and found[at - 1].data.endswith(b" ") and found[at - 1].kind != "hidden":
                text = " " + text.lstrip()
            if as_stored or body.startswith(b" ", lexeme.end):
                text = text.rstrip() + " "
            text = text.rstrip() if is_last else text
        elif lexeme.kind == "hidden":
            text = _escapes(lexeme.data) if as_stored else ""
        else:
            text = _literal(lexeme.data)
            if as_stored and lexeme.kind not in ("string", "comment"):
                text = re.sub("[A-Z<>]", lambda char: escape(ord(char[0])), text)
            if at == 0 and text == " ":
                text = escape(ord(" "))
            elif is_last and text.endswith(" "):
                text = text[:-1] + escape(ord(" "))
        if text:
            after_space = lexeme.kind == "keyword" and text.endswith(" ")
        yield lexeme, text


def _literal(data: bytes) -> str:
    return "".join(
        _char(part[0]) if len(part) == 1 else _escapes(part)
        for part in re.findall(CONTROL + rb"|.", data, re.S)
    )


def _char(code: int) -> str:
    if code < ord(" ") or code == FIRST_BLOCK or code >= FIRST_KEYWORD:
        return escape(code)
    return screen_char(code).replace("\\", "\\\\")


def _escapes(codes: Iterable[int]) -> str:
    return "".join(map(escape, codes))
