"""Joins the rows into which a book or a narrow window has broken a line.

Nothing marks such a break, and it may have swallowed a space. So each way of reading the rows is
put to the ROM, and they are joined only if one alone is BASIC.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

from runhere.languages.basic.listing.diagnostics import ListingDiagnostics
from runhere.languages.basic.listing.written_line import WrittenLine
from runhere.languages.basic.syntax.accents import with_plain_comment
from runhere.languages.basic.syntax.errors import LineError
from runhere.languages.basic.syntax.escapes import unescape
from runhere.languages.basic.syntax.line_numbers import line_number
from runhere.languages.basic.syntax.tokeniser import JOINERS, Names, code_part, tokenised
from runhere.machine.rom48.program import Check
from runhere.rows import BLANK, INVISIBLE

MOST_ROWS, LONGEST = 40, 4000  # the most rows, and the most characters, in one line
MOST_AMBIGUOUS_BREAKS = 4  # breaks in one line that may or may not have been spaces
MOST_READ = 2_000_000  # characters put to the ROM, where a reading counts as at least `LEAST_READ`
LEAST_READ = 100
QUOTED = 24  # characters on either side of a break

# Rows that make sense alone but could equally continue the row above, and what each means alone.
_AMBIGUOUS_ROWS = {
    r"[0-9]+$": "a number alone, which deletes that line: join the rows, or remove this one",
    r"[0-9]+ *:": "a line of its own: join the rows, or remove its first colon",
    r"""(?i)\#(?:[0-9(]|[a-z]$|\S.*[,':]|.*;)""": "a comment: join the rows, or remove this one",
}
_WORD = rf"(?!(?:{JOINERS})\b)[a-z]"
_OWN = re.compile(rf"[0-9]+[ \t>]*(?:{_WORD}|@|\\!)|@\w+:|#", re.I)
_JUMP = "(?:GO ?TO|GO ?SUB|RUN|RESTORE)"
_LINE_OF_CODES = re.compile(r"[0-9]+ +\\\{")  # as `list` writes a line of spaces or control codes
_SPACER = re.compile(r"[0-9]+(?: +:|:+$)")

Reader = Callable[[str], bytes | None]  # a row's tokens without spaces, if it is BASIC
Separators = tuple[str, ...]  # what stood at each break


class Wrapped(NamedTuple):
    """A line that was broken across rows: its parts, and the result of joining them."""

    parts: list[WrittenLine]
    joined: WrittenLine
    ambiguity: tuple[WrittenLine, str] | None  # where the parts could be read another way, and how


def unwrapped(
    lines: list[WrittenLine], dialect: str, check: Check, found: ListingDiagnostics
) -> Iterator[WrittenLine]:
    """Yield the lines with wrapped rows joined. Joins and ambiguities are reported to `found`."""
    names = Names(line.text[line_number(line.text)[1] :] for line in lines)
    at, joined, spent = 0, [], 0

    def read(row: str) -> bytes | None:
        nonlocal spent
        spent += max(len(row), LEAST_READ)
        if spent > MOST_READ:
            raise found.stop(found.at(lines[at], "too many lines are broken across rows"))
        return _tokens(row, names, dialect, check)

    while at < len(lines):
        wrapped = _wrapped(lines, at, read)
        at += len(wrapped.parts) if wrapped else 1
        if not wrapped:
            yield lines[at - 1]
        elif wrapped.ambiguity:
            found.error(*wrapped.ambiguity)
        else:
            joined += wrapped.parts[1:]
            yield wrapped.joined
    if joined:
        more = f", and so are {len(joined) - 1} more" if len(joined) > 2 else ""
        if len(joined) == 2:
            more = f", and so is row {joined[-1].row + 1}"
        found.warn(joined[0], f"this row is joined to the one above{more}")
    if spacer := next((row for above, row in pairwise(lines) if _may_end(above, row)), None):
        found.warn(spacer, "this row is taken for a line; if it ends the number above, join them")


def _may_end(above: WrittenLine, row: WrittenLine) -> bool:
    """Whether `20 : CLS`, which is how some people indent, could go on from `GO TO 1`."""
    ends_in_jump = re.search(_JUMP + " *[0-9]{1,3}$", above.content, re.I)
    return bool(ends_in_jump and re.match(r"[0-9]+ +: *(?!REM\b)[a-z]", row.content, re.I))


def _tokens(row: str, names: Names, dialect: str, check: Check) -> bytes | None:
    start = line_number(row)[1]
    try:
        chars = unescape(with_plain_comment(row, start), start, dialect)[0]
    except LineError:
        return None
    body = bytes(tokenised(chars.strip(" \t"), names).body)
    return None if isinstance(check(body), int) else body.replace(b" ", b"")


def _wrapped(lines: list[WrittenLine], at: int, read: Reader) -> Wrapped | None:
    """The line that begins at `lines[at]`, if it runs on into those that follow."""
    head, *run = _run(lines[at : at + MOST_ROWS])
    for count in range(len(run), 0, -1):
        parts = [head, *run[:count]]
        may_end = count == len(run) or _meaning_alone(run[count])
        if may_end and (readings := _readings(parts, read)) and not _has_stray(parts, read):
            ambiguity = _ambiguity(parts, readings, read)
            if count < len(run) and _choices([head, *run]) is None:
                ambiguity = run[count], "this row could be the end of the line above: join the rows"
            return Wrapped(parts, _join(parts, readings[0]), ambiguity)
    return None


