"""Which files of a course's folder are read, and why each of the others is left out.

This is all that `version` decides: version 1 reads no Markdown, assembly or subfolders, and
version 2 reads no name that begins with `_`.
"""

import re
from enum import StrEnum
from fnmatch import fnmatchcase
from os.path import lexists, realpath
from pathlib import Path
from typing import Any

from runhere.course.publish import output
from runhere.course.reading.files import MISNAMED, PROGRAMS, WatchedFiles, suffix
from runhere.course.reading.gitignore import GitIgnore
from runhere.disk import COURSE_FILE, folded, is_inside
from runhere.errors import RunHereError
from runhere.languages.file_names import ASSEMBLY

OF_VERSION_2 = (ASSEMBLY, ".md")
MOST_NAMED = 3  # of the files that version 1 leaves out

_DEPENDENCIES = ("node_modules", "bower_components", "site-packages", "__pycache__", "vendor")
_ENVIRONMENT_SIGNS = ("pyvenv.cfg", "conda-meta")
# A name that a lesson might well have, such as history.md, counts only in capitals.
_HOUSEKEEPING = re.compile(
    r"""(?: (?i: read[-_]?me | contributing | change[-_]?log | (un)?licen[cs]e | copying
                | code[-_]of[-_]conduct | (pull_request|issue)_template )
          | AGENTS | AUTHORS | CHANGES | CLAUDE | CONTRIBUTORS | COPYRIGHT | GOVERNANCE | HACKING
          | HISTORY | INSTALL | MAINTAINERS | NEWS | NOTES | NOTICE | RELEASING | ROADMAP
          | SECURITY | SUPPORT | TODO
        ) (?: \.[\w.-]+ | [-_](?:[a-z]{2}|[A-Z][\w.-]*) )?  # as in README.cs and LICENSE-MIT""",
    re.VERBOSE,
)


class Reason(StrEnum):
    """Why a file or a folder is not published, as `site --verbose` gives it."""

    BUILT = "runhere built it"
    DEPENDENCY = "it holds installed packages"
    DRAFT = "it is a draft"
    EXCLUDED = "`exclude` names it"
    HOUSEKEEPING = "it is housekeeping, which no page links to"
    IGNORED = ".gitignore ignores it"
    MISNAMED = "its name has the wrong ending"
    UNDERSCORE = "its name begins with _"
    UNUSED = "no page uses it"
    VERSION_1 = "the course is version 1"


