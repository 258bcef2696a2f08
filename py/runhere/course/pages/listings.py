"""A lesson's program as its page shows it, with the step from the one before, in each language."""

from functools import cached_property
from html import escape

from markupsafe import Markup

from runhere.course.model import Lesson, SourceFiles
from runhere.course.prose.html import coloured, coloured_source
from runhere.languages.assembly.editing import changes as source_changes
from runhere.languages.assembly.editing import markup as source_markup
from runhere.languages.assembly.language import Assembly
from runhere.languages.assembly.syntax.rows import row_of
from runhere.languages.assembly.syntax.usage import USAGE
from runhere.languages.basic.editing import markup
from runhere.languages.basic.editing.changes import Changes, changes, new_keywords
from runhere.languages.basic.editing.key_notes import note
from runhere.languages.basic.language import BASIC
from runhere.languages.basic.listing.lister import listing
from runhere.machine.rom48.program import BasicProgram
from runhere.messages import translate

CONTEXT = 2  # rows that are shown on either side of a change


class BasicListing:
    """A BASIC lesson's listing, its changes and its new keywords, for the templates."""

    language = BASIC.name

    def __init__(self, lesson: Lesson) -> None:
        self._lesson, self._program = lesson, lesson.program or BasicProgram(())
        self._previous, self._changes = lesson.previous, Changes((), (), ())
        if self._previous and self._program.lines:
            self._changes = changes(self._previous, self._program)
        self.size = len(lesson.basic)
        self.notes_title = translate("new_keywords" if self._previous else "all_keywords")
        self.marks, self.sentence = markup.marks_of(self._changes), self._changes.sentence
        self.copy_label = translate("step_copy")

    @cached_property
    def html(self) -> Markup:
        return Markup(markup.listing_html(self._program, self.marks))

    @cached_property
    def step_lines(self) -> str:
        """What to paste into the step before. A bare number deletes its line."""
        changed = tuple(line for line in self._program.lines if line.number in self.marks)
        deleted = "".join(f"{number}\n" for number in self._changes.deleted)
        return (listing(BasicProgram(changed)) if changed else "") + deleted

    @property
    def step_html(self) -> Markup:
        return coloured(self.step_lines)

    @property
    def source_html(self) -> Markup:
        if self._lesson.file_name.endswith(".bas"):
            return coloured(self._lesson.data.decode())
        return coloured(listing(BasicProgram(self._program.lines)))

    @property
    def notes(self) -> list[tuple[str, str]]:
        return [(each, note(each)) for each in new_keywords(self._previous, self._program)]


class AssemblyListing:
    """An assembly lesson's source, its changes and its new instructions, for the templates."""

    language = Assembly.name

    def __init__(self, lesson: Lesson, source: SourceFiles) -> None:
        self._texts, self._text = source.texts, lesson.data.decode()
        self._old, self._new = source.previous, self._text.split("\n")
        self._changed = source_changes.changed(self._old, self._new) if self._old else []
        self.size = sum(len(row) for rows in source.texts.values() for row in rows)
        self.marks = source_changes.marks_of(self._old, self._new) if self._old else {}
        self.notes_title, self.copy_label = translate("source_notes"), translate("source_copy")
        self.step_lines = self._text if self._changed else ""  # rows have no numbers to merge by

    @property
    def sentence(self) -> str:
        added = sum(pair.old is None for pair in self._changed)
        deleted = sum(pair.new is None for pair in self._changed)
        replaced = len(self._changed) - added - deleted
        summary = translate("source_step", added=added, replaced=replaced, deleted=deleted)
        return summary if self._changed else ""

    @cached_property
    def html(self) -> Markup:
        return Markup(source_markup.listing_html(self._texts, self.marks))

    @property
    def step_html(self) -> Markup:
        """Each change among its neighbours."""
        pairs, rows = source_changes.paired(self._old, self._new), list[str]()
        for at, (old, new, same) in enumerate(pairs):
            if all(each.same for each in pairs[max(at - CONTEXT, 0) : at + CONTEXT + 1]):
                rows += [] if rows[-1:] in ([], [_GAP]) else [_GAP]
                continue
            if old is not None and not same:
                rows.append(_row("del", self._old[old], translate("line_removed")))
            if new is not None:
                label = "" if same else translate("line_added")
                rows.append(_row("span" if same else "ins", self._new[new], label))
        return Markup(f'<pre class="asm"><code>{"".join(rows).removesuffix(_GAP)}</code></pre>\n')

    @property
    def source_html(self) -> Markup:
        return coloured_source(self._text)

    @property
    def notes(self) -> list[tuple[str, str]]:
        old, new = ([row_of("", 0, row).operation for row in it] for it in (self._old, self._new))
        fresh = (USAGE[word] for word in dict.fromkeys(new) if word in USAGE and word not in old)
        return [(each.partition(": ")[0], each.partition(": ")[2]) for each in fresh]


_GAP = "<span>⋮\n</span>"


def _row(tag: str, row: str, label: str) -> str:
    spoken = f'<span class="unseen">{escape(label)}: </span>' if label else ""
    return f"<{tag}>{spoken}{source_markup.coloured(row)}\n</{tag}>"


def listing_of(lesson: Lesson) -> BasicListing | AssemblyListing:
    """The listing of a lesson, in the lesson's language."""
    return AssemblyListing(lesson, lesson.source) if lesson.source else BasicListing(lesson)
