"""Tape and snapshot files: bytes to frozen dataclasses and back.

`read` opens any of them, and a ZIP that holds one.
"""

from contextlib import suppress

from runhere.errors import RunHereError
from runhere.formats import archive, recognise, sna, szx, tap, tzx, z80
from runhere.formats.cursor import MAX_FILE_BYTES, check_size
from runhere.formats.snapshot import Snapshot
from runhere.formats.tape import Tape
from runhere.text import looks_like

__all__ = ["MAX_FILE_BYTES", "Snapshot", "Tape", "listing_text", "read"]


def listing_text(data: bytes, name: str) -> str | None:
    """The file's text, if it is for the BASIC reader. If not, `read` opens it or says why not."""
    if len(data) > MAX_FILE_BYTES or not (text := recognise.text_start(data)):
        return None
    # Under a tape's name, any other text is more likely a download that went wrong.
    is_basic = recognise.has_numbered_line(text) and not looks_like(text)
    return text if is_basic or not recognise.by_name(name) else None


def read(data: bytes, name: str) -> Tape | Snapshot:
    """Parse a tape, a snapshot or a ZIP that holds one. The content decides which, before the
    name."""
    check_size(data, name)
    if recognise.by_signature(data) == "zip":
        data, name = archive.unpack(data, name)
    if what := recognise.foreign(data):
        raise RunHereError(f"{name}: this is {what}, which cannot be opened here (byte 0)")
    if start := recognise.text_start(data):
        kind = looks_like(start)
        cause = f"and looks like {kind}" if kind else "and has no line of BASIC"
        raise RunHereError(f"{name}: this is text, not a tape or snapshot, {cause} (byte 0)")
    if signed := recognise.by_signature(data):
        return _read_as(signed, data, name)
    named, shaped = recognise.by_name(name), recognise.by_shape(data)
    try:
        return _read_as(shaped or named, data, name)
    except RunHereError:
        if shaped and named != shaped:  # the shape may be chance
            with suppress(RunHereError):
                return _read_as(named, data, name)
        raise


def _read_as(kind: str | None, data: bytes, name: str) -> Tape | Snapshot:
    match kind:
        case "tap":
            return tap.read(data, name)
        case "tzx":
            return tzx.read(data, name)
        case "sna":
            return sna.read(data, name)
        case "z80":
            return z80.read(data, name)
        case "szx":
            return szx.read(data, name)
    cause = "this is not a TAP, TZX, SNA, Z80 or SZX file, a ZIP of one, or a listing"
    raise RunHereError(f"{name}: {cause} (byte 0)")