class Selection:
    """Decides for each path in a course, and keeps those that it has left out."""

    def __init__(self, top: Path, files: WatchedFiles, version: int) -> None:
        self.left_out: dict[Path, Reason] = {}
        self.draft_folders: set[Path] = set()  # of the sections that are left out as drafts
        self._top, self._version, self._git = top, version, GitIgnore(top, files)
        self._settings: dict[Path, dict[str, Any]] = {}

    @property
    def suffixes(self) -> list[str]:
        """The endings of the files that can be lessons."""
        return [it for it in (*PROGRAMS, ".md") if self._version > 1 or it not in OF_VERSION_2]

    def enter(self, folder: Path, settings: dict[str, Any]) -> None:
        """Note a folder's `exclude` and `include`, before anything in it is asked about."""
        self._settings[folder] = settings
        self.left_out |= dict.fromkeys(output.written_in(folder), Reason.BUILT)

    def reads(self, path: Path) -> bool:
        """Whether a file can be a lesson's, or a folder a section."""
        if reason := self._reason(path):
            self.left_out[path] = reason
        return not reason

    def is_housekeeping(self, file: Path) -> bool:
        """Whether a Markdown file is about the repository, and not for the course's learners."""
        return bool(_HOUSEKEEPING.fullmatch(file.stem)) and not self._listed("include", file)

    def check_publishable(self, file: Path) -> None:
        """Raise RunHereError if a file that a page or a setting names is private."""
        real = self._top / Path(realpath(file)).relative_to(realpath(self._top))
        for path in dict.fromkeys((file, real)):
            if self.left_out.get(path) == Reason.DRAFT or self.draft_folders & {*path.parents}:
                raise RunHereError(f"{path} belongs to a draft, which is not published")
            if path != self._top and self._is_ignored(path):
                advice = f'to publish it, add include = ["{path.name}"] to {COURSE_FILE}'
                raise RunHereError(f"{path} is private, since {Reason.IGNORED}: {advice}")

    def check_inside(self, path: Path) -> None:
        """Raise RunHereError for a symbolic link that would bring in what is not the course's."""
        if not path.is_symlink():
            return
        if not is_inside(path, self._top):
            advice = f'copy it in, or add exclude = ["{path.name}"] to {COURSE_FILE}'
            raise RunHereError(f"{path}: this link leads outside {self._top}: {advice}")
        self.check_publishable(path)

    def version_note(self, used: WatchedFiles) -> str | None:
        """What version 2 would also read, for an author who may have meant it to."""
        unread = [path for path, reason in self.left_out.items() if reason == Reason.VERSION_1]
        wanted = {
            path: files
            for path in sorted(unread)
            if (files := [file for file in self._pages_in(path) if file not in used])
        }
        if not wanted:
            return None
        names = [f"{path.name}/" if path.is_dir() else path.name for path in wanted]
        note = f"version 1 leaves out {', '.join(names[:MOST_NAMED])}"
        if len(names) > MOST_NAMED:
            note += f" and {len(names) - MOST_NAMED:,} more"
        note += f". With version = 2 in {COURSE_FILE}, Markdown makes pages"
        note += " and folders make sections."
        if any(suffix(file) == ASSEMBLY for files in wanted.values() for file in files):
            note += f" Each {ASSEMBLY} file is then a lesson."
        return note

    def _reason(self, path: Path) -> Reason | None:
        if path in self.left_out:
            return self.left_out[path]
        if self._listed("exclude", path):
            return Reason.EXCLUDED
        if self._is_ignored(path):
            return Reason.IGNORED
        is_folder = path.is_dir()
        if is_folder and _holds_dependencies(path) and not self._listed("include", path):
            return Reason.DEPENDENCY
        is_misnamed = not is_folder and path.name.lower().endswith(MISNAMED)
        if self._version == 1:
            is_unread = is_folder or is_misnamed or suffix(path) in OF_VERSION_2
            return Reason.VERSION_1 if is_unread else None
        if path.name.startswith("_"):
            return Reason.UNDERSCORE
        return Reason.MISNAMED if is_misnamed else None

    def _is_ignored(self, path: Path) -> bool:
        if not self._git.ignores(path):
            return False
        below_top = (path, *path.parents)[: len(path.relative_to(self._top).parts)]
        return not any(self._listed("include", each) for each in below_top)

    def _listed(self, key: str, path: Path) -> bool:
        return any(
            _matches(path.relative_to(folder), pattern)
            for folder in path.parents
            for pattern in self._settings.get(folder, {}).get(key, ())
        )

    def _pages_in(self, path: Path) -> list[Path]:
        """The programs and prose that a path is, or that lie one or two levels below it."""
        if path.is_dir() and (path.name.startswith("_") or output.written_in(path)):
            return []
        found = [*path.glob("*"), *path.glob("*/*")] if path.is_dir() else [path]
        return [
            file
            for file in found
            if suffix(file) in PROGRAMS
            or (suffix(file) == ".md" and not self.is_housekeeping(file))
            if self.left_out.get(file) != Reason.BUILT
        ]


def _holds_dependencies(folder: Path) -> bool:
    return folder.name in _DEPENDENCIES or any(lexists(folder / it) for it in _ENVIRONMENT_SIGNS)


def _matches(path: Path, glob: str) -> bool:
    """In any case, with or without its extension. A bare name, like `**/`, is at any depth."""
    glob = folded(glob).replace("\\", "/").removeprefix("./").rstrip("/")
    anywhere = "/" not in glob or glob.startswith("**/")
    glob = glob.removeprefix("/").removeprefix("**/")
    globs = {glob, glob.replace("/**/", "/")}
    forms = (folded(each.as_posix()) for each in (path, path.with_suffix("")))
    if anywhere:
        globs |= {f"*/{each}" for each in globs}
    return any(fnmatchcase(form, each) for form in forms for each in globs)
