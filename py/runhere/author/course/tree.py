"""Which of a folder's files are lessons, and which of its subfolders are sections.

Version 1 has no Markdown, assembly or sections, and leaves out no name that begins with `_`.
"""

from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path

from runhere.author import output
from runhere.author.course import names
from runhere.author.course.document import Document
from runhere.author.course.entries import Entry
from runhere.author.course.files import LISTINGS, MISNAMED, OF_VERSION_2, PROGRAMS, Files, suffix
from runhere.author.course.settings import COURSE, LESSON, SECTION, Settings
from runhere.author.course.values import Schema
from runhere.errors import RunHereError
from runhere.machine.files.disk import COURSE_FILE
from runhere.machine.files.programs import ASSEMBLY

MAX_LESSONS = 5000
MAX_DEPTH = 10  # of folders within folders
INDEX = "index.md"

Exclusion = tuple[Path, str]  # a folder, and a pattern from its course.toml


class Tree:
    def __init__(self, path: Path, files: Files) -> None:
        self.files, self.version = files, 1
        self.left_out: list[Path] = []  # what version 2 would have read
        self._path, self._lessons = path, count(1)
        self._built: set[Path] = set()  # the site may have been written among the lessons
        self.top = self._section("", path, [])

    def _section(self, name: str, folder: Path, excluded: list[Exclusion]) -> Entry:
        section = Entry(name, folder, children=[])
        self._built |= output.written_in(folder)
        files, folders = self.files.within(folder)
        if toml := _one(section, _called(COURSE_FILE, files)):
            with section.noting_errors():
                self._set(section, self._document(toml), SECTION if name else COURSE)
        if not name:
            self.version = section.values.get("version", 1)
        excluded = excluded + [(folder, each) for each in section.values.get("exclude", ())]
        files = [each for each in files if self._wanted(each, excluded)]
        folders = [each for each in folders if self._wanted(each, excluded)]
        for file in [each for each in files if each.name.lower().endswith(MISNAMED)]:
            files.remove(file)
            if self.version > 1:
                section.warnings.append(f"{file}: warning: left out, as it ends in {file.suffix}")
        if self.version == 1:
            # Had course.toml been readable, it might have said 2.
            if section.settings or not toml:
                self.left_out = [file for file in files if suffix(file) in OF_VERSION_2]
                self.left_out += [file for each in folders for file in self._glance(each)]
            files, folders = [file for file in files if suffix(file) not in OF_VERSION_2], []
        section.prose = _one(section, _called(INDEX, files))

        groups: dict[str, list[Path]] = {}
        for file in files:
            if names.key(file.name) not in (COURSE_FILE, INDEX):
                groups.setdefault(names.key(file.stem), []).append(file)
        found = [self._lesson(section, group) for group in groups.values()]
        found += [self._subsection(section, each, excluded) for each in folders]
        section.children = sorted(filter(None, found), key=lambda each: names.natural(each.stem))
        _check_names(section)
        return section

    def _subsection(self, parent: Entry, folder: Path, excluded: list[Exclusion]) -> Entry | None:
        """None for a folder that holds no page, such as one of pictures."""
        if folder.is_symlink() and parent.folder.resolve().is_relative_to(folder.resolve()):
            parent.errors.append(f"{folder}: this link leads back to a folder that holds it")
            return None
        if len(folder.relative_to(self._path).parts) > MAX_DEPTH:
            raise RunHereError(f"{folder} is over the limit of {MAX_DEPTH} folders deep")
        section = self._section(_below(parent, folder.name), folder, excluded)
        if section.children or section.prose or section.errors:
            return section
        parent.warnings += section.warnings
        return None

    def _lesson(self, section: Entry, files: list[Path]) -> Entry | None:
        """From files of one name. A listing's own tape is not its program."""
        lesson = Entry("", section.folder)
        programs = [file for file in files if suffix(file) in PROGRAMS]
        if not {*map(suffix, programs)} <= {ASSEMBLY, ".tap"}:  # source gives way to the rest
            programs = [file for file in programs if suffix(file) != ASSEMBLY]
        if any(suffix(file) in LISTINGS for file in programs):
            programs = [file for file in programs if suffix(file) != ".tap"]
        lesson.program = _one(lesson, programs)
        lesson.prose = _one(lesson, [file for file in files if suffix(file) == ".md"])
        if toml := _one(lesson, [file for file in files if suffix(file) == ".toml"]):
            with lesson.noting_errors():
                document = self._document(toml)
                if not lesson.files and document.values.keys().isdisjoint(LESSON):
                    section.warnings.append(
                        f"{toml}: warning: left out, as it is not about a lesson"
                    )
                    return None
                self._set(lesson, document, LESSON)
        if next(self._lessons) > MAX_LESSONS:
            raise RunHereError(f"{self._path} holds over the limit of {MAX_LESSONS:,} lessons")
        lesson.name = _below(section, (lesson.files or files)[0].stem)
        return lesson

    def _document(self, toml: Path) -> Document:
        return Document(toml, self.files.read(toml))

    def _set(self, entry: Entry, document: Document, schema: Schema) -> None:
        entry.settings = Settings(document, schema)
        entry.errors += entry.settings.faults
        if schema is not COURSE and entry.values.get("version", 1) > self.version:
            entry.fault(("version",), f"version = 2 must first be set in the top {COURSE_FILE}")

    def _wanted(self, path: Path, excluded: list[Exclusion]) -> bool:
        if (self._built and path in self._built) or (self.version > 1 and path.name[0] == "_"):
            return False
        return not any(_matches(path.relative_to(folder), glob) for folder, glob in excluded)

    def _glance(self, folder: Path) -> list[Path]:
        """The programs and prose in or just below a folder that version 1 does not read."""
        if folder.name[0] == "_" or output.written_in(folder):
            return []
        found = (file for pattern in ("*", "*/*") for file in folder.glob(pattern))
        return [
            file for file in found if suffix(file) in (*PROGRAMS, ".md") and file not in self._built
        ]


