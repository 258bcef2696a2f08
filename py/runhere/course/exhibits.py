"""What a page's blocks show of programs and files, once the checks have read and run those."""

from typing import NamedTuple


class Listing(NamedTuple):
    """A program's text, as its author wrote it if there is such a file."""

    extension: str  # of its language, or "" for any other text
    text: str
    basic: bytes = b""  # its lines as they are stored, unless the Spectrum would refuse them
    graphics: bytes = b""  # its UDGs, if it uses any


class Excerpt(NamedTuple):
    """Some rows of a listing, or all of them. They are counted from 0, as for a slice."""

    listing: Listing
    start: int = 0
    stop: int | None = None


class Difference(NamedTuple):
    """Two listings, of which a page shows the changes."""

    old: Listing
    new: Listing


class Runner(NamedTuple):
    """A `<run-here>` element, for a fence or a file."""

    attributes: dict[str, str]  # but for these two, which are paths in the site
    src: str = ""
    picture: "Picture | None" = None  # shown until it runs
    graphics: bytes = b""  # for a fence's UDGs


class Picture(NamedTuple):
    """A Spectrum's screen, or a part of one."""

    path: str
    width: int  # as it is to be shown
    height: int
    text: str
    is_whole: bool = True  # neither cropped nor zoomed


class Media(NamedTuple):
    """A picture, a video or a sound."""

    tag: str  # the HTML element that shows it
    path: str
    description: str = ""
    is_elsewhere: bool = False  # so `path` is an address as the author wrote it


class Graphics(NamedTuple):
    """Some of a program's UDGs."""

    by_letter: dict[str, bytes]


Exhibit = Excerpt | Difference | Runner | Picture | Media | Graphics
