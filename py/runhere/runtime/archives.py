"""Zip files as dictionaries. The same content always gives the same bytes."""

import zlib
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

UNIX = 3


def read(*paths: Path) -> dict[str, bytes]:
    """The files of one or more archives, by name."""
    files: dict[str, bytes] = {}
    for path in paths:
        with ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
    return files


def deflated(files: dict[str, bytes]) -> bytes:
    """Make a zip file in which each member is deflated."""
    return _zip(files, ZIP_DEFLATED)


def write(path: Path, files: dict[str, bytes]) -> None:
    """Write an archive, deflated because not every host compresses a zip on the way."""
    path.write_bytes(deflated(files))


def solid(files: dict[str, bytes]) -> bytes:
    """An archive deflated as a whole: a tenth smaller, and the browser does the inflating."""
    return zlib.compress(_zip(files, ZIP_STORED), level=9)


def _zip(files: dict[str, bytes], compression: int) -> bytes:
    out = BytesIO()
    with ZipFile(out, "w") as archive:
        for name, data in sorted(files.items()):
            entry = ZipInfo(name)
            entry.create_system = UNIX
            archive.writestr(entry, data, compression, compresslevel=9)
    return out.getvalue()
