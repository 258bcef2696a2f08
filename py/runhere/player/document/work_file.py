"""Reading the file that Save my work and Hand in write. `web/course/work-file.js` writes it."""

import json
import re
from typing import NamedTuple

from runhere.errors import RunHereError
from runhere.languages.file_names import FORMATS, extension_of, stem
from runhere.messages import translate
from runhere.player.document.keys import DRAFT, parse_key
from runhere.rows import with_newlines
from runhere.text import text_of

FORMAT, VERSION = "runhere-work", 1
MOST_WORK_MIB = 16  # A browser's storage holds less.

_BEGINNING = re.compile(rb"[\xbb\xbf\xef\xfe\xff\s]*\{")  # after any byte order mark


class Draft(NamedTuple):
    """One text in a work file."""

    lesson: str
    program: str  # the end of its key in storage
    text: str


class Work(NamedTuple):
    """What a work file holds, without its ticks, which prove nothing."""

    learner: str  # empty unless it was handed in
    course: str
    saved: str
    drafts: tuple[Draft, ...]

    def text_for(self, lesson: str, program: str) -> str | None:
        """The learner's own text for a lesson: for that `program`, or else an older edition.

        What was typed over a link or an opened file may be anyone's, so it never counts.
        """
        own = {each.program: each.text for each in self.drafts if each.lesson == lesson}
        editions = [text for key, text in own.items() if _identity(key) == _identity(program)]
        return own.get(program, editions[-1] if editions else None)


def is_work(data: bytes) -> bool:
    """Whether a file is meant to be a work file, even if it is damaged."""
    letters = data.replace(b"\0", b"")  # which UTF-16 has
    return bool(_BEGINNING.match(letters)) and f'"{FORMAT}"'.encode() in letters


def read_work(data: bytes) -> Work:
    """Raises RunHereError unless the whole file is valid."""
    if len(data) > MOST_WORK_MIB * 2**20:
        raise RunHereError(translate("work_too_large", limit=MOST_WORK_MIB))
    if not is_work(data):
        raise RunHereError(translate("work_wrong_file"))
    try:
        work = json.loads(text_of(data))
    except (ValueError, RecursionError):
        work = None
    match work:
        case {"version": int(version)} if version > VERSION:
            raise RunHereError(translate("work_too_new"))
        case {"version": 1, "course": str(course), "drafts": list(drafts)}:
            learner, saved = (str(work.get(key) or "") for key in ("learner", "saved"))
            return Work(learner, course, saved, tuple(map(_draft, drafts)))
    raise RunHereError(translate("work_damaged"))


def _draft(item: object) -> Draft:
    match item:
        case {"lesson": str(lesson), "program": str(program), "text": str(text), "version": kind}:
            if kind not in [*FORMATS]:
                raise RunHereError(translate("work_too_new"))
            return Draft(lesson, program, with_newlines(text))
    raise RunHereError(translate("work_damaged"))


def _identity(program: str) -> tuple[str, str] | None:
    """What stays the same when a lesson is edited: its file's stem, and its language."""
    key = parse_key(DRAFT + program, "")
    if not key or key.text or key.opened:
        return None
    return stem(key.name), extension_of(key.name)
