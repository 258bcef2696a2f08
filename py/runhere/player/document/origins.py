"""Where a document came from: the page's own program, a link, a file, or an earlier version.

An origin never changes. It has the key of the document's draft, so a draft has one owner.
"""

from binascii import a2b_base64
from collections.abc import Mapping
from functools import cached_property, partial
from typing import Literal
from urllib.parse import urlsplit

from runhere.diagnostics import DiagnosticError
from runhere.errors import RunHereError
from runhere.languages.bundles import is_bundle
from runhere.languages.file_names import ASSEMBLY, dialect_for, extension_of
from runhere.languages.program import Program, open_program
from runhere.languages.protocol import ParsedProgram
from runhere.languages.table import language_of
from runhere.machine.tapes import ListingTape, Loadable, as_listing
from runhere.messages import translate
from runhere.player.document.addresses import file_name
from runhere.player.document.drafts import Version
from runhere.player.document.keys import DraftKey, checksum
from runhere.player.protocol import Fetched, Open
from runhere.rows import with_newlines

# A snippet is the program of a `<run-here>` element: a code block, or the file that `src` names.
# Work is a lesson's text in a file that Save my work or Hand in wrote.
Kind = Literal["lesson", "snippet", "blank", "link", "work", "file", "earlier"]

Files = Mapping[str, bytes]

UNNAMED = "program"
NEW_SOURCE = "        org 32768\n\nstart:  ret\n\n        end start\n"


class Origin:
    """What a document began as: its language, its first text, and the program under it."""

    def __init__(
        self,
        kind: Kind,
        key: DraftKey,
        base: Loadable | None = None,
        source: str | None = None,
        *,
        varies: "Origin | None" = None,
        load_error: str = "",
        files: Files | None = None,
        dialect: str | None = None,
    ) -> None:
        """The key's `program` is filled in here. `varies` is what this is a change to."""
        self.kind, self.name = kind, key.name
        self.label = key.name  # what the page calls it
        self.files: Files = files or {}  # that its text may name
        self.dialect: str | None = dialect_for(key.name, varies.dialect if varies else dialect)
        self.language = language = language_of(key.name)
        self.base = base  # what it was opened over. With none, a Spectrum is just switched on.
        self.program: ParsedProgram = language.program_on(base)
        self.source = source  # the text that it began with, unless that is the base's listing
        self.load_error = load_error  # why there is no base, where there should be one
        self.is_authors = kind in ("lesson", "snippet")
        self.is_borrowed = kind in ("link", "work")  # someone's work that is being looked at
        # A snippet goes by its text, so that the page can find its draft with no Python.
        by_text = kind == "snippet" or (kind == "lesson" and not base)  # which has mistakes
        by_text = by_text or (kind == "file" and is_bundle(source or ""))
        self.key = key._replace(program=checksum((by_text and source) or self.program.to_bytes()))
        # The listing marks its changes from this program.
        self.original: ParsedProgram = varies.program if varies else self.program
        # Whether the lesson's tries, buttons and rules suit it
        self.of_lesson: bool = self.is_authors or bool(varies and varies.of_lesson)
        self.has_lessons_base: bool = self.is_authors or bool(
            varies and varies.has_lessons_base and base == varies.base
        )

    def find(self, name: str) -> bytes | None:
        """One of the files that the text may name, in any case."""
        return _find_in(self.files, name)

    @cached_property
    def listing(self) -> str:
        return self.language.editing.text_of(self.program)


def home_origin(opening: Open, program: Fetched | RunHereError | None) -> Origin:
    """The page's own program: its lesson's, its `src`, or none."""
    key = DraftKey(urlsplit(opening.home).path, f"{UNNAMED}.bas", "")
    if not isinstance(program, Fetched):
        return Origin("blank", key, load_error=str(program or ""))
    kind: Kind = "lesson" if opening.lesson.has_program else "file"
    key = key._replace(name=file_name(program.url))
    if opening.element and kind == "file":
        kind, key = (
            "snippet",
            key._replace(folder=opening.element.folder, text=opening.element.mark),
        )
    if program.problem:
        return Origin(
            kind, key, load_error=translate("not_fetched", name=key.name, why=program.problem)
        )
    files = {path: a2b_base64(data) for path, data in opening.lesson.files.items()}
    return own_origin(
        kind,
        key,
        program.data,
        files,
        may_have_mistakes=opening.lesson.is_exercise or kind == "snippet",
        is_listing=opening.lesson.is_listing,
        dialect=opening.lesson.dialect,
    )


