import zlib
from io import BytesIO

from runhere.runtime import archives


def names_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.glob("*/*")}


def wheel_in(folder):
    """The files of our wheel, as a page gets it."""
    (path,) = folder.rglob("wheel.bin")
    return archives.read(BytesIO(zlib.decompress(path.read_bytes())))
