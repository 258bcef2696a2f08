"""The decoder, chardet, which a page fetches only when it is given a file that is not UTF-8."""

from binascii import a2b_base64
from contextlib import suppress
from importlib import invalidate_caches
from importlib.util import find_spec
from io import BytesIO
from site import getsitepackages
from zipfile import ZipFile

from runhere.errors import RunHereError
from runhere.formats import archive, recognise
from runhere.languages.projects import folder_in
from runhere.player.protocol import Event, Fetched, HostMessage, Open, OpenFile, PasteOnScreen
from runhere.text import has_unknown_encoding

# What INCBIN names. Any other file of a lesson's may be source, which has to be decoded.
_BINARY = (".bin", ".scr", ".dat", ".raw", ".udg", ".fnt", ".ch8", ".spr", ".gfx")
_SOURCE = (".asm", ".inc", ".z80", ".a80", ".s", ".bas")  # among whatever else a folder holds


def needs_decoder(event: Event) -> bool:
    """Whether the decoder must be installed before this event is handled."""
    return any(map(has_unknown_encoding, _files_in(event))) and not find_spec("chardet")


def install(package: bytes) -> None:
    """Unpack a zip file of modules into site-packages."""
    ZipFile(BytesIO(package)).extractall(getsitepackages()[0])
    invalidate_caches()


def _files_in(event: Event) -> list[bytes]:
    match event:
        case Open():
            files = event.lesson.files.items()
            return [a2b_base64(data) for name, data in files if not name.lower().endswith(_BINARY)]
        case PasteOnScreen(text=text) | HostMessage(message={"text": str(text)}):
            return [text.encode(errors="replace")]
        case OpenFile(parts=[_, *_]):
            return [data for name, data in event.files.items() if name.lower().endswith(_SOURCE)]
        case Fetched(data=data) | OpenFile(data=data) | HostMessage(data=bytes(data)):
            return [file for file in _unzipped(data) if not recognise.is_plainly_binary(file)]
    return []


def _unzipped(data: bytes) -> list[bytes]:
    if recognise.by_signature(data) == "zip":
        with suppress(RunHereError):  # which is reported when the file is opened
            folder = folder_in(data, "")
            sources = [folder[path]() for path in folder if path.lower().endswith(_SOURCE)]
            return sources or [archive.unpack(data, "")[0]]
    return [data]