def blank_origin(home: Origin, extension: str) -> Origin:
    """The origin of a new program, on a page that has none of its own."""
    if home.kind == "blank" and extension == extension_of(home.name):
        return home
    key = DraftKey(home.key.folder, UNNAMED + extension, "")
    return Origin("blank", key, None, NEW_SOURCE if extension == ASSEMBLY else None)


def is_blank(home: Origin, key: DraftKey) -> bool:
    """Whether a key is that of a new program."""
    blank = DraftKey(home.key.folder, UNNAMED + extension_of(key.name), checksum(b""))
    return key == blank and not home.is_authors


def own_origin(
    kind: Kind,
    key: DraftKey,
    data: bytes,
    files: Files,
    *,
    may_have_mistakes: bool,
    is_listing: bool,
    dialect: str | None = None,
) -> Origin:
    """The origin of a page's own file."""
    program = None
    try:
        program = open_program(key.name, data)
        base = program.build(partial(_find_in, files), dialect).loadable
    except RunHereError as error:
        if program and may_have_mistakes and isinstance(error, DiagnosticError):
            return Origin(kind, key, None, program.text, files=files, dialect=dialect)
        return Origin(kind, key, load_error=str(error))
    except ModuleNotFoundError:  # a file is not UTF-8, and the decoder could not be fetched
        return Origin(kind, key, load_error=translate("extra_missing", file="chardet.bin"))
    return Origin(
        kind,
        key,
        as_listing(base) if is_listing else base,
        program.text,
        files=files,
        dialect=dialect,
    )


def link_origin(home: Origin, text: str, extension: str, kind: Kind = "link") -> Origin:
    """The origin of a shared listing, whose key differs so as to spare the page's draft."""
    key, text = home.key._replace(text=checksum(text)), with_newlines(text)
    if extension != extension_of(home.name):
        return Origin(kind, key._replace(name=UNNAMED + extension), None, text)
    return Origin(kind, key, home.base, text, varies=home, files=home.files)


def work_origin(home: Origin, text: str, whose: str) -> Origin:
    """The origin of a work file's text. Like a link, it spares the page's draft."""
    origin = link_origin(home, text, extension_of(home.name), "work")
    origin.label = whose
    return origin


def file_origin(home: Origin, program: Program, *, with_mistakes: bool = False) -> Origin:
    """The origin of an opened file. Mistakes raise DiagnosticError unless `with_mistakes`."""
    name, text = program.name, program.text
    key = home.key._replace(name=name, opened=home.is_authors or name == home.name)
    try:
        base = program.build(home.find, dialect_for(name, home.dialect)).loadable
    except DiagnosticError:
        if not (with_mistakes and text is not None):
            raise
        return Origin(
            "file",
            key._replace(text=checksum(text)),
            None,
            text,
            files=home.files,
            dialect=home.dialect,
        )
    # It may have most of the page's own lines, as a learner's download of a lesson would.
    lines, language = len(home.program.lines), home.language
    alike = extension_of(name) == extension_of(home.name)
    alike = alike and 2 * language.lines_lost(home.program, language.program_on(base)) < lines
    if alike and isinstance(home.base, ListingTape):
        base = as_listing(base)  # so that the lesson's tries find each row where they expect it
    return Origin(
        "file",
        key,
        base,
        text,
        varies=home if alike else None,
        files=home.files,
        dialect=home.dialect,
    )


def earlier_origin(home: Origin, version: Version) -> Origin:
    """An origin for an earlier version whose own link or file is no longer open."""
    if version.owner.is_link_over(home.key):
        return link_origin(home, version.text, extension_of(home.name), "earlier")
    key = version.owner._replace(text=checksum(version.text), opened=True)
    return Origin("earlier", key, None, version.text, files=home.files, dialect=home.dialect)


def _find_in(files: Files, name: str) -> bytes | None:
    alike = (data for path, data in files.items() if path.lower() == name.lower())
    return files.get(name, next(alike, None))
