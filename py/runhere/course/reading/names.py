"""The names of lessons and sections, which become the site's folders."""

import re
from unicodedata import normalize

from runhere.disk import folded

SERVICE_WORKER = "runhere-offline.js"  # at the top, since it serves only what is below it
ELEMENT_SCRIPT = "runhere.js"
SITEMAP = "sitemap.xml"
RESERVED = ("index.html", "course")
RESERVED_AT_THE_TOP = (
    *RESERVED,
    "runtime",
    "assets",
    "play.html",
    SITEMAP,
    SERVICE_WORKER,
    ELEMENT_SCRIPT,
)
PLAY = "play"  # where play.html's drafts are said to be, so no section's lessons can be

_UNPORTABLE = re.compile(r'[<>:"\\|?*]|[. ]$')  # in a folder's name, on Windows and some hosts


def composed(name: str) -> str:
    """A name with each accent joined to its letter, as it is typed."""
    return normalize("NFC", name)


def natural(name: str) -> list[str | int]:
    """A key for sorting names, by which step2 comes before step10."""
    parts = re.split(r"([0-9]+)", folded(name))
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]


def name_error(name: str, kind: str, at_the_top: bool) -> str | None:
    """Why a lesson or a section cannot have this name, or None if it can."""
    reserved: tuple[str, ...] = RESERVED_AT_THE_TOP if at_the_top else RESERVED
    if at_the_top and kind == "section":
        reserved += (PLAY,)
    if folded(name) in reserved:
        return f'the site needs the name "{folded(name)}" itself: rename the {kind}'
    if _UNPORTABLE.search(name) or not name.isprintable():
        return (
            f"a {kind}'s name becomes a folder's, so it cannot hold < > : \" \\ | ? * "
            "or an unprintable character, or end in a dot or a space"
        )
    return None
