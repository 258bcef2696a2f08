"""Where a document came from: the page's own program, a link, a file, or an earlier version.

An origin never changes. It decides the key of the document's draft, so a draft has one owner.
"""

from functools import cached_property
from typing import Literal
from urllib.parse import urlsplit

from runhere import formats
from runhere.basic.changes import typed_lines
from runhere.basic.problems import ListingError
from runhere.basic.program import Program
from runhere.basic.source import read_rows
from runhere.errors import RunHereError
from runhere.machine.files.programs import Loadable, basic_in, read_program
from runhere.player.document.addresses import file_name
from runhere.player.document.drafts import DRAFT, Version, checksum
from runhere.player.languages.protocol import Language
from runhere.player.protocol import Fetched, Open

Kind = Literal["lesson", "blank", "link", "file", "earlier"]

UNNAMED = "program.bas"
OPENED = "opened/"  # in the keys of files that are opened on a lesson's page


class Origin:
    def __init__(
        self,
        kind: Kind,
        folder: str,
        name: str,
        base: Loadable | None = None,
        source: str | None = None,
        *,
        path: str = "",
        over: "Origin | None" = None,
        problem: str = "",
    ) -> None:
        self.kind, self.folder, self.name = kind, folder, name
        self.base = base  # what it was opened over. With none, a Spectrum is just switched on.
        self.program = (base and basic_in(base)) or Program(())  # the base's
        self.source = source  # the text that it began with, unless that is the base's listing
        self.problem = problem  # why there is no base, where there should be one
        self.family = f"{DRAFT}{folder}{path or name}:"  # the same when the program changes
        self.key = self.family + checksum(self.program.to_bytes())
        # Whether the lesson's tries, buttons and rules suit it
        self.of_lesson: bool = kind == "lesson" or bool(over and over.of_lesson)

    @property
    def language(self) -> Language:
        """Imported when it is first needed: just to play a tape takes none of it."""
        from runhere.player.languages.basic import language

        return language

    def is_linked(self, owner: str) -> bool:
        """Whether a draft's key is that of a link which was opened over this."""
        return owner.startswith(self.family[:-1] + "#")

    @cached_property
    def listing(self) -> str:
        return self.language.text_of(self.program)


def home_origin(opening: Open, program: Fetched | RunHereError | None) -> Origin:
    """The page's own program: its lesson's, its `src`, or none."""
    folder = urlsplit(opening.home).path
    if not isinstance(program, Fetched):
        return Origin("blank", folder, UNNAMED, problem=str(program or ""))
    kind: Kind = "lesson" if opening.file else "file"
    name, data = file_name(program.url), program.data
    try:
        if program.problem:
            raise RunHereError(f"{name} could not be fetched: {program.problem}")
        return Origin(kind, folder, name, read_program(data, name), text_in(data, name))
    except RunHereError as error:
        return Origin(kind, folder, name, problem=str(error))


def link_origin(home: Origin, text: str, kind: Kind = "link") -> Origin:
    """Other words for the page's own program, whose draft they must never replace."""
    path, source = f"{home.name}#{checksum(text)}", "\n".join(read_rows(text, home.name))
    return Origin(kind, home.folder, home.name, home.base, source, path=path, over=home)


def file_origin(home: Origin, data: bytes, name: str, *, with_mistakes: bool = False) -> Origin:
    """Raises RunHereError for a file that cannot be opened."""
    text = text_in(data, name)
    path = name if home.kind != "lesson" else OPENED + name
    try:
        base = read_program(data, name)
    except ListingError:
        if not (with_mistakes and text is not None):
            raise
        return Origin("file", home.folder, name, None, text, path=f"{path}#{checksum(text)}")
    over = home if _resembles(basic_in(base), home.program) else None
    return Origin("file", home.folder, name, base, text, path=path, over=over)


def earlier_origin(home: Origin, version: Version) -> Origin:
    """For a text whose own document is out of reach: a link or a file from another day."""
    name = owner_name(home, version.owner)
    if home.is_linked(version.owner):
        return link_origin(home, version.text, "earlier")
    path = f"{OPENED}{name}#{checksum(version.text)}"
    return Origin("earlier", home.folder, name, None, version.text, path=path)


def owner_name(home: Origin, owner: str) -> str:
    path = owner.removeprefix(DRAFT + home.folder).removeprefix(OPENED).rpartition(":")[0]
    return path[:-9] if path[-9:-8] == "#" else path


def text_in(data: bytes, name: str) -> str | None:
    return "\n".join(read_rows(data, name)) if formats.is_listing(data, name) else None


def _resembles(program: Program | None, other: Program) -> bool:
    """It has most of the other's lines, as a learner's own download of a lesson would."""
    if not (program and other.lines):
        return False
    return 2 * len(typed_lines(program).items() & typed_lines(other).items()) > len(other.lines)
