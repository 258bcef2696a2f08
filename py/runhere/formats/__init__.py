"""Tape and snapshot files: bytes to frozen dataclasses and back.

`read` opens any of them. The readers of TZX and ZIP are slow to import, so they wait for a file
that needs them.
"""

from contextlib import suppress

from runhere.errors import RunHereError
from runhere.formats import recognise, sna, szx, tap, z80
from runhere.formats.cursor import MAX_FILE_BYTES, check_size
from runhere.formats.snapshot import Snapshot
from runhere.formats.tape import Tape
from runhere.text import looks_like

__all__ = ["MAX_FILE_BYTES", "Snapshot", "Tape", "is_listing", "read"]


def is_listing(data: bytes, name: str) -> bool:
    """Whether this is text, for the BASIC reader. If not, `read` opens it or says why it cannot."""
    if not 0 < len(data) <= MAX_FILE_BYTES or not recognise.is_text(data):
        return False
    if recognise.by_signature(data):
        return False
    # Under a tape's name, any other text is more likely a download that went wrong.
    if not recognise.by_name(name):
        return True
    return recognise.has_numbered_line(data) and not looks_like(recognise.text_start(data))


def read(data: bytes, name: str) -> Tape | Snapshot:
    check_size(data, name)
    if recognise.by_signature(data) == "zip":
        from runhere.formats import archive  # noqa: PLC0415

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
            from runhere.formats import tzx  # noqa: PLC0415

            return tzx.read(data, name)
        case "sna":
            return sna.read(data, name)
        case "z80":
            return z80.read(data, name)
        case "szx":
            return szx.read(data, name)
    cause = "this is not a TAP, TZX, SNA, Z80 or SZX file, a ZIP of one, or a listing"
    raise RunHereError(f"{name}: {cause} (byte 0)")
