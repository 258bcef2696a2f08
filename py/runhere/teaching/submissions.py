"""Sorting a class's files into submissions: one for each hand-in file, or for each folder."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from unicodedata import combining, normalize

from runhere.course.pages.hand_in import LONGEST_NAME
from runhere.course.reading.names import composed, natural
from runhere.diagnostics import printable
from runhere.disk import folded
from runhere.errors import RunHereError, counted
from runhere.languages.assembly.assembler.assembler import find_files
from runhere.languages.file_names import ASSEMBLY, extension_of, is_assembly
from runhere.languages.program import open_program
from runhere.player.document.work_file import is_work, read_work
from runhere.rows import read_rows
from runhere.teaching.exercises import Answer, Exercise, NamedFiles
from runhere.teaching.folders import Files, Owner, by_folder
from runhere.teaching.names import LessonNames, is_program, language_named
from runhere.teaching.uploads import Upload

MOST_NAMED = 5  # files, in one note


@dataclass
class Submission:
    """One row of the sheet."""

    learner: str
    source: str  # the file or folder
    answers: dict[str, Answer | str] = field(default_factory=dict)  # or why not, by lesson
    notes: list[str] = field(default_factory=list)


class Sorter:
    """Finds each learner's answers to a course's exercises."""

    def __init__(self, title: str, exercises: Mapping[str, Exercise]) -> None:
        self._title, self._exercises = title, exercises
        self._programs = {name: exercise.program for name, exercise in exercises.items()}
        self._names = LessonNames({name: it.file_name for name, it in exercises.items()})
        self.left_out: list[PurePosixPath] = []  # the files that are nobody's

    def submissions(self, uploads: list[Upload]) -> list[Submission]:
        """All that was handed in, in the order of the learners' names."""
        found = []
        for folder, files in by_folder(uploads, self._names).items():
            hand_ins = {path: upload for path, upload in files.items() if _may_be_work(upload)}
            rest = {path: upload for path, upload in files.items() if path not in hand_ins}
            is_loose = any(map(self._names.fitting, rest))
            if is_loose and folder.learner:  # An editor's settings are then no damaged hand-in.
                hand_ins = {path: it for path, it in hand_ins.items() if _is_work(it)}
            found += [self._hand_in(upload, folder) for upload in hand_ins.values()]
            if not folder.learner:
                self.left_out += [upload.path for upload in rest.values()]
            elif is_loose or not hand_ins:
                found.append(self._folder(folder, rest))
        return _told_apart(sorted(found, key=_alphabetical))

    def _hand_in(self, upload: Upload, folder: Owner) -> Submission:
        found = Submission(_tidy(folder.learner or upload.path.stem), str(upload.path))
        try:
            work = read_work(_read(upload, "It"))
        except RunHereError as error:
            found.notes.append(f"{upload.path} cannot be marked. {error}")
            return found
        found.learner = _tidy(work.learner) or found.learner
        if folder.number and not _share_a_word(found.learner, folder.learner):
            found.notes.append(f'the LMS has this file as the work of "{_tidy(folder.learner)}"')
        if work.course != self._title:
            found.notes.append(f'{upload.path} was saved from the course "{_tidy(work.course)}"')
        for lesson, program in self._programs.items():
            if (text := work.text_for(lesson, program)) is not None:
                found.answers[lesson] = Answer(text)
        return found

    def _folder(self, folder: Owner, files: Files) -> Submission:
        found = Submission(_tidy(folder.learner), folder.number or "folder")
        candidates = defaultdict(list)
        for path in files:
            match self._names.fitting(path):
                case [lesson]:
                    candidates[lesson].append(path)
                case [_, *_] as lessons:
                    cause = f"{path} could be for {' or '.join(lessons)}"
                    found.notes.append(f"{cause}: put it in a folder named after its section")
        for lesson, paths in candidates.items():
            found.answers[lesson] = self._best_answer(lesson, paths, files, found.notes)
        if unused := self._unused(files, found):
            found.notes.append(f"no exercise is named as {listed(unused)}")
        return found

    def _unused(self, files: Files, found: Submission) -> list[str]:
        """The programs that no answer uses. With no answer at all, any file may be the work."""
        answers = [each for each in found.answers.values() if isinstance(each, Answer)]
        included = {folded(posixpath.basename(name)) for it in answers for name, _ in it.files}
        return [
            str(path)
            for path in files
            if is_program(path) or not found.answers
            if not self._names.fitting(path) and folded(path.name) not in included
        ]

    def _best_answer(
        self,
        lesson: str,
        paths: list[PurePosixPath],
        files: Files,
        notes: list[str],
    ) -> Answer | str:
        """The file that is named just as the lesson is, or else the nearest to that."""
        extension = extension_of(self._exercises[lesson].file_name)
        proper = folded(PurePosixPath(lesson).name + extension)
        best, *others = sorted(paths, key=lambda it: (folded(it.name) != proper, len(it.parts)))
        if others:
            cause = f"there are {counted(len(paths), 'file')} for {lesson}"
            notes.append(f"{cause}: {best} is marked, and not {listed([*map(str, others)])}")
        try:
            text = _text_of(best, _read(files[best], str(best)), extension)
        except RunHereError as error:
            return str(error)
        return Answer(text, _included(text, best, files) if is_assembly(extension) else ())


