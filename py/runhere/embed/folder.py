"""A finished site's folder: which pages are its author's, and where their addresses lead."""

import os
import posixpath
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn
from urllib.parse import quote, unquote, urlsplit

from runhere.course.publish.output import written_in
from runhere.course.reading.names import ELEMENT_SCRIPT, natural
from runhere.diagnostics import Diagnostic, Diagnostics
from runhere.disk import is_inside
from runhere.embed.page import INSTALLED, Page
from runhere.errors import RunHereError

PAGE_SUFFIXES = (".html", ".htm")
NOT_FOUND_PAGE = "404.html"  # which a host serves at any depth


class SiteFolder(NamedTuple):
    """A folder of HTML, and the path at which its host serves it."""

    path: Path
    base: str | None = None  # such as "/docs/", if the author has said

    @property
    def top(self) -> str:
        return self.base or "/"

    def pages(self, found: Diagnostics) -> Iterator[Path]:
        """Each HTML file that runhere did not write. Symbolic links are not followed."""
        ours: set[Path] = set()
        for parent, folders, files in os.walk(self.path, onerror=_raise):
            ours |= written_in(Path(parent))
            folders.sort(key=natural)
            pages = [name for name in files if name.lower().endswith(PAGE_SUFFIXES)]
            for path in (Path(parent, name) for name in [*sorted(pages, key=natural), *folders]):
                if not path.is_symlink():
                    if path.is_file() and path not in ours:
                        yield path
                elif not is_inside(path, self.path):
                    cause = f"this link leads out of {self.path}, so it is left alone"
                    found.extend([Diagnostic.about(path, cause, "warning")])

    def locate(self, page: Page, address: str) -> Path | None:
        """The path that an address on a page names, which may be outside the folder.

        It is None for an address on another host.
        """
        start, path = _local_path(page.base), _local_path(address)
        if start is None or path is None:
            return None
        path = posixpath.join(posixpath.dirname(start), path)
        if path.startswith("/"):
            return self.path / posixpath.relpath(path, unquote(self.top))
        return self.path / posixpath.normpath(posixpath.join(self._folder_of(page), path))

    def needs_top(self, page: Page) -> bool:
        """Whether no relative address can be relied on to lead from a page to our script."""
        return page.path.name.lower() == NOT_FOUND_PAGE or bool(page.base)

    def script_address(self, page: Page) -> str:
        script = f"{INSTALLED}/{ELEMENT_SCRIPT}"
        if self.needs_top(page):
            return quote(unquote(self.top)) + script
        return "../" * len(page.path.parent.relative_to(self.path).parts) + script

    def _folder_of(self, page: Page) -> str:
        return page.path.parent.relative_to(self.path).as_posix()


def _local_path(address: str) -> str | None:
    """The path of an address that names no host. A browser reads a backslash as a slash."""
    try:
        parts = urlsplit(address.strip().replace("\\", "/"))
    except ValueError:
        parts = None
    if not parts or parts.scheme not in ("", "http", "https") or "\0" in unquote(parts.path):
        raise RunHereError(f'"{address[:100]}" is not an address on the web')
    return None if parts.scheme or parts.netloc else unquote(parts.path)


def _raise(error: OSError) -> NoReturn:
    raise error
