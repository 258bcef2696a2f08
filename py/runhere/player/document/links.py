"""A listing in a link's fragment, which no server ever sees: `#listing=1.` and then the text as
UTF-8, compressed by zlib and written in URL-safe Base64 without padding."""

import binascii
import zlib

from runhere.errors import RunHereError
from runhere.rows import MAX_SOURCE
from runhere.words import say

PREFIX = "listing="
VERSION = "1"

_TO_URL, _FROM_URL = bytes.maketrans(b"+/", b"-_"), bytes.maketrans(b"-_", b"+/")


def fragment_of(listing: str) -> str:
    text = listing.encode(errors="replace")
    if len(text) > MAX_SOURCE:
        raise RunHereError(say("share_too_large", limit=f"{MAX_SOURCE:,}"))
    packed = binascii.b2a_base64(zlib.compress(text, 9), newline=False)
    return f"{PREFIX}{VERSION}.{packed.translate(_TO_URL).decode().rstrip('=')}"


def is_link(address: str) -> bool:
    return address.partition("#")[2].startswith(PREFIX)


def link_in(address: str) -> str | None:
    return listing_in(address.partition("#")[2])


def listing_in(fragment: str) -> str | None:
    """None if the fragment is something else, such as the name of a heading."""
    if not fragment.startswith(PREFIX):
        return None
    version, dot, letters = fragment.removeprefix(PREFIX).partition(".")
    if dot and version != VERSION and version.isdecimal():
        raise RunHereError(say("link_too_new"))
    expander = zlib.decompressobj()
    try:
        packed = binascii.a2b_base64(letters.encode().translate(_FROM_URL) + b"==")
        text = expander.decompress(packed, MAX_SOURCE + 1)
    except (ValueError, zlib.error):
        raise RunHereError(say("link_damaged")) from None
    if len(text) > MAX_SOURCE:
        raise RunHereError(say("link_too_large", limit=f"{MAX_SOURCE:,}"))
    if version != VERSION or not expander.eof:
        raise RunHereError(say("link_damaged"))
    return text.decode(errors="replace")
