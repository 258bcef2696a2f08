"""A lesson's program as its page shows it, with the step from the one before, in each language."""

from functools import cached_property

from markupsafe import Markup

from runhere.course.exhibits import Listing
from runhere.course.model import Lesson, SourceFiles
from runhere.course.pages.steps import Step, step_between
from runhere.course.prose.graphics import with_pictures
from runhere.languages.assembly.editing import markup as source_markup
from runhere.languages.assembly.language import Assembly
from runhere.languages.assembly.syntax.rows import row_of
from runhere.languages.assembly.syntax.usage import USAGE
from runhere.languages.basic.editing import markup
from runhere.languages.basic.editing.changes import new_keywords
from runhere.languages.basic.editing.key_notes import note
from runhere.languages.basic.language import BASIC
from runhere.languages.file_names import ASSEMBLY
from runhere.machine.rom48.program import BasicProgram
from runhere.messages import translate


class BasicListing:
    """A BASIC lesson's listing, its changes and its new keywords, for the templates."""

    language = BASIC.name

    def __init__(self, lesson: Lesson) -> None:
        self._program, self._previous = lesson.program or BasicProgram(()), lesson.previous
        text = lesson.data.decode() if lesson.file_name.endswith(".bas") else lesson.text
        self.source = Listing(".bas", text, lesson.basic, lesson.graphics)
        self.size, self.step = len(lesson.basic), Step()
        self.notes_title = translate("new_keywords" if self._previous else "all_keywords")
        if lesson.basic and (self._previous or lesson.previous_text):
            old = Listing(".bas", lesson.previous_text, lesson.previous_basic)
            self.step = step_between(old, self.source)

    @cached_property
    def html(self) -> Markup:
        html = markup.listing_html(self._program, self.step.marks)
        return Markup(with_pictures(html, self.source.graphics))

    @property
    def notes(self) -> list[tuple[str, str]]:
        return [(each, note(each)) for each in new_keywords(self._previous, self._program)]


class AssemblyListing:
    """An assembly lesson's source, its changes and its new instructions, for the templates."""

    language = Assembly.name

    def __init__(self, lesson: Lesson, source: SourceFiles) -> None:
        self._texts, self._old = source.texts, source.previous
        self.source = Listing(ASSEMBLY, lesson.data.decode())
        self.size = sum(len(row) for rows in source.texts.values() for row in rows)
        self.notes_title = translate("source_notes")
        old = Listing(ASSEMBLY, "\n".join(self._old))
        self.step = step_between(old, self.source) if self._old else Step()

    @cached_property
    def html(self) -> Markup:
        return Markup(source_markup.listing_html(self._texts, self.step.marks))

    @property
    def notes(self) -> list[tuple[str, str]]:
        both = self._old, self.source.text.split("\n")
        old, new = ([row_of("", 0, row).operation for row in rows] for rows in both)
        fresh = (USAGE[word] for word in dict.fromkeys(new) if word in USAGE and word not in old)
        return [(each.partition(": ")[0], each.partition(": ")[2]) for each in fresh]


def listing_of(lesson: Lesson) -> BasicListing | AssemblyListing:
    """The listing of a lesson, in the lesson's language."""
    return AssemblyListing(lesson, lesson.source) if lesson.source else BasicListing(lesson)
