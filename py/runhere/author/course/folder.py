"""A course's folder, with what its settings say checked against the files around them."""

import os
import posixpath
from contextlib import suppress
from itertools import count
from pathlib import Path

from runhere.author.course import names
from runhere.author.course.document import Document, suggestion
from runhere.author.course.entries import Entry
from runhere.author.course.files import OF_VERSION_2, PROGRAMS, SUFFIXES, Files, suffix
from runhere.author.course.includes import Includes, includes_of
from runhere.author.course.tree import INDEX, Tree
from runhere.author.course.tries import needs_assembly
from runhere.errors import RunHereError
from runhere.machine.files.disk import COURSE_FILE
from runhere.machine.files.programs import ASSEMBLY

MAX_SUGGESTIONS = 20  # each looks at every lesson's name
MOST_NAMED = 3  # of the files that version 1 leaves out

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
)


class Folder:
    """`top` is the course. `chosen` are the entries to check: all, unless `around` chose fewer."""

    def __init__(self, path: Path, files: Files | None = None) -> None:
        self.path, self.files = path, files or Files()
        tree = Tree(path, self.files)
        self.top, self.version = tree.top, tree.version
        self._suggested = count()
        self._includes: dict[Path, Includes] = {}
        self._index()
        self._set_solutions_aside()
        for entry in list(self.top.walk()):
            if entry.is_section:
                self._order(entry)
            elif entry.settings:
                self._link(entry)
        self.chosen = list(self.top.walk())
        if left_out := [file for file in tree.left_out if file not in self.files]:
            self.top.warnings.append(self._note(left_out))
        if len(self.chosen) == 1 and not self.top.errors:
            read = (it for it in (*PROGRAMS, ".md") if self.version > 1 or it not in OF_VERSION_2)
            kinds = " ".join(read)
            self.top.errors.append(f"{path} holds no lessons: no file there ends in one of {kinds}")

    @classmethod
    def holding(cls, path: Path) -> "Folder | None":
        """The version 2 course that a section or a lesson's file is in, with only that chosen."""
        whole = Path(os.path.abspath(path))  # noqa: PTH100, since a link must not be followed
        for course in filter(_is_version_2, reversed(whole.parents)):
            steps = whole.relative_to(course).parts
            folder = cls(Path(os.path.normpath(path.joinpath(*[".."] * len(steps)))))
            if folder._choose(folder.path.joinpath(*steps)):
                return folder
        return None

    @classmethod
    def around(cls, path: Path) -> "Folder":
        """The same for any course, or for the whole of one."""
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
        """Those that are chosen, and those that hold what is."""
        first, chosen = self.chosen[0].folder, set(self.chosen)
        return [
            entry
            for entry in self.top.walk()
            if entry.is_section and (entry in chosen or first.is_relative_to(entry.folder))
        ]

    def named(self, name: str, folder: Path) -> Entry | None:
        """By its path from a folder, or with a first / from the top; with any extension or none."""
        key = names.key(self.address(name, folder))
        stem, dot, extension = key.rpartition(".")
        if key in self._entries or dot + extension not in SUFFIXES:
            return self._entries.get(key)
        section, _, file = key.rpartition("/")
        return self._entries.get(section if file == INDEX else stem)

    def address(self, name: str, folder: Path) -> str:
        """The same path from the top, which begins with `..` if it leads outside."""
        here = f"top/{folder.relative_to(self.path).as_posix()}"
        name = name.replace("\\", "/")
        way = posixpath.normpath(f"top/{name}" if name.startswith("/") else f"{here}/{name}")
        return way[len("top/") :] if f"{way}/".startswith("top/") else "../"

    def missing(self, name: str, folder: Path) -> str:
        return f'there is no "{name[:100]}" in {folder}{self._closest(Path(name).stem, folder)}'

    def includes(self, program: Path | None) -> Includes:
        if program and program not in self._includes:
            self._includes[program] = includes_of(program, self.path, self.files)
        return self._includes[program] if program else Includes()

    def _closest(self, name: str, folder: Path) -> str:
        if next(self._suggested) >= MAX_SUGGESTIONS:
            return ""
        here = self.address("", folder) or "."
        pages = (each for each in self._entries.values() if each.program or each.prose)
        addresses = {each.stem: each.name for each in pages if each.name}
        return suggestion(name, addresses, lambda stem: posixpath.relpath(addresses[stem], here))

    def _index(self) -> None:
        self._entries = {names.key(entry.name): entry for entry in self.top.walk()}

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

    def _set_solutions_aside(self) -> None:
        """A file that is only a solution, or included, is no lesson unless something says so."""
        listed = set()
        for entry in self._entries.values():
            listed |= {self.named(name, entry.folder) for name in entry.values.get("lessons", ())}
            if name := entry.values.get("solution"):
                entry.solution = self._program(name, entry)
        solutions = set(map(_solution_of, self._entries.values()))
        programs = {each.program for each in self._entries.values()} | solutions
        included = {path for each in programs for path in self.includes(each).paths}
        # Files that only include each other stay, so that their author hears of it.
        solutions |= {path for each in programs - included for path in self.includes(each).paths}
        for section in reversed(self._entries.values()):
            if section.children:
                section.children = [
                    child
                    for child in section.children
                    if child in listed or child.errors or _is_page(child, solutions)
                ]
        self._index()
        for entry in filter(None, [each.solution for each in self._entries.values()]):
            if names.key(entry.name) not in self._entries:
                entry.name = ""

    def _program(self, name: str, lesson: Entry) -> Entry | None:
        """A lesson, or else any other file, such as one in a subfolder."""
        if entry := self.named(name, lesson.folder):
            return entry
        file = lesson.folder / name.replace("\\", "/")
        if name.isprintable() and self.files.exists(file):
            return Entry("", lesson.folder, Path(os.path.normpath(file)))
        return None

    def _link(self, lesson: Entry) -> None:
        values = lesson.values
        if not lesson.program or lesson.is_match:
            self._link_without_program(lesson)
            return
        if lesson.settings and suffix(lesson.program) != ASSEMBLY:
            for index, attempt in list(lesson.settings.tries.items()):
                for key, message in needs_assembly(attempt):
                    lesson.fault(("try", index, key), message)
                    lesson.settings.tries.pop(index, None)
        if name := values.get("previous"):
            lesson.previous = self._program(name, lesson)
            if not lesson.previous:
                lesson.fault(("previous",), self.missing(name, lesson.folder))
            elif lesson.previous is lesson:
                lesson.fault(("previous",), "a lesson cannot come before itself")
        if name := values.get("solution"):
            if not lesson.solution:
                lesson.fault(("solution",), self.missing(name, lesson.folder))
            elif lesson.solution is lesson:
                lesson.solution = None
                lesson.fault(("solution",), "a lesson cannot be its own solution")
            elif not values.get("try"):
                lesson.fault(("solution",), "an exercise needs a [[try]], to tell right from wrong")
        elif "hints" in values and not lesson.is_broken:
            lesson.fault(("hints",), 'hints are for an exercise: add solution = "FILE"')

    def _link_without_program(self, lesson: Entry) -> None:
        if lesson.program:
            message = f"the match has no program, but {lesson.program.name} is beside this file"
            lesson.fault(("rules",), message)
        elif not (lesson.is_match or lesson.prose):
            close = self._closest(lesson.stem, lesson.folder)
            lesson.fault((), f"there is no {lesson.stem}.bas, tape or snapshot beside this{close}")
            return
        what = "the match" if lesson.is_match else "this page"
        for key in _NEED_A_PROGRAM if lesson.is_match else (*_NEED_A_PROGRAM, "rules"):
            if key in lesson.values:
                lesson.fault((key,), f"{what} has no program, so it takes no {key}")

    def _order(self, section: Entry) -> None:
        children, first = dict.fromkeys(section.children or ()), dict[Entry, None]()
        for index, name in enumerate(section.values.get("lessons", ())):
            if not (entry := self.named(name, section.folder)):
                section.fault(("lessons", index), self.missing(name, section.folder))
            elif entry in first:
                section.fault(("lessons", index), f'"{entry.stem}" is in the list already')
            elif entry in children:
                first[entry] = None
            elif entry is not section:
                message = (
                    f"this list is for {section.folder} alone: each folder has a {COURSE_FILE}"
                )
                section.fault(("lessons", index), message)
        section.children = list(first | children)

    def _note(self, left_out: list[Path]) -> str:
        tops = sorted({file.relative_to(self.path).parts[0] for file in left_out})
        shown = [name + "/" * (self.path / name).is_dir() for name in tops[:MOST_NAMED]]
        more = f" and {len(tops) - MOST_NAMED:,} more" * (len(tops) > MOST_NAMED)
        return (
            f"{self.path}: note: version 1 leaves out {', '.join(shown)}{more}. "
            f"With version = 2 in {COURSE_FILE}, Markdown makes pages and folders make sections."
            + f" Each {ASSEMBLY} file is then a lesson."
            * (ASSEMBLY in map(suffix, left_out))
        )


def _solution_of(lesson: Entry) -> Path | None:
    return lesson.solution.program if lesson.solution else None


def _is_page(entry: Entry, solutions: set[Path | None]) -> bool:
    if entry.is_section:
        return bool(entry.children or entry.prose)
    return bool(entry.prose or entry.settings) or entry.program not in solutions


def _is_version_2(folder: Path) -> bool:
    with suppress(RunHereError):
        files = Files()
        for file in files.within(folder)[0]:
            if file.name.lower() == COURSE_FILE:
                return Document(file, files.read(file)).values.get("version") == 2
    return False
