"""Joins the rows into which a book or a narrow window has broken a line.

Nothing marks such a break, and it may have swallowed a space. So each way of reading the rows is
put to the ROM, and they are joined only if one alone is BASIC.
"""

import re
from collections.abc import Callable, Iterator
from itertools import pairwise, product, takewhile
from typing import NamedTuple

from runhere.basic.entry import Entry
from runhere.basic.source import BLANK, INVISIBLE, line_number
from runhere.basic.tokeniser import JOINERS, code_part

MOST_ROWS = 40  # of one line
MOST_DOUBTS = 4  # breaks in one line that may or may not have been spaces
QUOTED = 24  # characters on either side of a break

# Rows that make sense alone, but could equally go on from the row above.
_TWO_FACED = {
    r"[0-9]+$": "a number alone, which deletes that line: join the rows, or remove this one",
    r"[0-9]+ *:": "a line of its own: join the rows, or remove its first colon",
    r"""\#(?:[0-9(]|\S.*[,':]|.*;)""": "a comment: join the rows, or remove this one",
}
_WORD = rf"(?!(?:{JOINERS})\b)[a-z]"
_OWN = re.compile(rf"[0-9]+[ \t>]*(?:{_WORD}|@|\\!)|@\w+:|#", re.I)
_SPACER = re.compile(r"[0-9]+(?: +:|:+$)")

Reader = Callable[[str], bytes | None]  # a row's tokens without spaces, if it is BASIC
Glues = tuple[str, ...]  # what stood at each break


class Wrapped(NamedTuple):
    parts: list[Entry]
    joined: Entry
    doubt: tuple[Entry, str] | None  # where the parts could be read another way, and how


def wrapped(entries: list[Entry], at: int, read: Reader) -> Wrapped | None:
    """The line that begins at `entries[at]`, if it runs on into those that follow."""
    head = entries[at]
    run = list(takewhile(lambda each: _may_follow(head, each), entries[at + 1 : at + MOST_ROWS]))
    for count in range(len(run), 0, -1):
        parts = [head, *run[:count]]
        may_end = count == len(run) or _other_face(run[count])
        if may_end and (readings := _readings(parts, read)) and not _has_stray(parts, read):
            return Wrapped(parts, _join(parts, readings[0]), _doubt(parts, readings, read))
    return None


def _may_follow(head: Entry, entry: Entry) -> bool:
    (number, start), own_number = line_number(head.text), line_number(entry.text)[0]
    if number is None or (start == len(head.text) and own_number is not None):
        return False
    if _SPACER.match(entry.content) and (own_number or 0) > number:
        return False
    return bool(_other_face(entry)) or not _OWN.match(entry.content)


def _other_face(entry: Entry) -> str | None:
    return next((what for form, what in _TWO_FACED.items() if re.match(form, entry.content)), None)


def _has_stray(parts: list[Entry], read: Reader) -> bool:
    """A REM would swallow any row, and `PRINT a` any word, since a name may hold spaces."""
    for at, (before, part) in enumerate(_breaks(parts), 1):
        if _is_in_comment(before) and not _other_face(part):
            return True
        ends_in_word = before[-1].isalnum() and not before.upper().endswith("THEN")
        if ends_in_word and re.match(_WORD, part.content, re.I) and _readings(parts[:at], read):
            return True
    return False


def _breaks(parts: list[Entry]) -> Iterator[tuple[str, Entry]]:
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


def _readings(parts: list[Entry], read: Reader) -> list[Glues]:
    """One for each program that the parts could be, leaving aside breaks in strings and REMs."""
    choices = []
    for earlier, (before, part) in zip(parts, _breaks(parts), strict=False):
        gap = len(earlier.text + part.text) - len(
            earlier.text.rstrip(BLANK) + part.text.lstrip(BLANK)
        )
        glues = (" ", "") if gap == 1 else ("", " ")  # a wider gap is an indent
        may_matter = before[-1].isalnum() and part.content[0].isalnum() and not _is_in_text(before)
        choices.append(glues if may_matter else glues[:1])
    if sum(len(glues) > 1 for glues in choices) > MOST_DOUBTS:
        return []
    found: dict[bytes, Glues] = {}
    for reading in product(*choices):
        if tokens := read(_join(parts, reading).text):
            found.setdefault(tokens, reading)
    return list(found.values())


def _join(parts: list[Entry], glues: Glues) -> Entry:
    """An indent turns invisible, so that columns stay true."""
    text, starts = parts[0].text, list(parts[0].row_starts)
    for part, glue in zip(parts[1:], glues, strict=True):
        text = text.rstrip(BLANK).ljust(starts[-1], INVISIBLE) + glue
        starts += [len(text)] * (part.row - parts[0].row - len(starts))  # empty rows
        starts += [len(text) + start for start in part.row_starts]
        text += part.text.lstrip(BLANK).rjust(len(part.text), INVISIBLE)
    return Entry(parts[0].row, text, starts)


def _doubt(parts: list[Entry], readings: list[Glues], read: Reader) -> tuple[Entry, str] | None:
    could_be = f"this row could be the end of line {line_number(parts[0].text)[0]}"
    for at, (before, part) in enumerate(_breaks(parts)):
        left, right = before[-QUOTED:].lstrip(), part.content[:QUOTED]
        glues = {reading[at] for reading in readings}
        if (other := _other_face(part)) and _readings(parts[: at + 1], read):
            return part, f"{could_be} ({left}{min(glues)}{right}), or {other}"
        if len(glues) > 1 or _is_in_text(before):
            both = f"with a space ({left} {right}) or without ({left}{right})"
            return part, f"{could_be}, {both}: join the rows"
    return None
