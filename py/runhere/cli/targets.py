"""Checks on a file that a command is to write, made before any time is spent."""

from collections.abc import Callable
from pathlib import Path
from zipfile import ZipFile, is_zipfile

from runhere.disk import is_stream, read_file
from runhere.errors import RunHereError


def check_target(name: str, *endings: str) -> None:
    """Its name must fit what is written, unless it is a device or a pipe."""
    path = Path(name)
    if path.is_dir():
        raise RunHereError(f"{name}: cannot be written: it is a folder")
    if not path.parent.is_dir():
        raise RunHereError(f"{name}: cannot be written: there is no folder {path.parent}")
    if endings and not (name.lower().endswith(endings) or is_stream(path)):
        raise RunHereError(f"{name}: the name must end in {' or '.join(endings)}")


def check_junit_target(name: str) -> None:
    """A report may replace only an earlier report."""
    check_target(name, ".xml")
    _check_replaceable(name, "a JUnit report", lambda: b"<testsuite" in read_file(name))


def check_scorm_target(name: str) -> None:
    """A package may replace only an earlier package."""

    def is_package() -> bool:
        with ZipFile(name) as archive:
            return "imsmanifest.xml" in archive.namelist()

    check_target(name)
    _check_replaceable(name, "a SCORM package", lambda: is_zipfile(name) and is_package())


def _check_replaceable(name: str, kind: str, is_of_kind: Callable[[], bool]) -> None:
    if Path(name).is_file() and Path(name).stat().st_size and not is_of_kind():
        raise RunHereError(f"{name} is there already, and is not {kind}: choose another name")
