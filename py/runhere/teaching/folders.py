"""Whose each uploaded file is, by its folder or by the name that an LMS gave it."""

import re
from collections import defaultdict
from pathlib import PurePosixPath
from typing import NamedTuple

from runhere.disk import folded
from runhere.teaching.names import LessonNames
from runhere.teaching.uploads import Upload

Files = dict[PurePosixPath, Upload]  # by their paths within one learner's folder

_FROM_AN_LMS = [
    re.compile(pattern, re.S)
    for pattern in (
        r"(?P<who>.+?)_(?P<number>[0-9]+)_assignsubmission_[a-z]+_?(?P<file>.*)",  # Moodle
        r".*_(?P<who>[^_]+)_attempt_(?P<number>[0-9-]{19})_?(?P<file>.*)",  # Blackboard
        r"(?P<who>[^_\d]+)_(?:LATE_)?(?P<number>[0-9]{3,})_[0-9]{3,}_(?P<file>.+)",  # Canvas
    )
]


class Owner(NamedTuple):
    """A learner, as a folder names them. Loose files have an owner with no name."""

    learner: str = ""
    number: str = ""  # by which an LMS tells two of one name apart


def by_folder(uploads: list[Upload], names: LessonNames) -> dict[Owner, Files]:
    """Each learner's files. A folder with none still counts, since that learner is in the class."""
    depth, folders = _depth_of_class(uploads, names), defaultdict[Owner, Files](dict)
    for upload in uploads:
        if parts := upload.path.parts[depth:] or (upload.path.parts if upload.read else ()):
            is_loose = upload.read and (len(upload.path.parts) <= depth + 1)
            usual = (Owner(), parts) if is_loose else (Owner(parts[0]), parts[1:])
            owner, inside = _named_by_an_lms(parts) or usual
            files = folders[owner]
            if upload.read:
                path = PurePosixPath(*inside or parts[-1:])
                files[path.with_stem(f"{path.stem} (2)") if path in files else path] = upload
    return folders


def _named_by_an_lms(parts: tuple[str, ...]) -> tuple[Owner, tuple[str, ...]] | None:
    for at, part in enumerate(parts):
        for found in filter(None, (each.fullmatch(part) for each in _FROM_AN_LMS)):
            inside = filter(None, (found["file"], *parts[at + 1 :]))
            return Owner(found["who"], found["number"]), tuple(inside)
    return None


def _depth_of_class(uploads: list[Upload], names: LessonNames) -> int:
    """How many folders wrap the whole class, as one does when a folder has been made a ZIP."""
    depth = 0
    while True:
        paths = [(each.path.parts[depth:], each.read) for each in uploads]
        tops = {parts[:1] for parts, is_file in paths if parts[1:] or (parts and not is_file)}
        inside = [PurePosixPath(*parts[1:]) for parts, is_file in paths if parts[1:] and is_file]
        if len(tops) != 1 or _named_by_an_lms(min(tops)) or _is_one_learners(inside, names):
            return depth
        depth += 1


def _is_one_learners(paths: list[PurePosixPath], names: LessonNames) -> bool:
    """Whether a folder's files lie as one learner's would, and not in a folder for each."""
    if len(paths) <= 1 and not any(path.parent.name for path in paths):
        return True
    programs = {path for path in paths if names.fitting(path)}
    in_place = {path for path in programs if _is_in_place(path, names)}
    other_folders = {path.parts[0] for path in programs - in_place}
    return bool(in_place) and len(other_folders) <= 1


def _is_in_place(path: PurePosixPath, names: LessonNames) -> bool:
    """Whether a program is in no folder, or in that of its lesson's section."""
    sections = (folded(it).startswith(folded(f"{path.parent}/")) for it in names.fitting(path))
    return not path.parent.name or any(sections)
