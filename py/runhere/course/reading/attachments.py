"""The author's own files that the site needs: pictures, downloads, a logo and a stylesheet."""

import re
from pathlib import Path
from urllib.parse import quote

from runhere.course.model import asset_path
from runhere.course.prose.outline import path_in
from runhere.course.reading.files import suffix
from runhere.course.reading.folder import Folder
from runhere.course.reading.names import composed
from runhere.course.settings.toml_file import suggestion
from runhere.diagnostics import Diagnostic, DiagnosticError
from runhere.errors import RunHereError
from runhere.rows import read_rows

PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp", ".avif")
VIDEOS = (".mp4", ".webm", ".ogv")

_CSS_ADDRESS = re.compile(
    r"""/\*.*?(?:\*/|$) | (?:url\(\s*+["']?|@import\s*["']) ([^"')\n]*[^"')\s])""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def is_external(address: str) -> bool:
    """Whether an address has a scheme or a host, and so is not a file of the course."""
    return bool(re.match(r"[A-Za-z][A-Za-z0-9+.-]+:|//", address))


class Attachments:
    """Gathers those files. Each method takes a path from a folder, and gives one in the site."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self.published: dict[str, bytes] = {}
        self.sources: set[Path] = set()  # the files that those were made from

    def file(self, name: str, folder: Path) -> str:
        """Publish any file, such as one that a page links to."""
        return self._copy(self._find(name, folder))

    def picture(self, name: str, folder: Path) -> str:
        """Publish a picture, whose name must have a picture's extension."""
        file = self._find(name, folder)
        if suffix(file) not in PICTURES:
            raise RunHereError(f"a picture's name must end in one of {' '.join(PICTURES)}")
        return self._copy(file)

    def stylesheet(self, name: str, folder: Path, within: tuple[Path, ...] = ()) -> str:
        """Publish a stylesheet with the files that it names. Those `within` have imported it."""
        file = self._find(name, folder)
        if file in within:
            raise RunHereError(f"{file} imports itself")
        if suffix(file) != ".css":
            raise RunHereError("a stylesheet's name must end in .css")
        rows = read_rows(self._folder.files.read(file), str(file))
        text = "\n".join(rows)

        def moved(match: re.Match[str]) -> str:
            if not match[1] or match[1][0] == "#" or is_external(match[1]):
                return match[0]
            try:
                named = path_in(match[1])
                if named.lower().endswith(".css"):
                    path = self.stylesheet(named, file.parent, (*within, file))
                else:
                    path = self.file(named, file.parent)
            except RunHereError as error:
                before = text[: match.start(1)].split("\n")
                place = str(file), len(before), len(before[-1]) + 1, rows[len(before) - 1]
                raise DiagnosticError([Diagnostic(*place, str(error))]) from None
            return match[0].removesuffix(match[1]) + quote(path.removeprefix("assets/"))

        return self.publish(file.name, _CSS_ADDRESS.sub(moved, text).encode())

    def _find(self, name: str, folder: Path) -> Path:
        file = self._folder.place(name, folder)
        if not self._folder.files.exists(file):
            beside = (each.name for each in file.parent.glob("*"))
            close = suggestion(file.name, beside) if len(str(file)) < 255 else ""
            raise RunHereError(f'there is no file "{file.name[:100]}" in {file.parent}{close}')
        self._folder.selection.check_publishable(file)
        self.sources.add(file)
        return file

    def _copy(self, file: Path) -> str:
        return self.publish(file.name, self._folder.files.whole(file))

    def publish(self, name: str, data: bytes) -> str:
        """Publish what has been made from the author's files, such as a sound."""
        path = asset_path(re.sub(r"[^\w.-]", "-", composed(name)), data)
        self.published[path] = data
        return path
