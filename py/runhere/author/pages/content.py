"""What the templates are given: all that can be worked out from a lesson before the page runs."""

from dataclasses import asdict
from html import escape
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from runhere.author.course.model import Course, Lesson
from runhere.author.pages.exercise import exercise_of
from runhere.author.pages.scripts import PATIENCE, script_words
from runhere.basic.changes import Changes, changes, new_keywords
from runhere.basic.keys import KEYS, note
from runhere.basic.lister import listing
from runhere.basic.program import Program
from runhere.core.monitor import HEIGHT, WIDTH
from runhere.formats import MAX_FILE_BYTES
from runhere.games import Match
from runhere.games.strategy import LEVELS
from runhere.machine.input.typed import pieces
from runhere.player.languages.basic.markup import listing_html, marks_of
from runhere.player.run.keys import FUNCTION_KEYS
from runhere.words import say
from runhere.words.markup import say_html

AMSTRAD = (
    "Amstrad allow the Spectrum's ROM to be redistributed with emulators, and keep its copyright."
)
KEY_LABELS = {"CAPS": "CAPS SHIFT", "SYMBOL": "SYMBOL SHIFT"}
CONFIRMATION = 8000  # milliseconds for which a button says that it has copied
LONGEST_IN_EMBED = 8000  # bytes of program. A longer listing is left to Python, to start sooner.


def labelled(typed: str) -> list[tuple[str, str]]:
    """Each key of some typed text, with what a button for it should say."""
    names = {" ": "SPACE", "\n": "ENTER", "{{": "{"}
    return [(each, names.get(each) or each.strip("{}") or each) for each in pieces(typed)]


def shared_content() -> dict[str, Any]:
    return {
        "say": say,
        "say_html": say_html,
        "width": WIDTH,
        "height": HEIGHT,
        "keyboard": KEYS,
        "key_labels": KEY_LABELS,
        "labelled": labelled,
        "exercise_of": exercise_of,
        "match": Match(),
        "levels": LEVELS,
    }


def _changes(lesson: Lesson) -> Changes:
    if lesson.previous and lesson.program:
        return changes(lesson.previous, lesson.program)
    return Changes((), (), ())


def _step_lines(program: Program, step: Changes) -> str:
    """What to paste into the step before. A bare number deletes its line."""
    changed = marks_of(step)
    typed = listing(Program(tuple(line for line in program.lines if line.number in changed)))
    return typed + "".join(f"{number}\n" for number in step.deleted)


def _listed(lesson: Lesson, embedded: bool) -> bool:
    program = lesson.program
    return bool(program and (not embedded or len(program.to_bytes()) <= LONGEST_IN_EMBED))


def lesson_content(lesson: Lesson, course: Course, embedded: bool) -> dict[str, Any]:
    program, step = lesson.program, _changes(lesson)
    html = listing_html(program, marks_of(step)) if program and _listed(lesson, embedded) else ""
    keywords = new_keywords(lesson.previous, program) if program and not embedded else []
    earlier = (each for each in course.lessons if each.name == lesson.previous_name)
    return {
        "buttons": labelled(lesson.buttons),
        "listing": Markup(html),
        "changes": step,
        "step_lines": _step_lines(program, step) if program and step.sentence else "",
        "previous": next(earlier, None) if lesson.previous_name else None,
        "notes": [(keyword, note(keyword)) for keyword in keywords],
        "snippet": (
            f'<iframe src="embed.html" title="{escape(lesson.title)}" width="660" height="640" '
            'allowfullscreen style="border:0;max-width:100%"></iframe>'
        ),
    }


def player_config(lesson: Lesson, home: str, worker: str, embedded: bool) -> dict[str, Any]:
    """For the script, which passes `lesson` on to Python. `home` is the lesson's folder."""
    is_match = lesson.rules == "match"
    return {
        "worker": worker,
        "home": home,
        "preload": not embedded,
        "startsItself": is_match,
        "ideAlone": not lesson.file_name,  # show the listing unless the page is in an iframe
        "keys": "^[1-9nN]$" if is_match else f"^(.|{'|'.join(FUNCTION_KEYS)})$",
        "largest": MAX_FILE_BYTES,
        "patience": PATIENCE,
        "confirmation": CONFIRMATION,
        "words": script_words(),
        "lesson": {
            "file": lesson.file_name and home + quote(lesson.file_name),
            "rules": lesson.rules,
            "tries": [asdict(attempt) for attempt in lesson.tries],
            "changes": marks_of(_changes(lesson)),
            "listed": _listed(lesson, embedded),
            "words": {},
            "clear": lesson.clear,
            "queue": lesson.queue,
            "mending": lesson.mending,
            "hints": lesson.hints,
            "solution": lesson.solution,
            "play": "../play.html",
        },
    }
