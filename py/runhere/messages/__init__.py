"""The page's own words, in one table, so that a course's `[words]` can translate them.

    translate("contents")
    with translated({"contents": "Obsah"}): ...

A name, once released, stays: authors' files hold it. Braces mark what `translate` fills in.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

from runhere.messages import (
    assembly,
    course,
    debugger,
    editor,
    exercises,
    games,
    player,
    questions,
    tries,
)

# In the order in which `runhere words` prints them
PARTS = (course, questions, player, editor, assembly, debugger, exercises, tries, games)
ENGLISH = {name: text for part in PARTS for name, text in part.WORDS.items()}

_own: ContextVar[Mapping[str, str]] = ContextVar("words", default=ENGLISH)


def translate(name: str, /, **values: object) -> str:
    """The message of this name in the course's language, with its placeholders filled in."""
    return message_template(name).format_map(values)


def message_template(name: str) -> str:
    """The same message with its placeholders unfilled."""
    return _own.get().get(name, ENGLISH[name])


@contextmanager
def translated(own: Mapping[str, str]) -> Iterator[None]:
    """Within this context, `translate` prefers these words to the English."""
    token = _own.set(own)
    try:
        yield
    finally:
        _own.reset(token)
