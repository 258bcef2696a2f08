"""Any file that holds a program, decoded and recognised once.

program = open_program("hello.bas", data)
load(machine, program.build().loadable, program.name)
"""

from typing import Any, NamedTuple

from runhere import formats
from runhere.errors import RunHereError
from runhere.formats import recognise
from runhere.languages.file_names import is_assembly
from runhere.languages.projects import MOST_NAMED, Folder, folder_in, holds_only_source, project_in
from runhere.languages.protocol import Build, Language
from runhere.languages.table import language_of
from runhere.machine.tapes import Loadable
from runhere.rows import MAX_SOURCE, Find, find_nothing, read_rows


class Program(NamedTuple):
    """A file's name and its content: source in some language, or else a tape or a snapshot."""

    name: str
    content: str | Loadable

    @property
    def text(self) -> str | None:
        """The source, with every line ending made a newline, or None for a tape or a snapshot."""
        return self.content if isinstance(self.content, str) else None

    @property
    def language(self) -> Language[Any]:
        """The language of the source. That of a tape or a snapshot is BASIC."""
        return language_of(self.name)

    def build(self, find: Find = find_nothing, dialect: str | None = None) -> Build:
        """Make what a machine can load. `find` gives the files that the source names.

        Raises DiagnosticError with every mistake in the source.
        """
        if isinstance(self.content, str):
            return self.language.build(self.content, self.name, find=find, dialect=dialect)
        return Build(self.content, self.language.program_on(self.content))


def open_program(name: str, data: bytes) -> Program:
    """Recognise a file by its content and its name. Raises RunHereError if it is no program."""
    if recognise.by_signature(data) == "zip" and len(data) <= formats.MAX_FILE_BYTES:
        folder = folder_in(data, name)
        if holds_only_source(folder):
            return Program(*project_in(folder, name))
    text = None if is_assembly(name) else formats.listing_text(data, name)
    if text is None and not is_assembly(name):
        return Program(name, formats.read(data, name))
    source = data if text is None or len(data) > MAX_SOURCE else text
    return Program(name, "\n".join(read_rows(source, name)))


def open_folder(name: str, folder: Folder) -> Program:
    """The one program among some files. Assembly comes first, since a tape may be made from it."""
    if any(map(is_assembly, folder)):
        return Program(*project_in(folder, name))
    found = [path for path in folder if recognise.by_name(path) or path.lower().endswith(".bas")]
    if len(found) != 1:
        listed = f" ({', '.join(sorted(found)[:MOST_NAMED])}): choose one" if found else ""
        raise RunHereError(f"{name}: there are {len(found) or 'no'} programs here{listed}")
    return open_program(found[0].rpartition("/")[2], folder[found[0]]())
