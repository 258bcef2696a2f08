"""A course as a SCORM 1.2 package: one SCO, a launcher that frames the whole site.

The site knows nothing of the LMS. The launcher is of the same origin, so it finds the learner's
work in the browser's storage. docs/reference/scorm.md sets out what it does with that.
"""

import hashlib
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Mapping
from itertools import count
from typing import Any
from urllib.parse import quote

from jinja2 import StrictUndefined, Template

from runhere.course.model import Course, Lesson
from runhere.course.pages.questions import answer_ids, answers_folder
from runhere.course.pages.rendering import without_control_codes
from runhere.course.pages.starter import starter_of
from runhere.course.pages.work import KEYS_IN_STORAGE, work_folders
from runhere.errors import RunHereError
from runhere.languages.file_names import FORMATS
from runhere.messages import translate, translated
from runhere.runtime import WEB, archives, scripts

SITE, LAUNCHER, INDEX = "course/", "index.html", "index.html"
SUSPEND_DATA, LESSON_LOCATION, TITLE = 4096, 255, 200  # characters, in SCORM 1.2
CODE = 4  # characters that stand for a lesson in suspend_data
MOST_LESSONS = 1000  # whose ticks alone nearly fill that
SAVE_AFTER = 3000  # milliseconds. Each commit is a request to the LMS, so typing is gathered up.
LONGEST_RETRY = 60_000  # milliseconds between two tries of a commit that keeps failing


def package(course: Course, files: Mapping[str, bytes]) -> bytes:
    """The zip file, given every file of the course's site."""
    if len(course.lessons) > MOST_LESSONS:
        cause = f"a SCORM package holds {MOST_LESSONS:,} lessons at most"
        raise RunHereError(f"the course has {len(course.lessons):,} lessons, and {cause}")
    held = {SITE + name: data for name, data in files.items()}
    held |= {name: (WEB / "styles" / name).read_bytes() for name in ("scorm.css", "icon.svg")}
    held["scorm.js"] = scripts.joined(WEB / "course/scorm/launcher.js")
    with translated(course.words):
        held[LAUNCHER] = _fill("scorm.html", course=course, config=_config(course, files))
    title = "".join(filter(str.isprintable, " ".join(course.title.split())))[:TITLE]
    identifier = hashlib.sha256(title.encode()).hexdigest()[:16]
    manifest = _fill("imsmanifest.xml", title=title, identifier=identifier, files=sorted(held))
    return archives.deflated(held | {"imsmanifest.xml": manifest})


def _fill(template: str, **values: Any) -> bytes:
    text = (WEB / "templates" / template).read_text(encoding="utf-8")
    made: Template = Template(text, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return without_control_codes(made.render(values, launcher=LAUNCHER, site=SITE)).encode()


def _config(course: Course, files: Iterable[str]) -> dict[str, Any]:
    codes = lesson_codes(lesson.name for lesson in course.lessons)
    only_prose = not any(lesson.plays for lesson in course.lessons)
    pages = (quote(name) for name in files if name.rpartition("/")[2] == INDEX)
    return {
        "title": course.title,
        "site": SITE,
        "home": INDEX,
        "pages": sorted(page for page in pages if len(page) <= LESSON_LOCATION),
        "lessons": [
            _lesson(lesson, codes[lesson.name], required=lesson.plays or only_prose)
            for lesson in course.lessons
        ],
        "questions": {
            each: answers_folder(page, isinstance(page, Lesson))
            for page in course.walk()
            for each in answer_ids(page)
        },
        "folders": list(work_folders(course)),
        "keys": KEYS_IN_STORAGE,
        "draftVersions": list(FORMATS),
        "code": CODE,
        "room": SUSPEND_DATA,
        "saveAfter": SAVE_AFTER,
        "longestRetry": LONGEST_RETRY,
        "words": {
            "alone": translate("lms_absent"),
            "refused": translate("lms_refused"),
            "unsaved": translate("lms_unsaved"),
            "unread": translate("lms_unread"),
            "storage": translate("lms_no_storage"),
            "displaced": translate("lms_other_learner"),
            "unfitted": translate("lms_no_room", lessons="{lessons}"),
            "changed": translate("lms_lesson_changed", lessons="{lessons}"),
        },
    }


def _lesson(lesson: Lesson, code: str, *, required: bool) -> dict[str, Any]:
    starter, program, version = starter_of(lesson) if lesson.file_name else ("", "", "")
    return {
        "code": code,
        "title": lesson.title,
        "folder": f"{quote(lesson.name)}/",
        "required": required or bool(lesson.questions),
        "scored": lesson.is_exercise or bool(lesson.questions),
        "program": program,
        "starter": starter,
        "version": version,
        "edition": _code(starter),
    }


def lesson_codes(names: Iterable[str]) -> dict[str, str]:
    """A short code for each lesson. It depends on the name, so it outlasts reordering."""
    named: dict[str, str] = {}
    for name in sorted(names):
        choices = (_code(name + "/" * clashes) for clashes in count())
        named[next(code for code in choices if code not in named)] = name
    return {name: code for code, name in named.items()}


def _code(text: str) -> str:
    return urlsafe_b64encode(hashlib.sha256(text.encode()).digest()).decode()[:CODE]
