"""Zip files as dictionaries. The same content always gives the same bytes."""

from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

UNIX = 3


def read(*paths: Path) -> dict[str, bytes]:
    """The files of one or more archives, by name."""
    files: dict[str, bytes] = {}
    for path in paths:
        with ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    return files


def write(path: Path, files: dict[str, bytes]) -> None:
    """Write an archive, deflated because not every host compresses a zip on the way."""
    with ZipFile(path, "w") as archive:
        for name, data in sorted(files.items()):
            entry = ZipInfo(name)
            entry.create_system = UNIX
            archive.writestr(entry, data, ZIP_DEFLATED, compresslevel=9)
