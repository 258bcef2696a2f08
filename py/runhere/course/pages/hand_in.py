"""The list of a course's exercises, for Hand in and for looking at a file that was handed in.

It is a file of its own, since it changes with every exercise and the script's name must not.
"""

import json
from collections.abc import Iterable
from typing import Any

from runhere.course.model import Lesson
from runhere.course.pages.starter import starter_of
from runhere.messages import translate
from runhere.player.document.keys import LEARNER, checksum
from runhere.player.document.links import PREFIX

EXERCISES_PATH = "course/exercises.json"
LONGEST_NAME = 100  # characters


def exercise_entry(lesson: Lesson) -> dict[str, Any]:
    """One exercise's part of the list."""
    starter = starter_of(lesson)
    return {
        "name": lesson.name,
        "title": lesson.title,
        "program": starter.program,
        "version": starter.version,
        "starter": checksum(starter.text),
    }


def exercise_list(entries: Iterable[dict[str, Any]]) -> bytes:
    """The list, from the exercises' entries in order."""
    return json.dumps(list(entries), separators=(",", ":")).encode()


def hand_in_table() -> dict[str, Any]:
    """The settings of the scripts in `web/course/hand-in/`."""
    return {
        "exercises": EXERCISES_PATH,
        "nameKey": LEARNER,
        "longestName": LONGEST_NAME,
        "linkPrefix": PREFIX,
        "words": {
            "count": translate("hand_in_count", count="{count}", total="{total}"),
            "current": translate("hand_in_has_work"),
            "outdated": translate("hand_in_outdated"),
            "none": translate("hand_in_no_work"),
            "borrowed": translate("hand_in_borrowed"),
            "unnamed": translate("hand_in_unnamed"),
            "tooLong": translate("hand_in_long_name", limit=LONGEST_NAME),
            "saved": translate("hand_in_saved", file="{file}"),
            "whose": translate("handed_in_title", learner="{learner}"),
            "when": translate("handed_in_when", date="{date}"),
            "otherCourse": translate("handed_in_course", course="{course}"),
        },
    }
