"""The script for Save my work, Hand in, Restore my work and Clear my ticks, with its table.

It runs where no Python does. Only lessons' names go into the table, so editing a lesson does not
change the script, whose name every page holds. The table grows with the course, so a page fetches
the script only once it is used.
"""

import re
from typing import Any
from urllib.parse import quote

from runhere.course.exhibits import Runner
from runhere.course.model import Course, Section
from runhere.course.pages.hand_in import hand_in_table
from runhere.course.reading.names import PLAY
from runhere.languages.file_names import FORMATS
from runhere.messages import translate, translated
from runhere.player.document.drafts import EARLIER
from runhere.player.document.keys import ANSWER, DONE, DRAFT, SNIPPETS
from runhere.player.document.work_file import MOST_WORK_MIB
from runhere.runtime import WEB, scripts

LONGEST_TITLE = 80  # characters of a course's title, in the file's name or in a question
# How each kind of key begins
KEYS_IN_STORAGE = {"done": DONE, "draft": DRAFT, "earlier": EARLIER, "answer": ANSWER}


def work_script(course: Course) -> bytes:
    """The script, with the table of this course above it."""
    with translated(course.words):
        return scripts.joined_module(
            WEB / "course/work-actions.js", COURSE=_table(course), HAND_IN=hand_in_table()
        )


def work_folders(course: Course) -> dict[str, str]:
    """Each folder that has work stored for it, as an address writes it, with its lesson's name.

    The drafts of play.html count as those of a lesson, and so do those of each page's snippets.
    A section's answers are kept with its snippets.
    """
    folders = {f"{quote(name)}/": name for name in (*(each.name for each in course.lessons), PLAY)}
    for page in course.walk():
        exhibits = page.prose.exhibits.values() if page.prose else ()
        has_snippets = any(isinstance(each, Runner) for each in exhibits)
        if has_snippets or (isinstance(page, Section) and page.questions):
            folders[f"{quote(page.name)}/{SNIPPETS}".lstrip("/")] = f"{page.name}/#"
    return folders


def _table(course: Course) -> dict[str, Any]:
    title_words = re.findall(r"\w+", course.title[:LONGEST_TITLE].lower())
    return {
        "title": course.title,
        "lessons": work_folders(course),
        "keys": KEYS_IN_STORAGE,
        "draftVersions": list(FORMATS),
        "fileName": "-".join([*title_words, "work.json"]),
        "hasExercises": course.has_exercises,
        "largest": MOST_WORK_MIB * 2**20,
        "longestTitle": LONGEST_TITLE,
        "words": {
            "nothing": translate("work_nothing"),
            "saved": translate("work_saved", file="{file}", drafts="{drafts}", ticks="{ticks}"),
            "restored": translate("work_restored", drafts="{drafts}", ticks="{ticks}"),
            "answers": translate("work_answers"),
            "kept": translate("work_kept"),
            "skipped": translate("work_skipped", count="{count}"),
            "otherTitle": translate("work_other_title", course="{course}"),
            "whose": translate("handed_in_question", learner="{learner}"),
            "refused": translate("work_refused", file="{file}", why="{why}"),
            "wrong": translate("work_wrong_file"),
            "damaged": translate("work_damaged"),
            "later": translate("work_too_new"),
            "tooLarge": translate("work_too_large", limit=MOST_WORK_MIB),
            "unreadable": translate("work_unreadable"),
            "otherCourse": translate("work_other_course"),
            "empty": translate("work_empty"),
            "noRoom": translate("work_no_room"),
        },
    }
