"""The script for Save my work, Restore my work and Clear my ticks, with its table of the course.

It runs where no Python does. Only lessons' names go into the table, so editing a lesson does not
change the script, whose name every page holds.
"""

import json
import re
from typing import Any
from urllib.parse import quote

from runhere.author.course.model import Course
from runhere.author.course.names import PLAY
from runhere.author.runtime import WEB
from runhere.player.document.drafts import EARLIER
from runhere.player.document.keys import DONE, DRAFT
from runhere.player.languages.choosing import FORMATS
from runhere.words import say, translated

MOST_WORK_MIB = 16  # in a file that is restored. A browser's storage holds less.
LONGEST_TITLE = 80  # characters of a course's title, in the file's name or in a question
KEYS = {"done": DONE, "draft": DRAFT, "earlier": EARLIER}  # how the keys in storage begin

_PARTS = ("keys", "file", "buttons")


def work_script(course: Course) -> bytes:
    """Its parts are joined in a block, so that their names do not meet the player's."""
    with translated(course.words):
        table = json.dumps(_table(course), separators=(",", ":"))
    parts = "".join((WEB / f"work/{name}.js").read_text(encoding="utf-8") for name in _PARTS)
    return f'"use strict";\n{{\nconst COURSE = {table};\n{parts}}}\n'.encode()


def work_folders(course: Course) -> dict[str, str]:
    """Each folder that has work stored for it, as an address writes it, with its lesson's name.

    The drafts of play.html count as those of a lesson.
    """
    return {f"{quote(name)}/": name for name in (*(each.name for each in course.lessons), PLAY)}


def _table(course: Course) -> dict[str, Any]:
    title_words = re.findall(r"\w+", course.title[:LONGEST_TITLE].lower())
    return {
        "title": course.title,
        "lessons": work_folders(course),
        "keys": KEYS,
        "draftVersions": list(FORMATS.values()),
        "fileName": "-".join([*title_words, "work.json"]),
        "largest": MOST_WORK_MIB * 2**20,
        "longestTitle": LONGEST_TITLE,
        "words": {
            "nothing": say("work_nothing"),
            "saved": say("work_saved", file="{file}", drafts="{drafts}", ticks="{ticks}"),
            "restored": say("work_restored", drafts="{drafts}", ticks="{ticks}"),
            "kept": say("work_kept"),
            "skipped": say("work_skipped", count="{count}"),
            "otherTitle": say("work_other_title", course="{course}"),
            "refused": say("work_refused", file="{file}", why="{why}"),
            "wrong": say("work_wrong_file"),
            "damaged": say("work_damaged"),
            "later": say("work_too_new"),
            "tooLarge": say("work_too_large", limit=MOST_WORK_MIB),
            "unreadable": say("work_unreadable"),
            "otherCourse": say("work_other_course"),
            "empty": say("work_empty"),
            "noRoom": say("work_no_room"),
        },
    }