def listed(names: list[str]) -> str:
    """The first few of some names, for a message."""
    more = len(names) - MOST_NAMED
    return ", ".join(names[:MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _read(upload: Upload, name: str) -> bytes:
    assert upload.read
    try:
        return upload.read()
    except RunHereError as error:
        raise RunHereError(f"{name} {error}") from None


def _may_be_work(upload: Upload) -> bool:
    return upload.path.suffix.lower() in (".json", ".zip") or _is_work(upload)


def _is_work(upload: Upload) -> bool:
    with suppress(RunHereError):
        return upload.path.suffix.lower() in (".json", ".txt", "") and is_work(_read(upload, ""))
    return False


def _text_of(path: PurePosixPath, data: bytes, extension: str) -> str:
    """Of a tape or a snapshot only the listing counts, since the rest could hold the answers."""
    if is_assembly(extension):
        return "\n".join(read_rows(data, str(path)))
    if language_named(path) == ASSEMBLY:
        raise RunHereError(f"{path} is assembly, and the exercise is in BASIC")
    program = open_program(str(path), data)
    if program.text is not None:
        return program.text
    return program.language.editing.text_of(program.build().program)


def _included(text: str, main: PurePosixPath, files: Files) -> NamedFiles:
    by_path, found = {folded(str(path)): it for path, it in files.items()}, dict[str, bytes]()

    def find(name: str) -> bytes | None:
        if upload := by_path.get(folded(posixpath.normpath(main.parent / name))):
            found[name] = _read(upload, name)
        return found.get(name)

    with suppress(RunHereError):  # It is reported when the source is assembled.
        find_files(text, main.name, find)
    return tuple(found.items())


def _tidy(name: str) -> str:
    """A name on one row, with nothing in it that cannot be printed."""
    words = printable(name[: 10 * LONGEST_NAME]).split()
    return composed(" ".join(words))[:LONGEST_NAME]


def _share_a_word(typed: str, listed_as: str) -> bool:
    """Whether a name that a learner typed could be the one in an LMS, which may have no spaces."""
    return any(word in folded(listed_as) for word in folded(typed).split())


def _alphabetical(submission: Submission) -> list[str | int]:
    letters = normalize("NFD", submission.learner)
    return natural("".join(char for char in letters if not combining(char)))


def _told_apart(found: list[Submission]) -> list[Submission]:
    """Where one name has several submissions, each keeps its own row, and says which it is."""
    counts = Counter(folded(each.learner) for each in found)
    for each in found:
        if (count := counts[folded(each.learner)]) > 1:
            each.notes.append(f"there are {count} submissions with this name, so each has a row")
            each.learner += f" ({each.source})"
    return found
