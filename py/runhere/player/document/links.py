"""A listing in a link's fragment, which no server ever sees: `#listing=`, its language's version, a
dot, and the text as UTF-8, compressed by zlib and written in URL-safe Base64 without padding.
"""

import binascii
import re
import zlib

from runhere.errors import RunHereError
from runhere.languages.file_names import FORMATS, format_of
from runhere.messages import translate
from runhere.rows import MAX_SOURCE

PREFIX = "listing="
EXTENSIONS = {str(version): extension for version, extension in FORMATS.items()}

_TO_URL, _FROM_URL = bytes.maketrans(b"+/", b"-_"), bytes.maketrans(b"-_", b"+/")


def fragment_of(listing: str, name: str = "") -> str:
    """Encode a listing as a link's fragment. The file's `name` decides its language."""
    text = listing.encode(errors="replace")
    if len(text) > MAX_SOURCE:
        raise RunHereError(translate("share_too_large", limit=f"{MAX_SOURCE:,}"))
    packed = binascii.b2a_base64(zlib.compress(text, 9), newline=False)
    return f"{PREFIX}{format_of(name, listing)}.{packed.translate(_TO_URL).decode().rstrip('=')}"


def is_link(address: str) -> bool:
    """Whether an address is a share link."""
    return address.partition("#")[2].startswith(PREFIX)


def link_in(address: str) -> tuple[str, str] | None:
    """The listing in a share link and its language's extension, or None for another address."""
    fragment = address.partition("#")[2]
    if (text := listing_in(fragment)) is None:
        return None
    return text, EXTENSIONS[fragment.removeprefix(PREFIX).partition(".")[0]]


def listing_in(fragment: str) -> str | None:
    """Decode a fragment's listing, or return None if it is, say, the name of a heading."""
    if not fragment.startswith(PREFIX):
        return None
    version, dot, letters = fragment.removeprefix(PREFIX).partition(".")
    if dot and version not in EXTENSIONS and re.fullmatch("(asm)?[0-9]+", version):
        raise RunHereError(translate("link_too_new"))
    expander = zlib.decompressobj()
    try:
        packed = binascii.a2b_base64(letters.encode().translate(_FROM_URL) + b"==")
        text = expander.decompress(packed, MAX_SOURCE + 1)
    except (ValueError, zlib.error):
        raise RunHereError(translate("link_damaged")) from None
    if len(text) > MAX_SOURCE:
        raise RunHereError(translate("link_too_large", limit=f"{MAX_SOURCE:,}"))
    if version not in EXTENSIONS or not expander.eof:
        raise RunHereError(translate("link_damaged"))
    return text.decode(errors="replace")
