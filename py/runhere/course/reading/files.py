"""The disk, as one reading of a course saw it, so that `serve` can tell when to read again."""

import os
from pathlib import Path
from stat import S_ISREG

from runhere.diagnostics import Diagnostic, DiagnosticError
from runhere.disk import read_file
from runhere.errors import RunHereError
from runhere.formats import MAX_FILE_BYTES, recognise
from runhere.languages.file_names import ASSEMBLY
from runhere.rows import MAX_ROWS, read_rows, split_rows
from runhere.text import PROSE_ENCODINGS, readings_of

LISTINGS = (".bas", ASSEMBLY)
PROGRAMS = (*LISTINGS, *(f".{kind}" for kind in recognise.PROGRAMS))
SUFFIXES = (*PROGRAMS, ".toml", ".md")
MISNAMED = (".markdown", *(f"{each}.txt" for each in (*LISTINGS, ".toml", ".md")))  # from Notepad

MAX_BYTES = 200_000  # of settings or prose


class WatchedFiles:
    """Reads files and folders, and remembers enough of each to tell when it has `changed`."""

    def __init__(self) -> None:
        self._stamps: dict[Path, tuple[int, ...] | None] = {}
        self._listings: dict[Path, tuple[list[str], list[str]] | None] = {}

    def __contains__(self, file: Path) -> bool:
        return file in self._stamps

    @property
    def changed(self) -> bool:
        return any(_stamp(file) != stamp for file, stamp in self._stamps.items()) or any(
            _listing(folder) != names for folder, names in self._listings.items()
        )

    def exists(self, file: Path) -> bool:
        """Whether this is a file. Ask before reading it, so that a save meanwhile is not missed."""
        if file not in self._stamps:
            self._stamps[file] = _stamp(file)
        return self._stamps[file] is not None

    def read(self, file: Path) -> bytes:
        """A file's bytes, as far as one byte past the limit for any file."""
        self.exists(file)
        return read_file(file)

    def whole(self, file: Path) -> bytes:
        """A file's bytes, for a file that no reader of ours would refuse for its size."""
        if len(data := self.read(file)) > MAX_FILE_BYTES:
            raise RunHereError(f"{file} is too big: the limit is {MAX_FILE_BYTES:,} bytes")
        return data

    def within(self, folder: Path) -> tuple[list[Path], list[Path]]:
        """The files that could be a lesson's, and the subfolders."""
        self._listings[folder] = None
        try:
            files, folders = self._listings[folder] = _scan(folder)
        except OSError as error:
            raise RunHereError(f"{folder}: cannot be read as a folder: {error.strerror}") from None
        return [folder / name for name in files], [folder / name for name in folders]


def text_rows(data: bytes, name: str) -> list[str]:
    """Decode a file of settings or prose. Raises RunHereError if any letter is in doubt."""
    if len(data) > MAX_BYTES:
        raise RunHereError(f"{name} is too big: the limit is {MAX_BYTES:,} bytes")
    text, *rivals = readings_of(data, PROSE_ENCODINGS)
    try:
        rows = read_rows(text, name)
    except RunHereError:
        raise RunHereError(f"{name} is not text, or has over {MAX_ROWS:,} rows") from None
    if rivals:
        at = next((at for at, char in enumerate(text) if char != rivals[0][at : at + 1]), 0)
        cause = f"this letter could be {text[at : at + 1]} or {rivals[0][at : at + 1]}"
    elif (at := text.find("\ufffd")) >= 0:
        cause = "this letter could not be read"
    else:
        return rows
    before = split_rows(text[:at])
    place = name, len(before), len(before[-1]) + 1, rows[len(before) - 1]
    raise DiagnosticError([Diagnostic(*place, f"{cause}: save the file as UTF-8")])


def suffix(file: Path) -> str:
    """A file's extension in lower case, with its dot."""
    return file.suffix.lower()


def _scan(folder: Path) -> tuple[list[str], list[str]]:
    """Editors' hidden files are not among them. A broken link is, since it must be reported."""
    shown = [each for each in os.scandir(folder) if not each.name.startswith((".", "~$"))]
    files = [
        each.name
        for each in shown
        if each.name.lower().endswith(SUFFIXES + MISNAMED)
        and (each.is_file() or not Path(each).exists())
    ]
    return sorted(files), sorted(each.name for each in shown if each.is_dir())


def _listing(folder: Path) -> tuple[list[str], list[str]] | None:
    try:
        return _scan(folder)
    except OSError:  # it may be away for a moment
        return None


def _stamp(file: Path) -> tuple[int, ...] | None:
    """Something that changes when a file is saved, or None if there is no such file."""
    try:
        status = file.stat()
    except (OSError, ValueError):
        return None
    return (status.st_mtime_ns, status.st_size, status.st_ino) if S_ISREG(status.st_mode) else None
