"""The files that a class handed in, whether they are in a folder, a ZIP, or a ZIP within either.

Nothing is unpacked to the disk, and no link is followed, so no file outside them can be reached.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from runhere.course.publish.output import HOME
from runhere.course.reading.names import composed, natural
from runhere.errors import RunHereError
from runhere.formats import archive
from runhere.player.document.work_file import MOST_WORK_MIB

MOST_FILES = 100_000
LARGEST = MOST_WORK_MIB * 2**20  # bytes in one file

_CLUTTER = ("__macosx", "thumbs.db", "desktop.ini")
_LONGEST_NAME = 255  # characters, as on a disk. Thousands of digits could not be sorted.
_UTF8_NAME = 0x800  # among a ZIP member's flags


class Upload(NamedTuple):
    """One file, which is not read until it is wanted. An empty folder has nothing to read."""

    path: PurePosixPath  # from the top of all that was handed in
    read: Callable[[], bytes] | None  # Its error goes after a name, as "is corrupt" does.


@contextmanager
def uploads_in(source: Path) -> Iterator[list[Upload]]:
    """Every file in a folder or a ZIP, or else that one file, in the order of their names."""
    if source.is_dir():
        yield _listed(source, _in_folder(source))
    elif source.suffix.lower() != ".zip":
        source.stat()
        yield [Upload(PurePosixPath(source.name), partial(_read_file, source.resolve()))]
    else:
        with source.open("rb") as file:
            yield _listed(source, _in_zip(archive.opened(file, str(source)), PurePosixPath()))


def _listed(source: Path, found: Iterator[Upload]) -> list[Upload]:
    unpacked = (each for upload in found for each in _unpacked(upload))
    uploads = list(islice(unpacked, MOST_FILES + 1))
    if len(uploads) > MOST_FILES:
        raise RunHereError(f"{source}: this is over the limit of {MOST_FILES:,} files")
    return sorted(uploads, key=lambda upload: natural(str(upload.path)))


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def _in_folder(top: Path) -> Iterator[Upload]:
    for folder, folders, files in os.walk(top):
        if HOME in folders:  # It is a site or a report that we wrote.
            folders.clear()
            continue
        links = [name for name in folders if Path(folder, name).is_symlink()]
        folders[:] = [name for name in folders if not _is_clutter(name)]
        if folder != str(top):
            yield Upload(_as_text(Path(folder).relative_to(top)), None)
        for path in (Path(folder, name) for name in files + links if not _is_clutter(name)):
            yield Upload(_as_text(path.relative_to(top)), partial(_read_file, path))


def _as_text(path: Path) -> PurePosixPath:
    return PurePosixPath(composed(path.as_posix().encode(errors="replace").decode()))


def _read_file(path: Path) -> bytes:
    try:
        if path.is_symlink() or not path.is_file():
            raise RunHereError("is a link or a device, and not a file")
        _check_size(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise RunHereError(f"cannot be read: {error.strerror}") from None


def _check_size(size: int) -> None:
    if size > LARGEST:
        raise RunHereError(f"is over the limit of {MOST_WORK_MIB} MiB")


def _in_zip(file: ZipFile, here: PurePosixPath) -> Iterator[Upload]:
    for member in file.infolist():
        parts = [it[-_LONGEST_NAME:] for it in _name_of(member).split("/") if it.strip(".")]
        if parts and not any(map(_is_clutter, parts)):
            read = None if _name_of(member).endswith("/") else partial(_read_member, file, member)
            yield Upload(here.joinpath(*parts), read)


def _name_of(member: ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:  # macOS writes UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return composed(name.replace("\\", "/"))


def _read_member(file: ZipFile, member: ZipInfo) -> bytes:
    _check_size(member.file_size)
    return archive.content_of(file, member)


def _unpacked(upload: Upload) -> list[Upload]:
    """A learner's own ZIP counts as a folder. One that cannot be opened stays, to be reported."""
    if not (upload.read and upload.path.suffix.lower() == ".zip"):
        return [upload]
    try:
        inner = archive.opened_small(upload.read(), "")
        _check_size(sum(member.file_size for member in inner.infolist()))
    except RunHereError as error:
        return [
            Upload(upload.path, partial(_refuse, f"cannot be opened: {str(error).lstrip(': ')}"))
        ]
    folder = upload.path.with_suffix("")
    return [Upload(folder, None), *_in_zip(inner, folder)]


def _refuse(cause: str) -> bytes:
    raise RunHereError(cause)
