"""One state of a document, and the program that it makes."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from runhere.diagnostics import Diagnostic, DiagnosticError
from runhere.errors import RunHereError
from runhere.formats import Snapshot
from runhere.languages.bundles import MAIN, Contents
from runhere.languages.file_names import naming_dialect
from runhere.languages.protocol import ParsedProgram
from runhere.machine.tapes import Loadable
from runhere.messages import translate
from runhere.player.document.origins import Origin

MOST_BUILDS = 4  # that are cached


class Revision(NamedTuple):
    """One text of a document. Equal revisions make the same program."""

    origin: Origin
    source: str | None  # None is the origin's tape or snapshot, as it is

    @property
    def text(self) -> str:
        return self.origin.listing if self.source is None else self.source

    @property
    def build(self) -> "RevisionBuild":
        return _build(self)

    @property
    def contents(self) -> Contents:
        """Its main file and every file that it names, wherever those come from."""
        return _contents(self)

    @property
    def portable(self) -> Contents:
        """The same for use anywhere else, so with any dialect that its lesson chose."""
        main = naming_dialect(str(self.contents[MAIN]), self.origin.name, self.origin.dialect)
        return {**self.contents, MAIN: main}

    @property
    def texts(self) -> dict[str, str]:
        """Those of them that are source."""
        return {path: each for path, each in self.contents.items() if isinstance(each, str)}

    def line_of(self, diagnostic: Diagnostic) -> int | None:
        """The line number by which a learner knows a diagnostic's row, if it has one."""
        return self.origin.language.editing.number_of(diagnostic.text)

    def about_mistake(self, by_row: str, by_line: str, **values: object) -> str:
        """One of two messages about the first mistake, whichever names it as the editor does."""
        first = Revision(self.origin, self.text).build.errors[0]
        line = self.line_of(first)
        return translate(by_row if line is None else by_line, row=first.row, line=line, **values)

    @property
    def from_start(self) -> "Revision":
        """What a try plays: a saved state's listing, and not the moment at which it was saved.

        A snapshot that is the lesson's own program is played as it is.
        """
        origin = self.origin
        is_saved_state = isinstance(origin.base, Snapshot) and not origin.has_lessons_base
        return Revision(origin, self.text) if is_saved_state else self


class RevisionBuild(NamedTuple):
    """The result of building a revision. With errors, or in a blank page, nothing loads."""

    loadable: Loadable | None
    program: ParsedProgram
    errors: tuple[Diagnostic, ...] = ()
    warnings: tuple[Diagnostic, ...] = ()
    elsewhere: tuple[Diagnostic, ...] = ()  # those in included files, at their own rows


@lru_cache(MOST_BUILDS)
def _contents(revision: Revision) -> Contents:
    origin = revision.origin
    return origin.language.contents(revision.text, origin.name, origin.find)


@lru_cache(MOST_BUILDS)
def _build(revision: Revision) -> RevisionBuild:
    origin, source = revision
    if source is None:
        return RevisionBuild(origin.base, origin.program)
    try:
        build = origin.language.build(
            source, origin.name, base=origin.base, find=origin.find, dialect=origin.dialect
        )
    except DiagnosticError as error:
        found = tuple(error.diagnostics)
    except RunHereError as error:
        found = (Diagnostic(origin.name, 1, 1, "", str(error)),)
    else:
        warnings = tuple(each for each in build.warnings if not each.included_at)
        return RevisionBuild(build.loadable, build.program, (), warnings, _included(build.warnings))
    errors = tuple(map(_in_editor, found))
    return RevisionBuild(None, origin.language.program_on(None), errors, (), _included(found))


def _included(found: tuple[Diagnostic, ...]) -> tuple[Diagnostic, ...]:
    return tuple(each for each in found if each.included_at)


def _in_editor(diagnostic: Diagnostic) -> Diagnostic:
    """Move a diagnostic from an included file to the row that includes it."""
    if not diagnostic.included_at:
        return diagnostic
    where = {"row": diagnostic.row, "file": diagnostic.file, "cause": diagnostic.message}
    return replace(diagnostic.included_at, message=translate("source_mistake_in", **where))
