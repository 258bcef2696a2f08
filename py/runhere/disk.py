"""Reading a user's file, and writing one so that a failure leaves the old one whole."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from unicodedata import normalize

from runhere.errors import RunHereError
from runhere.formats import MAX_FILE_BYTES

COURSE_FILE = "course.toml"
GIT = ".git"
LONGEST_NAME = 200  # characters in the path of a file that a source names


def read_file(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes, as far as one past what any reader accepts, so that it will be refused."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise RunHereError(f"{path}: {error.strerror}") from None


def beside(source: Path, top: Path | None = None, advice: str = "") -> Callable[[str], Path | None]:
    """What finds the files that a source names, inside `top` or else its own folder.

    `advice` ends the error for a file that is outside.
    """
    top = top or source.parent

    def find(name: str) -> Path | None:
        if not name.isprintable() or len(name) > LONGEST_NAME:
            return None
        path = as_stored(source.parent, name, top)
        if not is_inside(path, top):
            raise RunHereError(
                f'"{name[:100]}" is outside the folder {top}: move it inside{advice}'
            )
        return path if os.path.isfile(path) else None  # noqa: PTH113, which may raise

    return find


def as_stored(folder: Path, name: str, top: Path) -> Path:
    """A path from a folder, spelled as the disk has it. No folder outside `top` is looked in.

    Windows ignores case, and macOS may store an accent apart from its letter, so a name that
    works on either is found everywhere.
    """
    path = folder
    for part in Path(name).parts:
        if not os.path.lexists(path / part) and is_inside(path, top) and os.path.isdir(path):  # noqa: PTH112
            alike = (each.name for each in path.glob("*") if folded(each.name) == folded(part))
            part = min(alike, default=part)
        path /= part
    return path


def folded(name: str) -> str:
    """Names that some file system takes for the same have the same folded form."""
    return normalize("NFC", name).casefold()


class Inputs:
    """The files that a program is read from, so that no output replaces one of them."""

    def __init__(self, program: str) -> None:
        self._program, self._paths = program, [Path(program).absolute()]

    def find(self, name: str) -> bytes | None:
        """Read a file that the source names, from its course, git repository or own folder."""
        if not (path := beside(Path(self._program), *self._boundary())(name)):
            return None
        if any(folded(part) == GIT for part in Path(os.path.realpath(path)).parts):
            raise RunHereError(f'"{name[:100]}" is one of git\'s own files, which are never read')
        self._paths.append(path.absolute())
        return read_file(path)

    def _boundary(self) -> tuple[Path | None, str]:
        """The folder that included files must be in, and how to make that a wider one.

        A home folder that is kept in git does not count, or any download could read all of it.
        """
        above = Path(os.path.realpath(self._program)).parents
        courses = (each for each in reversed(above) if os.path.lexists(each / COURSE_FILE))
        if course := next(courses, None):
            return course, f", or put a {COURSE_FILE} in a folder that holds both"
        repository = next((each for each in above if os.path.lexists(each / GIT)), None)
        home = Path(os.path.expanduser("~"))  # noqa: PTH111, which may raise
        if repository and not is_inside(home, repository):
            return repository, f" this git repository, or put a {COURSE_FILE} in a folder above"
        return None, ", or run git init in a folder that holds both, other than your home folder"

    def protect(self, output: str) -> None:
        """Raise RunHereError if writing this file would replace one that has been read."""
        if any(is_same_file(Path(output), path) for path in self._paths):
            raise RunHereError(f"{output}: the program is read from this file: choose another name")


def is_same_file(one: Path, other: Path) -> bool:
    """Whether two paths lead to one regular file, by whatever links or spelling."""
    return os.path.isfile(one) and os.path.isfile(other) and one.samefile(other)  # noqa: PTH113


def is_inside(path: Path, top: Path) -> bool:
    """Whether a path is in a folder, once all symbolic links have been followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(top))


def is_stream(path: Path) -> bool:
    """Whether this is a device, a pipe or an open descriptor, whose name tells nothing of it."""
    is_descriptor = re.fullmatch(r"/dev/(stdout|stderr|fd/[0-9]+)", path.as_posix())
    return bool(is_descriptor) or (path.exists() and not path.is_file())


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one whole."""
    target = Path(os.path.realpath(path))  # a link stays, and what it points at is written
    is_other_kind = target.suffix.lower() != Path(path).suffix.lower()
    if is_other_kind and os.path.isfile(target) and not is_stream(Path(path)):  # noqa: PTH113
        raise RunHereError(f"{path}: this is a link to {target.name}, a file of another kind")
    draft = target.parent / f".runhere-{os.urandom(8).hex()}.part"  # no other thread's
    try:
        if Path(path).exists() and not Path(path).is_file():
            Path(path).write_bytes(data)  # a device or a pipe must not be replaced
            return
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise RunHereError(f"{path}: cannot be written: {error.strerror}") from None