def _run(lines: list[WrittenLine]) -> Iterator[WrittenLine]:
    """The first row, and those after it that could continue it."""
    (number, start), size = line_number(lines[0].text), len(lines[0].text)
    yield lines[0]
    for above, line in pairwise(lines if number is not None else ()):
        own_number, size = line_number(line.text)[0], size + len(line.text)
        after_bare = above is lines[0] and start == len(above.text) and own_number is not None
        is_spacer = _SPACER.match(line.content) and (own_number or 0) > (number or 0)
        if is_spacer and not re.search(f"{_JUMP}$", above.content, re.I):
            return
        if _LINE_OF_CODES.match(line.content) and (own_number or 0) > (number or 0):
            return
        if after_bare or size > LONGEST or (_OWN.match(line.content) and not _meaning_alone(line)):
            return
        yield line


def _meaning_alone(line: WrittenLine) -> str | None:
    return next(
        (what for form, what in _AMBIGUOUS_ROWS.items() if re.match(form, line.content)), None
    )


def _has_stray(parts: list[WrittenLine], read: Reader) -> bool:
    """Whether a row fits only because a REM swallows any text, or `PRINT a` any word."""
    for at, (before, part) in enumerate(_breaks(parts), 1):
        if _is_in_comment(before) and (part.content[0] == "#" or not _meaning_alone(part)):
            return True
        ends_in_word = before[-1].isalnum() and not before.upper().endswith("THEN")
        if ends_in_word and re.match(_WORD, part.content, re.I) and _readings(parts[:at], read):
            return True
    return False


def _breaks(parts: list[WrittenLine]) -> Iterator[tuple[str, WrittenLine]]:
    """The text before each break, and the part after it."""
    before = ""
    for earlier, part in pairwise(parts):
        before += " " + earlier.content
        yield before, part


def _is_in_comment(row: str) -> bool:
    statements = row[line_number(row)[1] :] + " "
    return len(code_part(statements)) < len(statements)


def _is_in_text(row: str) -> bool:
    """Whether a row ends where every space counts."""
    return row.count('"') % 2 == 1 or _is_in_comment(row)


def _choices(parts: list[WrittenLine]) -> list[Separators] | None:
    """What may have stood at each break, unless that is too much to try."""
    choices: list[Separators] = []
    for earlier, (before, part) in zip(parts, _breaks(parts), strict=False):
        gap = len(earlier.text + part.text) - len(
            earlier.text.rstrip(BLANK) + part.text.lstrip(BLANK)
        )
        separators = (" ", "") if gap == 1 else ("", " ")  # a wider gap is an indent
        may_matter = before[-1].isalnum() and part.content[0].isalnum() and not _is_in_text(before)
        choices.append(separators if may_matter else separators[:1])
    return (
        None
        if sum(len(separators) > 1 for separators in choices) > MOST_AMBIGUOUS_BREAKS
        else choices
    )


def _readings(parts: list[WrittenLine], read: Reader) -> list[Separators]:
    """The separators for each program that the parts could be, ignoring strings and REMs."""
    if (choices := _choices(parts)) is None:
        return []
    found: dict[bytes, Separators] = {}
    for reading in product(*choices):
        if tokens := read(_join(parts, reading).text):
            found.setdefault(tokens, reading)
    return list(found.values())


def _join(parts: list[WrittenLine], separators: Separators) -> WrittenLine:
    """Join rows into one line. Indents are made invisible, so that columns stay true."""
    text, starts = parts[0].text, list(parts[0].row_starts)
    for part, separator in zip(parts[1:], separators, strict=True):
        text = text.rstrip(BLANK).ljust(starts[-1], INVISIBLE) + separator
        starts += [len(text)] * (part.row - parts[0].row - len(starts))  # empty rows
        starts += [len(text) + start for start in part.row_starts]
        text += part.text.lstrip(BLANK).rjust(len(part.text), INVISIBLE)
    return WrittenLine(parts[0].row, text, starts)


def _ambiguity(
    parts: list[WrittenLine], readings: list[Separators], read: Reader
) -> tuple[WrittenLine, str] | None:
    could_be = f"this row could be the end of line {line_number(parts[0].text)[0]}"
    for at, (before, part) in enumerate(_breaks(parts)):
        left = ("…" if len(before.lstrip()) > QUOTED else "") + before[-QUOTED:].lstrip()
        right = part.content[:QUOTED] + ("…" if len(part.content) > QUOTED else "")
        separators = {reading[at] for reading in readings}
        if (other := _meaning_alone(part)) and _readings(parts[: at + 1], read):
            return part, f"{could_be} ({left}{min(separators)}{right}), or {other}"
        if len(separators) > 1 or _is_in_text(before):
            both = f"with a space ({left} {right}) or without ({left}{right})"
            return part, f"{could_be}, {both}: join the rows"
    return None
