"""What an exercise's page needs in order to show its editor before Python has started."""

from typing import NamedTuple

from runhere.author.course.model import Lesson
from runhere.player.document.keys import DRAFT, DraftKey
from runhere.player.document.origins import own_origin
from runhere.player.document.revision import Revision


class Exercise(NamedTuple):
    starter: str  # just as the page's Python will list it
    program: str  # the end of its draft's key, after the folder


def exercise_of(lesson: Lesson) -> Exercise:
    """It needs the lesson's `data`."""
    origin = own_origin("lesson", DraftKey("", lesson.file_name, ""), lesson.data, mending=True)
    return Exercise(Revision(origin, origin.source).text, str(origin.key).removeprefix(DRAFT))
