"""How one step of a course differs from the last, and how a learner makes that change."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from runhere.languages.basic.syntax.lexemes import lexemes, typed
from runhere.languages.basic.syntax.line_numbers import continues, is_line, line_number
from runhere.machine.rom48.program import REMEMBERED_LINES, TYPED_NUMBERS, BasicProgram
from runhere.messages import translate
from runhere.rows import BLANK, MAX_SOURCE, plain, split_rows

LONGEST_LIST = 4  # of line numbers that are all written out

_typed = lru_cache(REMEMBERED_LINES)(typed)


class Changes(NamedTuple):
    """The numbers of the lines that differ between two programs."""

    replaced: tuple[int, ...]
    added: tuple[int, ...]
    deleted: tuple[int, ...]

    @property
    def sentence(self) -> str:
        """The changes as a lesson's instructions, or "" if there are none."""
        return self.sentence_among(())

    def sentence_among(self, lines: Collection[int]) -> str:
        """The same, with a long list as ranges. `lines` are all that the new program has."""
        steps = (
            (self.replaced, "step_replace_one", "step_replace_many"),
            (self.added, "step_add_one", "step_add_many"),
            (self.deleted, "step_delete_one", "step_delete_many"),
        )
        every = sorted({*lines, *self.deleted}) if lines else []
        return " ".join(
            translate(many if len(numbers) > 1 else one, lines=_listed(numbers, every))
            for numbers, one, many in steps
            if numbers
        )


def _listed(numbers: tuple[int, ...], every: list[int]) -> str:
    """No other line lies within a range, so a range cannot be misread."""
    if len(numbers) <= LONGEST_LIST or not every:
        return ", ".join(map(str, numbers))
    runs = [list(run) for chosen, run in groupby(every, set(numbers).__contains__) if chosen]
    return ", ".join(
        f"{run[0]}–{run[-1]}" if len(run) > 2 else ", ".join(map(str, run)) for run in runs
    )


def changes(previous: BasicProgram, current: BasicProgram) -> Changes:
    """Compare two programs line by line, as they were typed."""
    return _between(typed_lines(previous), typed_lines(current))


def text_changes(previous: str, current: str) -> Changes:
    """Compare two texts letter for letter, by line number. They need not be valid BASIC."""
    old, new = (
        {number: block for number, block in _blocks(text) if number is not None}
        for text in (previous, current)
    )
    return _between(old, new)


def _between(old: Mapping[int, object], new: Mapping[int, object]) -> Changes:
    return Changes(
        replaced=tuple(sorted(number for number in old.keys() & new if old[number] != new[number])),
        added=tuple(sorted(new.keys() - old)),
        deleted=tuple(sorted(old.keys() - new)),
    )


def typed_lines(program: BasicProgram) -> dict[int, bytes]:
    """Each line's body without its hidden numbers.

    Those differ between tools, and in DEF FN between runs.
    """
    bodies: dict[int, bytes] = {}
    for number, body in program.lines:  # there may be several line 0s
        bodies[number] = bodies.get(number, b"") + _typed(body)
    return bodies


def new_keywords(previous: BasicProgram | None, current: BasicProgram) -> list[str]:
    """The keywords that `current` uses and `previous` does not, in the order they first appear."""
    known = _keywords(previous) if previous else []
    return [keyword for keyword in _keywords(current) if keyword not in known]


def _keywords(program: BasicProgram) -> list[str]:
    return list(dict.fromkeys(word for line in program.lines for word in _keywords_in(line.body)))


@lru_cache(REMEMBERED_LINES)
def _keywords_in(body: bytes) -> list[str]:
    return [lexeme.keyword for lexeme in lexemes(body) if lexeme.keyword]


def merge(text: str, pasted: str) -> str | None:
    """A listing after `pasted` is typed in, or None if that is not whole numbered lines."""
    if len(text) + len(pasted) > MAX_SOURCE:
        return None
    typed_in: dict[int, str | None] = {}  # None deletes
    for number, block in _blocks(pasted):
        if number is not None and number in TYPED_NUMBERS and is_line(plain(block)):
            typed_in[number] = None if plain(block).strip(BLANK).isdigit() else block
        elif plain(block).strip(BLANK):
            return None
    blocks = _blocks(text)
    absent = typed_in.keys() - {number for number, _ in blocks}
    # A number alone that has no line to delete may be the end of a row that was wrapped.
    if not typed_in or (any(typed_in.values()) and not all(map(typed_in.get, absent))):
        return None

    numbered = [at for at, (number, _) in enumerate(blocks) if number is not None]
    to_add = sorted(absent, reverse=True)
    end = numbered[-1] + 1 if numbered else len(blocks) - (not blocks[-1][1])
    merged: list[str | None] = []
    comments: list[str] = []  # stay with the line below them
    for at, (number, block) in enumerate(blocks[:end]):
        if number is None:
            (comments if numbered and at > numbered[0] else merged).append(block)
            continue
        while to_add and to_add[-1] < number:
            merged.append(typed_in[to_add.pop()])
        merged += [*comments, typed_in.get(number, block)]
        comments.clear()
        if number in typed_in:
            typed_in[number] = None  # a repeat of this number goes too
    merged += [typed_in[number] for number in reversed(to_add)]
    merged += [block for _, block in blocks[end:]]
    return "\n".join(block for block in merged if block is not None)


def end_of_pasted(merged: str, pasted: str) -> int:
    """Where, after a merge, the last pasted line ends; if it was deleted, the line before it."""
    last = [number for number, _ in _blocks(pasted) if number is not None][-1]
    at = end = 0
    for number, block in _blocks(merged):
        at += len(block) + 1
        if number == last:
            return at - 1
        if number is not None and number < last:
            end = at - 1
    return end


def _blocks(text: str) -> list[tuple[int | None, str]]:
    """Each row, with any that continue it, and its line number if it has one."""
    rows = split_rows(text)
    blocks: list[tuple[int | None, list[str]]] = []
    for at, row in enumerate(rows):
        number = line_number(plain(row))[0]
        if at and blocks[-1][0] is not None and continues(rows[at - 1]) and not is_line(row):
            blocks[-1][1].append(row)
        else:
            blocks.append((number, [row]))
    return [(number, "\n".join(block)) for number, block in blocks]
