"""The questions that a page asks, each with the answers that are right."""

import hashlib
import json
from base64 import urlsafe_b64encode
from typing import NamedTuple

from runhere.course.exhibits import Listing

ID_LENGTH = 6  # characters. An LMS has little room, and each answer is stored with one.


class Quiz(NamedTuple):
    """A `quiz` block. An answer to it is the letters of what was chosen, in alphabetical order."""

    id: str
    letters: str  # one for each choice, in the page's order
    right: str


class Prediction(NamedTuple):
    """A `predict` block. An answer to it is any text."""

    id: str
    listing: Listing
    keys: str  # that the program is given
    output: str  # as it is on the screen
    matches: tuple[str, ...]  # each way to write that, with no empty row or spare space


Question = Quiz | Prediction


def question_id(*parts: str) -> str:
    """What an answer is stored under. It is made from all that decides whether that is right, so
    it outlasts reordering, and an edited question starts afresh. A change here loses answers."""
    digest = hashlib.sha256(json.dumps(parts).encode()).digest()
    return urlsafe_b64encode(digest).decode()[:ID_LENGTH]
