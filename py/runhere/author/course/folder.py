"""A folder of lessons: which files make each one, their order, and what their settings say."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any
from unicodedata import normalize

from runhere.author.course.document import Document, suggestion
from runhere.author.course.settings import COURSE, LESSON, Settings
from runhere.author.sources import Source, read_source
from runhere.errors import RunHereError
from runhere.formats.recognise import PROGRAMS
from runhere.machine.files.disk import read_file

MAX_LESSONS = 5000
MAX_SUGGESTIONS = 20  # each looks at every lesson's name
RESERVED = ("runtime", "assets", "index.html", "play.html", "course")

_PROGRAMS = (".bas", *(f".{kind}" for kind in PROGRAMS))
_SUFFIXES = (*_PROGRAMS, ".toml")
_UNPORTABLE = re.compile(r'[<>:"\\|?*]|[. ]$')  # in a folder's name, on Windows and some hosts

_read_source = lru_cache(MAX_LESSONS)(read_source)  # `serve` reads again only what has changed


@dataclass
class Entry:
    """One lesson's files, and what has been read from them."""

    name: str
    program: Path | None
    settings: Settings | None
    previous: "Entry | None" = None
    source: Source | None = None
    values: dict[str, Any] = field(init=False)

    def __post_init__(self) -> None:
        self.values = self.settings.values if self.settings else {}


