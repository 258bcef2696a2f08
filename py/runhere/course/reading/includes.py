"""The files that an assembly source names, which must be inside the course's folder."""

from contextlib import suppress
from os.path import normpath, relpath
from pathlib import Path
from typing import NamedTuple

from runhere.course.reading.files import WatchedFiles
from runhere.course.reading.selection import Selection
from runhere.disk import beside
from runhere.errors import RunHereError
from runhere.languages.assembly.assembler.assembler import find_files
from runhere.languages.file_names import is_assembly
from runhere.rows import Find

Named = tuple[tuple[str, bytes | str], ...]  # each as it was named, with its bytes or why not


class Includes(NamedTuple):
    """The files that a source names: where they are, and what was found for each name."""

    paths: frozenset[Path] = frozenset()
    named: Named = ()


def includes_of(program: Path, top: Path, files: WatchedFiles, selection: Selection) -> Includes:
    """Find a program's included files. Mistakes are reported later, when it is assembled."""
    if not is_assembly(program.name):
        return Includes()
    paths, named, locate = set[Path](), dict[str, bytes | str](), beside(program, top)

    def find(name: str) -> bytes | None:
        try:
            path = locate(name)
            files.exists(path or program.parent / name)  # so that `serve` sees it come
            if path:
                selection.check_publishable(top / relpath(path, top))
                paths.add(Path(normpath(path)))
                named[name] = data = files.whole(path)
                return data
        except RunHereError as error:
            named[name] = str(error)
        return None

    with suppress(RunHereError):
        find_files(files.read(program), str(program), find)
    return Includes(frozenset(paths), tuple(named.items()))


def finder(named: Named) -> Find:
    """A `Find` that answers from what was found already, for a process that reads no files."""

    def find(name: str) -> bytes | None:
        if isinstance(found := dict(named).get(name), str):
            raise RunHereError(found)
        return found

    return find
