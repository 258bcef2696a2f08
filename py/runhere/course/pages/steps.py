"""The step from one listing to another, as a page shows it."""

from html import escape
from typing import NamedTuple

from markupsafe import Markup

from runhere.course.exhibits import Listing
from runhere.course.prose.colouring import coloured_rows, pre, pre_of_elements
from runhere.course.prose.excerpts import basic_lines
from runhere.languages.assembly.editing import changes as row_changes
from runhere.languages.basic.editing.changes import changes, text_changes
from runhere.languages.basic.editing.markup import marks_of
from runhere.languages.basic.listing.lister import listing
from runhere.machine.rom48.program import BasicProgram, lines_of
from runhere.messages import translate

CONTEXT = 2  # rows that are shown on either side of a change
_GAP = "<span>⋮\n</span>"


class Step(NamedTuple):
    """What has changed. With no changes, all of it is empty."""

    sentence: str = ""
    marks: dict[int, str] = {}  # noqa: RUF012 ("added" or "replaced", by line; never changed)
    html: Markup = Markup()
    to_copy: str = ""  # what a learner pastes into the old listing to make the new
    copy_label: str = ""


def step_between(old: Listing, new: Listing) -> Step:
    """BASIC is compared by line numbers, and all else row by row."""
    return (
        _basic_step(old, new) if old.extension == new.extension == ".bas" else _row_step(old, new)
    )


def _basic_step(old: Listing, new: Listing) -> Step:
    before, after = BasicProgram(lines_of(old.basic)), BasicProgram(lines_of(new.basic))
    rows = new.text.split("\n")
    lines = basic_lines(rows)
    is_refused = not (old.basic and new.basic)
    made = text_changes(old.text, new.text) if is_refused else changes(before, after)
    if not any(made):
        return Step()
    marks, deleted = marks_of(made), [str(number) for number in made.deleted]
    shown = [at for number in sorted(marks) for at in lines.get(number, ())]
    changed = BasicProgram(tuple(line for line in after.lines if line.number in marks))
    # The editor holds the lister's text, whose dialect may not be the author's.
    pasted = listing(changed) if changed.lines else "".join(f"{rows[at]}\n" for at in shown)
    coloured = coloured_rows(new)
    return Step(
        made.sentence_among(lines),
        marks,
        pre(".bas", [*(coloured[at] for at in shown), *deleted]),
        pasted + "".join(f"{number}\n" for number in deleted),  # a bare number deletes its line
        translate("step_copy"),
    )


def _row_step(old: Listing, new: Listing) -> Step:
    before, after = (each.text.rstrip("\n").split("\n") for each in (old, new))
    if not (changed := row_changes.changed(before, after)):
        return Step()
    added = sum(pair.old is None for pair in changed)
    deleted = sum(pair.new is None for pair in changed)
    replaced = len(changed) - added - deleted
    rows = _among_neighbours(
        row_changes.paired(before, after), coloured_rows(old), coloured_rows(new)
    )
    return Step(
        translate("source_step", added=added, replaced=replaced, deleted=deleted),
        row_changes.marks_of(before, after),
        pre_of_elements(new.extension.replace(".bas", ""), rows),
        new.text,  # rows have no numbers to merge by
        translate("source_copy"),
    )


def _among_neighbours(pairs: list[row_changes.Pair], old: list[str], new: list[str]) -> list[str]:
    rows: list[str] = []
    for at, (was, now, same) in enumerate(pairs):
        if all(each.same for each in pairs[max(at - CONTEXT, 0) : at + CONTEXT + 1]):
            rows += [] if rows[-1:] in ([], [_GAP]) else [_GAP]
            continue
        if was is not None and not same:
            rows.append(_row("del", old[was], translate("line_removed")))
        if now is not None:
            label = "" if same else translate("line_added")
            rows.append(_row("span" if same else "ins", new[now], label))
    return rows[:-1] if rows[-1:] == [_GAP] else rows


def _row(tag: str, html: str, label: str) -> str:
    spoken = f'<span class="unseen">{escape(label)}: </span>' if label else ""
    return f"<{tag}>{spoken}{html}\n</{tag}>"
