"""Reading a ZIP file safely, and finding the one tape or snapshot in it."""

import struct
import zlib
from io import SEEK_END, BytesIO
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from runhere.errors import RunHereError
from runhere.formats import recognise
from runhere.formats.cursor import MAX_FILE_BYTES

MAX_MEMBERS = 1000

_DIRECTORY_ENTRY = b"PK\x01\x02"
_ENCRYPTED = 0x41  # either kind
_MOST_LISTED = 10
_DAMAGE = (
    BadZipFile,
    zlib.error,
    struct.error,
    EOFError,
    NotImplementedError,
    OverflowError,
    ValueError,
)


def unpack(data: bytes, name: str) -> tuple[bytes, str]:
    """The program's content, and a name for it that begins with the archive's."""
    with opened_small(data, name) as archive:
        programs = _programs(archive, name)
    if not programs:
        raise RunHereError(f"{name}: the ZIP holds no TAP, TZX, SNA, Z80 or SZX file")
    if len(programs) > 1:
        listed = ", ".join(member for member, _ in programs[:_MOST_LISTED])
        more = ", ..." if len(programs) > _MOST_LISTED else ""
        cause = f"the ZIP holds {len(programs)} programs ({listed}{more})"
        raise RunHereError(f"{name}: {cause}; unpack it and choose one")
    [(member, content)] = programs
    return content, f"{name}/{member}"


def opened_small(data: bytes, name: str) -> ZipFile:
    """Like `opened`, but a ZIP with very many files is refused before its list is read."""
    if data.count(_DIRECTORY_ENTRY) > MAX_MEMBERS:
        raise RunHereError(f"{name}: the ZIP is over the limit of {MAX_MEMBERS:,} files")
    return opened(BytesIO(data), name)


def opened(file: BinaryIO, name: str) -> ZipFile:
    """Read a ZIP's list of files. Raises RunHereError if it is damaged."""
    try:
        return ZipFile(file)
    except _DAMAGE:
        cause = "the ZIP is cut short or corrupt: the list of files at its end cannot be read"
        raise RunHereError(f"{name}: {cause} (byte {file.seek(0, SEEK_END)})") from None


def content_of(archive: ZipFile, member: ZipInfo) -> bytes:
    """One file's bytes, and no more than it claims to have. An error gives the cause alone."""
    if member.flag_bits & _ENCRYPTED:
        raise RunHereError("needs a password")
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        method = member.compress_type
        raise RunHereError(f"is packed by method {method}, and only deflate is supported")
    try:
        with archive.open(member) as file:
            # With no size, zipfile would inflate all that a lying member holds.
            return file.read(member.file_size + 1)
    except (*_DAMAGE, OSError):
        raise RunHereError("is corrupt") from None


def _programs(archive: ZipFile, name: str) -> list[tuple[str, bytes]]:
    """The members that are named as programs or, if none is, those that look like one."""
    # macOS adds a "._" twin of each file, which holds its attributes.
    members = [m for m in archive.infolist() if not m.filename.rpartition("/")[2].startswith("._")]
    named = [m for m in members if recognise.by_name(m.filename) in recognise.PROGRAMS]
    if sum(member.file_size for member in named or members) > MAX_FILE_BYTES:
        raise RunHereError(f"{name}: the ZIP unpacks to over the limit of {MAX_FILE_BYTES:,} bytes")
    programs = []
    for member in named or members:
        content = _extract(archive, member, name)
        kind = recognise.by_signature(content) or recognise.by_shape(content)
        # Assembly source is often called .z80 too.
        if (named or kind in recognise.PROGRAMS) and not recognise.text_start(content):
            programs.append((_shown(member), content))
    return programs


def _extract(archive: ZipFile, member: ZipInfo, name: str) -> bytes:
    try:
        return content_of(archive, member)
    except RunHereError as error:
        place = f"(byte {max(member.header_offset, 0)})"
        raise RunHereError(f"{name}: {_shown(member)} {error} {place}") from None


def _shown(member: ZipInfo) -> str:
    return "".join(letter if letter.isprintable() else "?" for letter in member.filename[-100:])
