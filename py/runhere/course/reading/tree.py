"""A course's folder as a tree of sections and lessons, with their settings and prose read."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from runhere.course.prose.outline import Markdown, markdown_rows
from runhere.course.reading import names
from runhere.course.reading.entries import Entry
from runhere.course.reading.files import LISTINGS, PROGRAMS, WatchedFiles, suffix
from runhere.course.reading.selection import Reason, Selection
from runhere.course.settings.front_matter import (
    OF_A_LESSON,
    OF_A_SECTION,
    FrontMatter,
    OwnSettings,
    read_front_matter,
)
from runhere.course.settings.schema import COURSE, LESSON, SECTION, Settings
from runhere.course.settings.toml_file import TomlFile
from runhere.course.settings.values import Schema
from runhere.disk import COURSE_FILE, folded, is_inside, read_file
from runhere.errors import RunHereError
from runhere.languages.file_names import ASSEMBLY

MAX_LESSONS = 5000
MAX_DEPTH = 10  # of folders within folders
INDEX = "index.md"
HUGO_INDEX = "_index.md"  # left out for its name, but it may mark its section as a draft


class Tree:
    """`top` is the course, with its drafts and housekeeping pages still in it."""

    def __init__(self, path: Path, files: WatchedFiles) -> None:
        self.files, self._path, self._lessons = files, path, count(1)
        self.top = Entry("", path, children=[])
        paths = files.within(path)
        self._read_settings(self.top, paths[0], COURSE)
        self.selection = Selection(path, files, self.top.values.get("version", 1))
        self._fill(self.top, *paths)

    def _read_settings(self, section: Entry, files: list[Path], schema: Schema) -> None:
        if toml := _one(section, _called(COURSE_FILE, files)):
            with section.diagnostics.catching(toml):
                if not is_inside(toml, self._path):
                    raise RunHereError(f"{toml}: this link leads outside {self._path}: copy it in")
                self._set(section, self._document(toml), schema)

    def _fill(self, section: Entry, all_files: list[Path], all_folders: list[Path]) -> None:
        self.selection.enter(section.folder, section.values)
        files = [file for file in all_files if self._reads(section, file)]
        folders = [folder for folder in all_folders if self._reads(section, folder)]
        self._read_prose(section, _called(INDEX, files))
        unread = {
            folded(path.stem): path
            for path in all_files
            if suffix(path) == ".md" and path in self.selection.left_out
        }

        groups: dict[str, list[Path]] = {}
        for file in files:
            if folded(file.name) != INDEX:
                groups.setdefault(folded(file.stem), []).append(file)
        found = [self._lesson(section, group) for group in groups.values()]
        for lesson in filter(None, found):
            prose = unread.get(folded(lesson.stem))
            lesson.is_draft |= _holds_drafts(section) or unread_front_matter(prose).is_draft
        found += [self._subsection(section, each) for each in folders]
        section.children = sorted(filter(None, found), key=lambda each: names.natural(each.stem))
        _check_names(section)

    def _reads(self, section: Entry, path: Path) -> bool:
        if path.name.lower() == COURSE_FILE:  # which has been read already
            return False
        if self.selection.reads(path):
            with section.diagnostics.catching(path):
                self.selection.check_inside(path)
                return True
        elif self.selection.left_out[path] == Reason.MISNAMED:
            section.report(path, f"left out, as it ends in {path.suffix}", "warning")
        return False

    def _read_prose(self, entry: Entry, files: list[Path]) -> None:
        entry.prose = _one(entry, files)
        if entry.prose:
            with entry.diagnostics.catching(entry.prose):
                rows = markdown_rows(self.files.read(entry.prose), str(entry.prose))
                front = read_front_matter(rows, entry.prose)
                entry.is_draft |= front.is_draft
                _add_front_matter(entry, front)
                text = "\n" * front.length + "\n".join(rows[front.length :])
                entry.markdown = Markdown(str(entry.prose), text, "title" in entry.values)

    def _subsection(self, parent: Entry, folder: Path) -> Entry | None:
        """None for a folder that holds no page, such as one of pictures."""
        if folder.is_symlink() and parent.folder.resolve().is_relative_to(folder.resolve()):
            parent.report(folder, "this link leads back to a folder that holds it")
            return None
        if len(folder.relative_to(self._path).parts) > MAX_DEPTH:
            raise RunHereError(f"{folder} is over the limit of {MAX_DEPTH} folders deep")
        section = Entry(_below(parent, folder.name), folder, children=[])
        paths = self.files.within(folder)
        section.is_draft = _holds_drafts(parent) or any(
            unread_front_matter(file).is_draft for file in _called(HUGO_INDEX, paths[0])
        )
        self._read_settings(section, paths[0], SECTION)
        self._fill(section, *paths)
        if section.children or section.prose or section.has_errors:
            return section
        parent.diagnostics.extend(section.diagnostics)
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
        prose = [file for file in files if suffix(file) == ".md"]
        if toml := _one(lesson, [file for file in files if suffix(file) == ".toml"]):
            with lesson.diagnostics.catching(toml):
                document = self._document(toml)
                if not (programs or prose) and document.values.keys().isdisjoint(LESSON):
                    section.report(toml, "left out, as it is not about a lesson", "warning")
                    return None
                self._set(lesson, document, LESSON)
        self._read_prose(lesson, prose)
        if next(self._lessons) > MAX_LESSONS:
            raise RunHereError(f"{self._path} holds over the limit of {MAX_LESSONS:,} lessons")
        lesson.name = _below(section, (lesson.files or files)[0].stem)
        return lesson

    def _document(self, toml: Path) -> TomlFile:
        return TomlFile(toml, self.files.read(toml))

    def _set(self, entry: Entry, document: TomlFile, schema: Schema) -> None:
        entry.settings, entry.toml = Settings(document, schema), document.path
        entry.diagnostics.extend(entry.settings.diagnostics)
        if schema is not COURSE and entry.values.get("version", 1) > self.top.values.get(
            "version", 1
        ):
            entry.report_setting(
                ("version",), f"version = 2 must first be set in the top {COURSE_FILE}"
            )


def _below(section: Entry, name: str) -> str:
    return f"{section.name}/{names.composed(name)}".removeprefix("/")


def _add_front_matter(entry: Entry, front: FrontMatter) -> None:
    if front.warning:
        entry.diagnostics.extend([front.warning])
    if not front.document:
        return
    schema = OF_A_SECTION if entry.is_section else OF_A_LESSON
    own = OwnSettings(front.document, schema)
    if entry.settings:
        entry.settings.add(own, schema)
    else:
        entry.settings = Settings(own, schema)
    entry.diagnostics.extend([*own.diagnostics, *entry.settings.diagnostics])


def unread_front_matter(prose: Path | None) -> FrontMatter:
    """Prose that is left out can still say that its program is a draft, or name a solution."""
    with suppress(RunHereError):
        if prose:
            return read_front_matter(markdown_rows(read_file(prose), ""), prose)
    return FrontMatter()


def _holds_drafts(section: Entry) -> bool:
    """All that is in a draft section is a draft too, but a draft home page is one alone."""
    return section.is_draft and bool(section.name)


def _called(name: str, files: list[Path]) -> list[Path]:
    return [file for file in files if file.name.lower() == name]


def _one(entry: Entry, rivals: list[Path]) -> Path | None:
    if len(rivals) > 1:
        both = " and ".join(map(str, rivals))
        entry.report(rivals[0], f"{both} would be the same lesson: rename or remove one")
    return rivals[0] if rivals else None


def _check_names(section: Entry) -> None:
    taken: dict[str, Path] = {}
    for child in section.children or ():
        path = child.folder if child.is_section or not child.files else child.files[0]
        kind = "section" if child.is_section else "lesson"
        if fault := names.name_error(child.stem, kind, at_the_top=not section.name):
            child.report(path, fault)
        elif (rival := taken.setdefault(folded(child.stem), path)) != path:
            child.report(rival, f"{rival} and {path} would both be at {child.name}/: rename one")
        elif section.prose and not child.is_section and folded(child.stem) == "index":
            child.report(path, f"{INDEX} is its folder's own page: rename the lesson")
