"""Reading a user's file, and writing one so that a failure leaves the old one whole."""

import os
from collections.abc import Callable
from pathlib import Path

from runhere.errors import RunHereError
from runhere.formats import MAX_FILE_BYTES
from runhere.rows import Find

COURSE_FILE = "course.toml"
LONGEST_NAME = 200  # characters in the path of a file that a source names


def read_file(path: str | os.PathLike[str]) -> bytes:
    """One byte more than any reader accepts is enough to have the file refused."""
    try:
        with Path(path).open("rb") as file:
            return file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise RunHereError(f"{path}: {error.strerror}") from None


def beside(source: Path, top: Path | None = None) -> Callable[[str], Path | None]:
    """What finds the files that a source names, inside `top` or else its own folder.

    A name in the wrong case will do, as it did on the Windows where it was written.
    """
    top = top or source.parent

    def find(name: str) -> Path | None:
        if not name.isprintable() or len(name) > LONGEST_NAME:
            return None
        path = source.parent
        for part in Path(name).parts:
            is_sure = os.path.lexists(path / part) or not is_inside(path, top)
            alike = (each for each in path.glob("*") if each.name.lower() == part.lower())
            path = path / part if is_sure else min(alike, default=path / part)
        if not is_inside(path, top):
            raise RunHereError(f'"{name[:100]}" is outside the folder {top}: move it inside')
        return path if os.path.isfile(path) else None  # noqa: PTH113, which may raise

    return find


def read_beside(source: str) -> Find:
    """A source that is in a course may name any of that course's files."""

    def read(name: str) -> bytes | None:
        above = reversed(Path(os.path.realpath(source)).parents)
        course = next((each for each in above if os.path.lexists(each / COURSE_FILE)), None)
        path = beside(Path(source), course)(name)
        return read_file(path) if path else None

    return read


def is_inside(path: Path, top: Path) -> bool:
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(top))


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    target = Path(os.path.realpath(path))  # a link stays, and what it points at is written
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
