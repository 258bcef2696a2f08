"""What a build took from the course's folder, and what it left out."""

from collections.abc import Iterator
from pathlib import Path

from runhere.course.publish import output
from runhere.course.reading.entries import Entry
from runhere.course.reading.files import PROGRAMS, suffix
from runhere.course.reading.folder import Folder
from runhere.course.reading.selection import Reason
from runhere.errors import counted


class Inventory:
    """Every file of a course that has passed its checks, but for hidden ones."""

    def __init__(self, folder: Folder, attachments: set[Path]) -> None:
        self._reasons = folder.selection.left_out
        self._pages = list(folder.top.walk())
        own = {file for page in self._pages for file in page.files}
        shown = {file for page in self._pages for file in _shown_with(page, folder)}
        self._files = sorted((attachments | shown) - own)
        self._published = own | attachments | shown
        built = [file for file, reason in self._reasons.items() if reason == Reason.BUILT]
        self._entered = {parent for file in (*self._published, *built) for parent in file.parents}
        self._left_out = dict(self._unpublished_in(folder.path, Reason.UNUSED))

    def details(self) -> Iterator[str]:
        """A row for each page and file, with the reason for each that is left out."""
        for page in self._pages:
            yield f"published  page /{page.name}  {' '.join(map(str, page.files))}".rstrip()
        for file in self._files:
            yield f"published  {file}"
        for path, reason in self._left_out.items():
            yield f"left out   {path}{'/' if path.is_dir() else ''}: {reason}"

    def summary(self) -> str:
        """The counts, in which a lesson's program, prose and settings make one page."""
        folders = [path for path in self._left_out if path.is_dir()]
        files = [path for path in self._left_out if not path.is_dir()]
        pages = {file.with_suffix("") for file in files if suffix(file) in (*PROGRAMS, ".md")}
        pages -= {file.with_suffix("") for file in self._published}
        others = [file for file in files if file.with_suffix("") not in pages]
        published = f"{counted(len(self._pages), 'page')} and {counted(len(self._files), 'file')}"
        left_out = [counted(len(pages), "page"), counted(len(others), "file")]
        if folders:
            left_out.append(counted(len(folders), "folder"))
        return f"Published {published}; left out {', '.join(left_out[:-1])} and {left_out[-1]}."

    def _unpublished_in(self, folder: Path, usual: Reason) -> Iterator[tuple[Path, Reason]]:
        for path in sorted(folder.glob("[!.]*")):
            reason = self._reasons.get(path, usual)
            if path in self._published or reason == Reason.BUILT:
                continue
            is_folder = path.is_dir() and not path.is_symlink()
            if path in self._entered or (is_folder and reason == Reason.UNUSED):
                yield from self._unpublished_in(path, reason)
            elif not (is_folder and output.written_in(path)):
                yield path, reason


def _shown_with(page: Entry, folder: Folder) -> Iterator[Path]:
    """The other programs, and the included files, whose text a lesson's page holds."""
    for entry in (page, page.previous, page.solution):
        if entry and entry.program:
            yield entry.program
            yield from folder.includes(entry.program).paths
