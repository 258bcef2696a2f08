"""The `Editing` protocol for BASIC."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache
from html import escape
from itertools import zip_longest

from runhere.errors import RunHereError
from runhere.hardware.charset import COMMANDS
from runhere.languages.basic.editing import changes, completion
from runhere.languages.basic.editing.highlighting import Context, context_of, read_row
from runhere.languages.basic.editing.renumber import renumber as renumbered
from runhere.languages.basic.listing.lister import listing
from runhere.languages.basic.listing.rom_check import check_line, checked_listing
from runhere.languages.basic.syntax.line_numbers import line_number
from runhere.languages.basic.syntax.usage import USAGE
from runhere.languages.protocol import Coloured, Completions, Rewritten
from runhere.machine.rom48.program import REMEMBERED_LINES, BasicProgram
from runhere.messages import translate

MOST_NAMED = 12  # lines or targets, in one message

_COMMAND = "|".join(command.replace(" ", " ?") for command in COMMANDS)
_LINE = re.compile(rf"^[^\S\n]*\d+[^\S\n]*(?:{_COMMAND})", re.I | re.M)
_JUMP = re.compile(r"\bGO ?(?:TO|SUB) *([0-9]{1,4})\b", re.I)


def text_of(program: BasicProgram) -> str:
    """A program as text to edit."""
    return listing(program)


def number_of(row: str) -> int | None:
    """The line number that a row begins with, if it has one."""
    return line_number(row)[0]


def is_program(pasted: str) -> bool:
    """Whether pasted text is a listing.

    One row may be an answer to INPUT, such as "5 cats", so it has to be valid BASIC to count.
    """
    lines = len(_LINE.findall(pasted))
    if lines != 1:
        return lines > 1
    try:
        checked_listing(pasted, "")
    except RunHereError:
        return False
    return not re.fullmatch(r"\s*\d+\s*[a-z]+s\s*", pasted)  # "3 prints" would be PRINT s


def with_lines(text: str, pasted: str) -> str | None:
    """The text with pasted lines merged in, if they are a change to it and not a program.

    They are if they begin after its first line, delete a line, jump to one that only it has, or
    leave more of its lines between them than they have.
    """
    ours, theirs = ({n for row in it.split("\n") if (n := number_of(row))} for it in (text, pasted))
    if not (ours and theirs):
        return None
    only_ours = ours - theirs
    is_change = (
        min(theirs) > min(ours)
        or any(row.strip().isdecimal() for row in pasted.split("\n"))
        or only_ours & set(map(int, _JUMP.findall(pasted)))
        or sum(min(theirs) < line < max(theirs) for line in only_ours) > len(theirs)
    )
    return changes.merge(text, pasted) if is_change else None


def colourer(text: str, original: BasicProgram) -> Callable[[str], Coloured]:
    """A function that highlights a row of this text, and compares it with the original."""
    return _colourer(context_of(text.split("\n")), original)


@lru_cache(1)
def _colourer(context: Context, original: BasicProgram) -> Callable[[str], Coloured]:
    bodies = changes.typed_lines(original)

    @lru_cache(REMEMBERED_LINES)
    def colour(written: str) -> Coloured:
        spans, number, body = read_row(written, context)
        html = "".join(
            f'<span class="{kind}">{escape(text)}</span>' if kind else escape(text)
            for kind, text in spans
        )
        if number is None or not bodies or bodies.get(number) == body:
            return Coloured(html, "")
        return Coloured(html, "replaced" if number in bodies else "added")

    return colour


def merge(text: str, start: int, end: int, pasted: str) -> Rewritten | None:
    """Whole lines are merged by number, where nothing else can be meant.

    It is only text if it is part of a line, as `10 TO 20` is; if it goes over part of a row; if it
    is numbers alone, within a row; or if it is a copy of what is there, at either end of a row.
    """
    rest, has_statement = text[:start] + text[end:], bool(re.search(r"[^\d\s]", pasted))
    if not rest.strip() or not ("\n" in pasted or _LINE.match(pasted)):
        return None
    begins_row = text[start - 1 : start] in ("", "\n")
    ends_row = text[end : end + 1] in ("", "\n") or text[end - 1 : end] == "\n"
    if (start < end and not (begins_row and ends_row)) or not (has_statement or begins_row):
        return None
    merged = changes.merge(rest, pasted)
    if merged is None or (merged == text and (begins_row or ends_row)):
        return None
    made = changes.text_changes(text, merged)
    steps = (
        (made.replaced, "merged_replaced_one", "merged_replaced_many"),
        (made.deleted, "merged_deleted_one", "merged_deleted_many"),
        (made.added, "merged_added_one", "merged_added_many"),
    )
    done = [
        translate(many if len(lines) > 1 else one, lines=_some([str(line) for line in lines], ", "))
        for lines, one, many in steps
        if lines
    ]
    message = translate("merged", changes="; ".join(done)) if done else translate("merged_nothing")
    return Rewritten(merged, changes.end_of_pasted(merged, pasted), message)


def renumber(text: str, caret: int) -> Rewritten:
    """Renumber the text in tens, with a message that names any jumps left to check."""
    made = renumbered(text, check_line)
    message = translate("renumbered" if made.text != text else "renumber_needless")
    if made.unfollowed and made.text != text:
        targets = [
            translate("renumber_target", target=words, line=at) for at, words in made.unfollowed
        ]
        message += " " + translate("renumber_targets", targets=_some(targets, "; "))
    rows_so_far = made.text.split("\n")[: text.count("\n", 0, caret) + 1]
    return Rewritten(made.text, len("\n".join(rows_so_far)), message, made.numbers)


def complete(row_so_far: str) -> Completions:
    """The keywords that fit at the end of a row, each with its usage."""
    start, words = completion.completions(row_so_far)
    return Completions(start, {word: USAGE[word] for word in words})


def differences(mine: str, other: str) -> Iterator[tuple[str | None, str | None]]:
    """Pair up the rows that only one of two texts has, in order of line number."""
    old, new = (dict.fromkeys(filter(str.strip, text.split("\n"))) for text in (mine, other))
    lines: dict[int, tuple[list[str], list[str]]] = defaultdict(lambda: ([], []))
    for side, (rows, others) in enumerate(((old, new), (new, old))):
        for row in sorted(rows.keys() - others):
            lines[line_number(row)[0] or 0][side].append(row)
    for number in sorted(lines):
        yield from zip_longest(*lines[number])


def _some(items: list[str], between: str) -> str:
    named, more = between.join(items[:MOST_NAMED]), len(items) - MOST_NAMED
    return translate("and_more", items=named, count=f"{more:,}") if more > 0 else named