class Folder:
    """Reading goes on past a fault, so that `errors` ends with all of them."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.errors: list[str] = []
        self.warnings: list[str] = []
        self.others: set[Path] = set()  # the files outside it that its lessons name
        self._entries: dict[str, Entry] = {}
        self._suggested = count()

        groups: dict[str, list[Path]] = {}
        for file in lesson_files(path):
            groups.setdefault(_key(file.stem), []).append(file)
        if len(groups) > MAX_LESSONS + ("course" in groups):
            raise RunHereError(f"{path} holds over the limit of {MAX_LESSONS:,} lessons")
        self.title = path.resolve().name or "Lessons"
        course = None
        for key, files in groups.items():
            program, toml = self._pair(files)
            if key == "course" and toml:
                with self.noting_errors():
                    course = Settings(Document(toml), COURSE)
                toml = None
            self._add(key, program, toml)
        if not self._entries and not self.errors:
            kinds = " ".join(_PROGRAMS)
            raise RunHereError(f"{path} holds no lessons: no file there ends in one of {kinds}")

        for entry in self._entries.values():
            if entry.settings:
                with self._faults_of(entry.settings):
                    self._link(entry, entry.settings)
        first: dict[str, Entry] = {}
        if course:
            self.title = course.values.get("title", self.title)
            with self._faults_of(course):
                first = self._listed(course)
        self.entries = list((first | self._entries).values())

    @contextmanager
    def noting_errors(self) -> Iterator[None]:
        try:
            yield
        except RunHereError as error:
            self.errors.append(str(error))

    def source(self, entry: Entry) -> Source | None:
        """A lesson's program, or None if it has none that can be read."""
        if entry.program and not entry.source:
            with self.noting_errors():
                data = read_file(entry.program)
                entry.source = _read_source(data, str(entry.program), entry.values.get("dialect"))
                self.warnings += entry.source.warnings
            if not entry.source:
                entry.program = None
        return entry.source

    @contextmanager
    def _faults_of(self, settings: Settings) -> Iterator[None]:
        with self.noting_errors():
            yield
            self.errors += settings.faults

    def _pair(self, files: list[Path]) -> tuple[Path | None, Path | None]:
        """The program and the settings among files of one name. A listing's own tape is neither."""
        tomls = [file for file in files if _suffix(file) == ".toml"]
        ignored = (".toml", ".tap") if ".bas" in map(_suffix, files) else (".toml",)
        programs = [file for file in files if _suffix(file) not in ignored]
        for rivals in (programs, tomls):
            if len(rivals) > 1:
                names = " and ".join(map(str, rivals))
                self.errors.append(f"{names} would be the same lesson: rename or remove one")
        return programs[0] if programs else None, tomls[0] if tomls else None

    def _add(self, key: str, program: Path | None, toml: Path | None) -> None:
        if not (file := program or toml):
            return
        settings = None
        if toml:
            with self.noting_errors():
                document = Document(toml)
                if not program and document.values.keys().isdisjoint(LESSON):
                    self.warnings.append(f"{toml}: warning: left out, as it is not about a lesson")
                    return
                settings = Settings(document, LESSON)
        name = normalize("NFC", file.stem)
        if key in RESERVED:
            self.errors.append(f'{file}: the site needs the name "{key}" itself: rename the lesson')
        elif _UNPORTABLE.search(name) or not name.isprintable():
            self.errors.append(
                f"{file}: a lesson's name becomes a folder's, so it cannot hold < > : \" \\ | ? * "
                "or an unprintable character, or end in a dot or a space"
            )
        self._entries[key] = Entry(name, program, settings)

    def _link(self, entry: Entry, settings: Settings) -> None:
        """Check what a lesson file says against the files around it."""
        if entry.values.get("rules") == "match":
            if entry.program:
                message = f"the match has no program, but {entry.program.name} is beside this file"
                settings.fault(("rules",), message)
            for key in ("previous", "buttons", "dialect", "try"):
                if key in entry.values:
                    settings.fault((key,), f"the match has no program, so it takes no {key}")
        elif not entry.program:
            close = self._closest(entry.name)
            settings.fault((), f"there is no {entry.name}.bas, tape or snapshot beside this{close}")
        elif name := entry.values.get("previous"):
            entry.previous = self._named(name) or self._other_file(name, entry)
            if not entry.previous:
                settings.fault(("previous",), self._missing(name))
            elif entry.previous is entry:
                settings.fault(("previous",), "a lesson cannot come before itself")

    def _listed(self, course: Settings) -> dict[str, Entry]:
        listed: dict[str, Entry] = {}
        for index, name in enumerate(course.values.get("lessons", ())):
            if not (entry := self._named(name)):
                course.fault(("lessons", index), self._missing(name))
            elif _key(entry.name) in listed:
                course.fault(("lessons", index), f'"{entry.name}" is in the list already')
            else:
                listed[_key(entry.name)] = entry
        return listed

    def _named(self, name: str) -> Entry | None:
        """The lesson of this name, which may be written with an extension."""
        key = _key(name).removeprefix("./")
        stem, dot, extension = key.rpartition(".")
        bare = key not in self._entries and dot + extension in _SUFFIXES
        return self._entries.get(stem if bare else key)

    def _other_file(self, name: str, lesson: Entry) -> Entry | None:
        """A program that is no lesson, such as one in a subfolder. Its entry has no name."""
        if not name.isprintable():
            return None
        file = self.path / name.replace("\\", "/")
        self.others.add(file)
        if not stamp(file):
            return None
        other = Entry("", file, None)
        other.values = {"dialect": lesson.values.get("dialect")}
        return other

    def _missing(self, name: str) -> str:
        return f'there is no "{name[:100]}" in {self.path}{self._closest(Path(name).stem)}'

    def _closest(self, name: str) -> str:
        if next(self._suggested) >= MAX_SUGGESTIONS:
            return ""
        return suggestion(name, (each.name for each in self._entries.values() if each.program))


def lesson_files(folder: Path) -> list[Path]:
    """In natural order, so that 2 comes before 10. Editors' hidden files are not among them."""
    try:
        found = [
            file
            for file in folder.iterdir()
            if _suffix(file) in _SUFFIXES and file.name[0] != "."
            if file.is_file() or not file.exists()  # a broken link must be reported
        ]
    except OSError as error:
        raise RunHereError(f"{folder}: cannot be read as a folder: {error.strerror}") from None
    return sorted(found, key=lambda file: (_natural(file.stem), file.name))


def stamp(file: Path) -> tuple[int, ...] | None:
    """Something that changes when a file is saved, or None if there is no such file."""
    try:
        status = file.stat()
        return (status.st_mtime_ns, status.st_size, status.st_ino) if file.is_file() else None
    except OSError:
        return None


def _suffix(file: Path) -> str:
    return file.suffix.lower()


def _key(name: str) -> str:
    """Names that some file system takes for the same are the same."""
    return normalize("NFC", name).casefold()


def _natural(name: str) -> list[str | int]:
    parts = re.split(r"([0-9]+)", _key(name))
    return [int(part) if at % 2 else part for at, part in enumerate(parts)]
