"""Listings as highlighted HTML, even those that the Spectrum would refuse."""

from collections.abc import Iterable
from html import escape

from markupsafe import Markup

from runhere.course.exhibits import Listing
from runhere.course.prose.graphics import with_pictures, written_graphics
from runhere.languages.assembly.editing import markup
from runhere.languages.basic.editing.editor import colourer
from runhere.languages.basic.editing.highlighting import context_of
from runhere.machine.rom48.program import BasicProgram
from runhere.player.attributes import LANGUAGE_NAMES


def coloured_rows(listing: Listing) -> list[str]:
    """The HTML of each row, with the author's own spacing."""
    rows = listing.text.rstrip("\n").split("\n")
    if listing.extension != ".bas":
        return markup.coloured_rows(rows) if listing.extension else list(map(escape, rows))
    colour, dialect = colourer(listing.text, BasicProgram(())), context_of(rows).dialect

    def coloured(row: str) -> str:
        written: list[str] = []
        for start, end, character in reversed(list(written_graphics(row, dialect))):
            written.insert(0, row[start:end])
            row = row[:start] + character + row[end:]
        html = colour(row).html
        return with_pictures(html, listing.graphics, written) if written else html

    return list(map(coloured, rows))


def pre(extension: str, rows: Iterable[str]) -> Markup:
    """Rows of HTML as a block of code. It can take the focus, since it may scroll."""
    return pre_of_elements(extension, (f"<span>{row}\n</span>" for row in rows))


def pre_of_elements(extension: str, rows: Iterable[str]) -> Markup:
    """The same, for rows that each have an element already."""
    kind = LANGUAGE_NAMES.get(extension, "text")
    return Markup(f'<pre class="{kind}" tabindex="0"><code>{"".join(rows)}</code></pre>\n')
