"""A course's folder, with what its settings say checked against the files around them."""

import os
import posixpath
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from runhere.course.prose.outline import linked_names
from runhere.course.reading.entries import Entry
from runhere.course.reading.files import SUFFIXES, WatchedFiles, suffix
from runhere.course.reading.includes import Includes, includes_of
from runhere.course.reading.inheritance import inherit
from runhere.course.reading.selection import Reason
from runhere.course.reading.tree import INDEX, Tree, unread_front_matter
from runhere.course.settings.schema import TEXTS
from runhere.course.settings.suitability import faults_of
from runhere.course.settings.toml_file import TomlFile, suggestion
from runhere.disk import COURSE_FILE, as_stored, folded, is_inside
from runhere.errors import RunHereError
from runhere.grading.rules import KINDS
from runhere.languages.file_names import ASSEMBLY, check_dialect

MAX_SUGGESTIONS = 20  # each looks at every lesson's name

_NEED_A_PROGRAM = (
    "previous",
    "buttons",
    "pad",
    "dialect",
    "queue",
    "solution",
    "hints",
    "broken",
    "try",
    *KINDS,
)


class Folder:
    """A course as read. `top` is its tree, and `chosen` the entries to check: as a rule, all."""

    def __init__(
        self, path: Path, files: WatchedFiles | None = None, *, drafts: bool = False
    ) -> None:
        """With `drafts`, pages that are marked as drafts are part of the course."""
        self.path, self.files = path, files or WatchedFiles()
        tree = Tree(path, self.files)
        self.top, self.selection = tree.top, tree.selection
        self._suggested = count()
        self._includes: dict[Path, Includes] = {}
        self._set_aside: dict[str, Entry] = {}  # solutions and included files, by their addresses
        self._index()
        listed = {
            self.named(name, entry.folder)
            for entry in self.top.walk()
            for name in entry.values.get("lessons", ())
        }
        self._set_solutions_aside(listed)  # first, so that a draft's solution is no lesson
        for section in [entry for entry in self.top.walk() if entry.is_section]:
            self._order(section)
        if not drafts:
            self._leave_out_drafts()
        self._leave_out_housekeeping(listed)
        for entry in self.top.walk():
            if entry.settings and not entry.is_section:
                self._link(entry)
        inherit(self.top)
        self.chosen = list(self.top.walk())
        # Had course.toml been readable, it might have said version 2.
        is_version_known = self.top.toml or not self.top.has_errors
        if is_version_known and (note := self.selection.version_note(self.files)):
            self.top.report(path, note, "note")
        if len(self.chosen) == 1 and not self.top.has_errors:
            self.top.report(path, f"{path} holds no lessons: {self._why_empty()}")

    @classmethod
    def holding(cls, path: Path) -> "Folder | None":
        """The version 2 course that a section or a lesson's file is in, with only that chosen.

        A draft is found too, when it is the very thing that is named.
        """
        whole = Path(os.path.abspath(path))  # noqa: PTH100, since a link must not be followed
        for course in filter(_is_version_2, reversed(whole.parents)):
            steps = whole.relative_to(course).parts
            for drafts in (False, True):
                folder = cls(
                    Path(os.path.normpath(path.joinpath(*[".."] * len(steps)))), drafts=drafts
                )
                if folder._choose(folder.path.joinpath(*steps)):
                    return folder
        return None

    @classmethod
    def around(cls, path: Path) -> "Folder":
        """The course that a path is in or is, with only the part at that path chosen."""
        if folder := cls.holding(path):
            return folder
        if suffix(path) in SUFFIXES and not path.exists():
            raise RunHereError(f"{path}: there is no such file")
        if not path.is_file():
            return cls(path)
        if not (folder := cls(path.parent))._choose(path):
            raise RunHereError(f"{path} is not a file of any lesson: name one, or their folder")
        return folder

    @property
    def sections(self) -> list[Entry]:
        """The sections that are chosen, and those that hold what is chosen."""
        first, chosen = self.chosen[0].folder, set(self.chosen)
        return [
            entry
            for entry in self.top.walk()
            if entry.is_section and (entry in chosen or first.is_relative_to(entry.folder))
        ]

    def named(self, name: str, folder: Path) -> Entry | None:
        """The page at a path from a folder, or from the top if it begins with /."""
        return _look_up(self._entries, self.address(name, folder))

    def address(self, name: str, folder: Path) -> str:
        """The same path, but from the course's top. It begins with `..` if it leads outside."""
        here = f"top/{folder.relative_to(self.path).as_posix()}"
        name = name.replace("\\", "/")
        way = posixpath.normpath(f"top/{name}" if name.startswith("/") else f"{here}/{name}")
        return way[len("top/") :] if f"{way}/".startswith("top/") else "../"

    def place(self, name: str, folder: Path) -> Path:
        """Where a named file is, or is to be. Raises RunHereError if that is outside the course."""
        address = self.address(name, folder)
        if not name.isprintable():
            raise RunHereError("a file's name cannot hold an unprintable character")
        if address.startswith("../") or not is_inside(
            file := as_stored(self.path, address, self.path), self.path
        ):
            raise RunHereError(f'"{name[:100]}" is outside {self.path}: move it inside')
        return file

    def missing(self, name: str, folder: Path) -> str:
        """Why a name leads to no page."""
        wanted = folded(self.address(name, folder))
        for path, reason in self.selection.left_out.items():
            address = folded(path.relative_to(self.path).as_posix())
            if wanted.startswith(f"{address}/") or wanted in (
                address,
                posixpath.splitext(address)[0],
            ):
                return f"{path} is left out of the course, since {reason}"
        return f'there is no "{name[:100]}" in {folder}{self._closest(Path(name).stem, folder)}'

    def includes(self, program: Path | None) -> Includes:
        """The files that a program includes, which are looked for only once."""
        if program and program not in self._includes:
            self._includes[program] = includes_of(program, self.path, self.files, self.selection)
        return self._includes[program] if program else Includes()

    def _closest(self, name: str, folder: Path) -> str:
        if next(self._suggested) >= MAX_SUGGESTIONS:
            return ""
        here = self.address("", folder) or "."
        pages = (each for each in self._entries.values() if each.program or each.prose)
        addresses = {each.stem: each.name for each in pages if each.name}
        return suggestion(name, addresses, lambda stem: posixpath.relpath(addresses[stem], here))

    def _index(self) -> None:
        self._entries = {folded(entry.name): entry for entry in self.top.walk()}

    def _choose(self, path: Path) -> bool:
        self.chosen = self._made_from(path)
        return bool(self.chosen)

    def _made_from(self, path: Path) -> list[Entry]:
        for entry in self.top.walk():
            if entry.is_section and path in (entry.folder, *entry.files):
                return [entry] if path == entry.prose else list(entry.walk())
        own = self.named(path.name, path.parent) if path.is_file() else None
        return [
            entry
            for entry in self.top.walk()
            if entry is own or path in (_solution_of(entry), *self.includes(entry.program).paths)
        ]

    def _set_solutions_aside(self, listed: set[Entry | None]) -> None:
        """A file that is only a solution, or included, is no lesson unless something says so."""
        solutions: set[Path | None] = set()
        for name, folder in self._named_solutions():
            with suppress(RunHereError):  # which is reported when the lesson is linked
                solutions.add(self.program(name, folder).program)
        programs = {each.program for each in self._entries.values()} | solutions
        included = {path for each in programs for path in self.includes(each).paths}
        # Files that only include each other stay, so that their author hears of it.
        solutions |= {path for each in programs - included for path in self.includes(each).paths}
        self._set_aside = {
            folded(entry.name): entry
            for entry in self._entries.values()
            if entry.program and entry.program in solutions
            if not (entry.prose or entry.settings or entry.has_errors or entry in listed)
        }
        self._remove(set(self._set_aside.values()))
        for entry in self._set_aside.values():
            entry.name = ""

    def _named_solutions(self) -> Iterator[tuple[str, Path]]:
        """Each `solution` with its folder, even that of an exercise which has been left out."""
        settings = [(entry.values, entry.folder) for entry in self._entries.values()]
        for path in self.selection.left_out:
            if suffix(path) == ".toml":
                with suppress(RunHereError):
                    settings.append((TomlFile(path, self.files.read(path)).values, path.parent))
            elif suffix(path) == ".md" and (front := unread_front_matter(path).document):
                settings.append(({k.lower(): v for k, v in front.values.items()}, path.parent))
        for values, folder in settings:
            if isinstance(name := values.get("solution"), str):
                yield name, folder

    def _leave_out_drafts(self) -> None:
        """A draft whose settings are faulty stays to be reported: they may name a solution."""
        if self.top.is_draft and self.top.prose:  # the home page does without its prose
            self.selection.left_out[self.top.prose] = Reason.DRAFT
            for key in TEXTS:
                if (settings := self.top.settings) and settings.at((key,), "").file == str(
                    self.top.prose
                ):
                    settings.values.pop(key, None)
            self.top.prose, self.top.markdown, self.top.is_draft = None, None, False
        drafts = (entry for entry in self.top.walk() if entry.is_draft)
        sound = {draft for draft in drafts if not any(each.has_errors for each in draft.walk())}
        self._leave_out(sound, Reason.DRAFT)
        self.selection.draft_folders = {draft.folder for draft in sound if draft.is_section}

    def _leave_out_housekeeping(self, listed: set[Entry | None]) -> None:
        """A README or the like is a page only if it is listed, or a page links to it."""
        unlinked = {
            entry
            for entry in self.top.walk()
            if entry.prose and not (entry.is_section or entry.program or entry.toml)
            if entry not in listed and self.selection.is_housekeeping(entry.prose)
        }
        pages = [entry for entry in self.top.walk() if entry not in unlinked]
        while pages and unlinked:
            page = pages.pop()
            text = folded(page.markdown.text) if page.markdown else ""
            # Parsing is slow, and few pages mention such a file.
            if page.markdown and any(folded(each.stem) in text for each in unlinked):
                linked = {self.named(name, page.folder) for name in linked_names(page.markdown)}
                pages += [entry for entry in unlinked if entry in linked]
                unlinked -= linked
        self._leave_out(unlinked, Reason.HOUSEKEEPING)

    def _leave_out(self, entries: set[Entry], reason: Reason) -> None:
        self.selection.left_out |= {file: reason for entry in entries for file in entry.files}
        self._remove(entries)

    def _remove(self, entries: set[Entry]) -> None:
        """A section goes too, if that leaves it with nothing to show."""
        for section in reversed(self._entries.values()):
            if section.children:
                kept = (child for child in section.children if child not in entries)
                section.children = [child for child in kept if not _is_empty_section(child)]
        self._index()

    def _why_empty(self) -> str:
        private = (Reason.DRAFT, Reason.IGNORED, Reason.HOUSEKEEPING)
        for path, reason in sorted(self.selection.left_out.items()):
            if reason in private:
                return f"{path} is left out, since {reason}"
        return f"no file there ends in one of {' '.join(self.selection.suffixes)}"

    def program(self, name: str, folder: Path) -> Entry:
        """A lesson, or else any other program's file. Raises RunHereError if it cannot be used."""
        address = self.address(name, folder)
        if entry := _look_up(self._entries, address) or _look_up(self._set_aside, address):
            return entry
        file = self.place(name, folder)  # only now, since it may have to list the whole folder
        if not self.files.exists(file):
            raise RunHereError(self.missing(name, folder))
        self.selection.check_publishable(file)
        return Entry("", folder, file)

    def _link(self, lesson: Entry) -> None:
        values = lesson.values
        if not lesson.program or lesson.is_page_game:
            self._link_without_program(lesson)
            return
        if lesson.settings:
            is_assembly, has_solution = suffix(lesson.program) == ASSEMBLY, "solution" in values
            for index, attempt in list(lesson.settings.tries.items()):
                for key, message in faults_of(
                    attempt, is_assembly=is_assembly, has_solution=has_solution
                ):
                    lesson.report_setting(("try", index, key), message)
                    lesson.settings.tries.pop(index, None)
        with lesson.reading_setting(("dialect",)):
            check_dialect(lesson.program.name, values.get("dialect"))
        if name := values.get("previous"):
            with lesson.reading_setting(("previous",)):
                if (previous := self.program(name, lesson.folder)) is lesson:
                    raise RunHereError("a lesson cannot come before itself")
                lesson.previous = previous
        if name := values.get("solution"):
            with lesson.reading_setting(("solution",)):
                if (solution := self.program(name, lesson.folder)) is lesson:
                    raise RunHereError("a lesson cannot be its own solution")
                lesson.solution = solution
                if not values.get("try"):
                    raise RunHereError("an exercise needs a [[try]], to tell right from wrong")
        elif "hints" in values and not lesson.is_broken:
            lesson.report_setting(("hints",), 'hints are for an exercise: add solution = "FILE"')

    def _link_without_program(self, lesson: Entry) -> None:
        game = f"the {lesson.values.get('rules')}"
        if lesson.program:
            message = f"{game} has no program, but {lesson.program.name} is beside this file"
            lesson.report_setting(("rules",), message)
        elif not (lesson.is_page_game or lesson.prose):
            close = self._closest(lesson.stem, lesson.folder)
            lesson.report_setting(
                (), f"there is no {lesson.stem}.bas, tape or snapshot beside this{close}"
            )
            return
        what = game if lesson.is_page_game else "this page"
        for key in _NEED_A_PROGRAM if lesson.is_page_game else (*_NEED_A_PROGRAM, "rules"):
            if key in lesson.values:
                lesson.report_setting((key,), f"{what} has no program, so it takes no {key}")

    def _order(self, section: Entry) -> None:
        children, first = dict.fromkeys(section.children or ()), dict[Entry, None]()
        for index, name in enumerate(section.values.get("lessons", ())):
            if not (entry := self.named(name, section.folder)):
                section.report_setting(("lessons", index), self.missing(name, section.folder))
            elif entry in first:
                section.report_setting(("lessons", index), f'"{entry.stem}" is in the list already')
            elif entry in children:
                first[entry] = None
            elif entry is not section:
                message = (
                    f"this list is for {section.folder} alone: each folder has a {COURSE_FILE}"
                )
                section.report_setting(("lessons", index), message)
        section.children = list(first | children)


def _look_up(entries: dict[str, Entry], address: str) -> Entry | None:
    key = folded(address)
    stem, dot, extension = key.rpartition(".")
    if key in entries or dot + extension not in SUFFIXES:
        return entries.get(key)
    section, _, file = key.rpartition("/")
    return entries.get(section if file == INDEX else stem)


def _solution_of(lesson: Entry) -> Path | None:
    return lesson.solution.program if lesson.solution else None


def _is_empty_section(entry: Entry) -> bool:
    return entry.is_section and not (entry.children or entry.prose or entry.has_errors)


def _is_version_2(folder: Path) -> bool:
    with suppress(RunHereError):
        files = WatchedFiles()
        for file in files.within(folder)[0]:
            if file.name.lower() == COURSE_FILE:
                return TomlFile(file, files.read(file)).values.get("version") == 2
    return False