def _below(section: Entry, name: str) -> str:
    return f"{section.name}/{names.composed(name)}".removeprefix("/")


def _called(name: str, files: list[Path]) -> list[Path]:
    return [file for file in files if file.name.lower() == name]


def _one(entry: Entry, rivals: list[Path]) -> Path | None:
    if len(rivals) > 1:
        both = " and ".join(map(str, rivals))
        entry.errors.append(f"{both} would be the same lesson: rename or remove one")
    return rivals[0] if rivals else None


def _matches(path: Path, glob: str) -> bool:
    """In any case, with or without its extension. A bare name, like `**/`, is at any depth."""
    glob = names.key(glob).replace("\\", "/").removeprefix("./").rstrip("/")
    anywhere = "/" not in glob or glob.startswith("**/")
    glob = glob.removeprefix("/").removeprefix("**/")
    globs = {glob, glob.replace("/**/", "/")}
    forms = (names.key(each.as_posix()) for each in (path, path.with_suffix("")))
    if anywhere:
        globs |= {f"*/{each}" for each in globs}
    return any(fnmatchcase(form, each) for form in forms for each in globs)


def _check_names(section: Entry) -> None:
    taken: dict[str, Path] = {}
    for child in section.children or ():
        path = child.folder if child.is_section or not child.files else child.files[0]
        kind = "section" if child.is_section else "lesson"
        if fault := names.fault(child.stem, kind, at_the_top=not section.name):
            child.errors.append(f"{path}: {fault}")
        elif (rival := taken.setdefault(names.key(child.stem), path)) != path:
            child.errors.append(f"{rival} and {path} would both be at {child.name}/: rename one")
        elif section.prose and not child.is_section and names.key(child.stem) == "index":
            child.errors.append(f"{path}: {INDEX} is its folder's own page: rename the lesson")
