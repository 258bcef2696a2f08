"""A page of someone's finished site: its elements, and the tag that loads our script."""

import re
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from runhere.course.reading.names import ELEMENT_SCRIPT
from runhere.embed.closing import ELEMENT
from runhere.embed.source import HtmlSource
from runhere.errors import RunHereError

INSTALLED = "runhere"  # the folder, at the site's top, that holds our files
MAX_PAGE_BYTES = 16 << 20

_SCRIPT = re.escape(ELEMENT_SCRIPT)
_MENTION = re.compile(rf"<{ELEMENT}[\s/>]|{_SCRIPT}", re.I)
_ANY_SCRIPT = re.compile(rf"(^|/){_SCRIPT}($|[?#])")
_ADDED_SCRIPT = re.compile(rf"(^|/){_SCRIPT}\?[0-9a-f]+$")
_START_TAG = re.compile(r"""(?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*+>?""")
_WHOLE_SCRIPT = re.compile(r".*?(</script[^>]*>|\Z)", re.I | re.S)


class Page:
    """An HTML file, parsed."""

    def __init__(self, path: Path, source: HtmlSource) -> None:
        self.path, self.source = path, source
        self.tree = parse(source.markup)
        self.elements = list(self.tree.select(ELEMENT))
        scripts = self.tree.find_all("script", src=_ANY_SCRIPT)
        self._added = [each for each in scripts if _was_added(each)]
        self.has_authors_script = len(scripts) > len(self._added)

    @property
    def base(self) -> str:
        """The address in its `<base>`, which its other addresses start from, or ""."""
        base = self.tree.select_one("base[href]")
        return str(base["href"]).strip() if base else ""

    def with_script(self, address: str) -> bytes:
        """The file with one tag that loads our script: its author's, or else one for `address`.

        The tag goes inside the first element. A theme that changes page without a reload runs
        only the scripts in its content, and there the tag is no new sibling for its CSS to meet.
        """
        edits = [(*self._span(script, _WHOLE_SCRIPT), "") for script in self._added]
        if self.elements and not self.has_authors_script:
            _, inside = self._span(self.elements[0], _START_TAG)
            edits.append((inside, inside, f'<script defer src="{address}"></script>'))
        return self.source.edited(edits)

    def _span(self, tag: Tag, pattern: re.Pattern[str]) -> tuple[int, int]:
        start = self.source.offset(tag.sourceline or 1, tag.sourcepos or 0)
        match = pattern.match(self.source.text, start)
        assert match  # both patterns match any text
        return match.span()


def read_page(path: Path) -> Page | None:
    """Parse a page, unless it mentions neither the element nor its script."""
    source = HtmlSource(path.read_bytes())
    if not _MENTION.search(source.text):
        return None
    if len(source.data) > MAX_PAGE_BYTES:
        raise RunHereError(f"{path} is too big: the limit is {MAX_PAGE_BYTES:,} bytes")
    return Page(path, source)


def parse(markup: str) -> BeautifulSoup:
    """The tree that a browser's scripts would see, as far as reading a code block depends on it."""
    tree = BeautifulSoup(
        markup, "html.parser", multi_valued_attributes=None, on_duplicate_attribute="ignore"
    )
    for inert in tree.find_all(["template", "noscript", "textarea"]):
        inert.extract()
    for nested in tree.select("td > td, li > li"):  # A minifier may leave out their end tags.
        assert nested.parent
        nested.parent.insert_after(nested)
    return tree


def _was_added(script: Tag) -> bool:
    is_in_element = script.parent is not None and script.parent.name == ELEMENT
    return is_in_element and bool(_ADDED_SCRIPT.search(str(script["src"])))
