"""What the scripts need to know of a page's questions: which answers are right, and where kept."""

from typing import Any
from urllib.parse import quote

from runhere.course.model import Lesson, Page
from runhere.course.questions import Quiz, question_id
from runhere.messages import translate
from runhere.player.document.keys import ANSWER, SNIPPETS

LONGEST_PREDICTION = 1000  # characters. A screen holds 768.


def answers_folder(page: Page, is_lesson: bool) -> str:
    """The folder in the keys of a page's answers. A section shares that of its snippets."""
    return f"{quote(page.name)}/{'' if is_lesson else SNIPPETS}".lstrip("/")


def answer_ids(page: Page) -> list[str]:
    """All that a page may store an answer under."""
    ids = [question.id for question in page.questions]
    has_program = isinstance(page, Lesson) and page.plays
    return [*ids, _program_id(page)] if ids and has_program else ids


def questions_table(page: Page, is_lesson: bool, has_program: bool) -> dict[str, Any]:
    """The settings of `web/course/questions/main.js`."""
    return {
        "prefix": ANSWER,
        "folder": answers_folder(page, is_lesson),
        "isLesson": is_lesson,
        "program": _program_id(page) if is_lesson and has_program else None,
        "right": {
            each.id: [each.right] if isinstance(each, Quiz) else each.matches
            for each in page.questions
        },
        "words": {
            "right": translate("quiz_right"),
            "wrong": translate("quiz_wrong"),
            "partly": translate("quiz_partly"),
            "unchosen": translate("quiz_unchosen"),
            "matches": translate("predict_matches"),
            "differs": translate("predict_differs"),
            "untyped": translate("predict_untyped"),
            "unstored": translate("answer_unstored"),
            "left": translate("questions_left", count="{count}"),
        },
    }


def _program_id(page: Page) -> str:
    """That a lesson's program has been run or solved is stored as if it were one more answer."""
    return question_id(page.name)
