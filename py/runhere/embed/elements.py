"""From the elements of a page to the snippets that must be checked, and the mistakes in them."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bs4 import Tag

from runhere.course.settings.toml_file import suggestion
from runhere.course.snippets.checks import (
    Attributes,
    SnippetCheck,
    for_block,
    for_file,
    read_expectations,
)
from runhere.diagnostics import Diagnostic, Diagnostics, Severity
from runhere.disk import is_inside, read_file
from runhere.embed.blocks import block_classes, block_text, blocks_in, find_block
from runhere.embed.closing import closing_mistakes
from runhere.embed.folder import SiteFolder
from runhere.embed.page import Page
from runhere.errors import RunHereError
from runhere.player.attributes import LANGUAGES

ATTRIBUTES = ("src", "lesson", "language", "buttons", "pad", "keys", "open", "broken", "expect")
# HTML's own attributes, and any with a prefix, are no slips however like ours they look.
_NOT_A_SLIP = re.compile(r"class|lang|part|popover|stored|style|on.+|.+[-:].+")
NO_BLOCK = "there is no code block before this element, and it has no src or lesson"
UNRENDERED = (
    "Markdown has not made a code block of the text inside the element: "
    "put <run-here></run-here> after the code block"
)


class ElementPlace(NamedTuple):
    """Where an element is, for messages about it."""

    page: Path
    row: int
    number: int  # among its page's elements, from 1

    def saying(self, message: str, severity: Severity = "error", *, within: str = "") -> Diagnostic:
        about = f"snippet {self.number}{within}: {message}"
        return Diagnostic.about(self.page, about, severity, row=self.row)

    def holding(self, found: Diagnostic, check: SnippetCheck) -> Diagnostic:
        """Turn a diagnostic about the element's program into one about the page."""
        within = "" if check.snippet else f", {found.file}"
        within += f", row {found.row}" if found.row else ""
        return self.saying(found.message + found.excerpt, found.severity, within=within)


class ElementReader:
    """Reads one page's elements, and adds their mistakes to `found`."""

    def __init__(self, page: Page, folder: SiteFolder, runtime: str, found: Diagnostics) -> None:
        self._page, self._folder, self._runtime, self._found = page, folder, runtime, found
        self._blocks = blocks_in(page.tree)

    def checks(self) -> Iterator[tuple[ElementPlace, SnippetCheck]]:
        """The check of each element whose program can be played here."""
        unclosed = closing_mistakes(self._page.source.markup)
        for number, element in enumerate(self._page.elements, 1):
            place = ElementPlace(self._page.path, element.sourceline or 0, number)
            attributes = {name: str(value) for name, value in element.attrs.items()}
            self._found.extend(map(place.saying, _misspellings(attributes)))
            try:
                if mistake := unclosed.get((place.row, element.sourcepos or 0)):
                    raise RunHereError(mistake)
                if check := self._check_of(element, attributes, place):
                    yield place, check
            except RunHereError as error:
                self._found.extend([place.saying(str(error))])

    def _check_of(
        self, element: Tag, attributes: Attributes, place: ElementPlace
    ) -> SnippetCheck | None:
        src, lesson = attributes.get("src"), attributes.get("lesson")
        if src and lesson:
            raise RunHereError("it has both src and lesson: give one")
        if not (src or lesson):
            block = self._block_of(element)
            return for_block(block_text(block), attributes, block_classes(block))
        expected = read_expectations(attributes)
        has_claim = expected.expect or expected.broken
        if lesson and has_claim:
            raise RunHereError("expect and broken do not apply to a lesson, which has its tries")
        address = src or lesson or ""
        path = self._folder.locate(self._page, address)
        if path and is_inside(path, self._folder.path):
            if src:
                return for_file(path.name, self._read(path, src), attributes)
            self._require_lesson(path, address)
        elif path or has_claim:
            cause = f'"{address[:100]}" is outside {self._folder.path}, so it is not checked'
            self._found.extend([place.saying(cause, "warning")])
        return None

    def _block_of(self, element: Tag) -> Tag:
        holds_source = element.code or re.search("```|~~~", element.get_text())
        if holds_source and not blocks_in(element):
            raise RunHereError(UNRENDERED)
        if not (block := find_block(element, self._blocks)):
            raise RunHereError(NO_BLOCK)
        return block

    def _require_lesson(self, path: Path, address: str) -> None:
        folder = path.parent if path.name in ("index.html", "embed.html") else path
        if f"runtime/{self._runtime}/".encode() not in self._read(folder / "embed.html", address):
            cause = "is not a lesson that this release of runhere built: run `runhere site` again"
            raise RunHereError(f'"{address[:100]}" {cause}')

    def _read(self, path: Path, address: str) -> bytes:
        if os.path.isfile(path):  # noqa: PTH113, which may raise
            return read_file(path)
        cause = f'"{address[:100]}" leads to {path}, and there is no such file'
        if address.startswith("/") and not self._folder.base:
            cause += "; if the site is served under a sub-path, give that with --base"
        raise RunHereError(cause)


def _misspellings(attributes: Attributes) -> Iterator[str]:
    for name, value in attributes.items():
        is_slip = not _NOT_A_SLIP.fullmatch(name) or (name == "lang" and value.lower() in LANGUAGES)
        if name not in ATTRIBUTES and is_slip and (hint := suggestion(name, ATTRIBUTES)):
            yield f'the element has no attribute called "{name[:40]}"{hint}'
