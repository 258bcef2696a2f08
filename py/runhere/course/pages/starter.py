"""A lesson's listing as its editor begins, for scripts that cannot wait for the page's Python."""

from typing import NamedTuple

from runhere.course.model import Lesson
from runhere.languages.file_names import format_of
from runhere.player.document.keys import DRAFT, DraftKey, checksum
from runhere.player.document.origins import UNNAMED, Files, Origin, own_origin
from runhere.player.document.revision import Revision


class Starter(NamedTuple):
    """The text that a lesson's editor begins with, and how its draft is stored."""

    text: str  # just as the page's Python will list it
    program: str  # the end of its draft's key, after the folder
    version: int | str  # of that draft's format


def origin_of(
    name: str, data: bytes, files: Files, is_exercise: bool, is_listing: bool, dialect: str | None
) -> Origin:
    """The origin of a lesson's own program, as the page's Python will make it."""
    key = DraftKey("", name, "")
    return own_origin(
        "lesson",
        key,
        data,
        files,
        may_have_mistakes=is_exercise,
        is_listing=is_listing,
        dialect=dialect,
    )


def starter_of(lesson: Lesson) -> Starter:
    """Work out a lesson's starter from its `data`."""
    if not lesson.file_name:
        key = DraftKey("", f"{UNNAMED}.bas", checksum(b""))
        return Starter("", str(key).removeprefix(DRAFT), format_of(key.name))
    origin = origin_of(
        lesson.file_name,
        lesson.data,
        lesson.files,
        lesson.is_exercise,
        lesson.is_listing,
        lesson.dialect,
    )
    text = Revision(origin, origin.source).text
    return Starter(text, str(origin.key).removeprefix(DRAFT), format_of(origin.name))
