"""What the templates are given: all that can be worked out from a lesson before the page runs."""

import re
from base64 import b64encode
from dataclasses import asdict
from functools import cached_property
from html import escape
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from runhere.course.head_start.machines import StoredMachine
from runhere.course.head_start.tables import lessons_table
from runhere.course.model import Lesson
from runhere.course.pages.listings import listing_of
from runhere.course.pages.questions import LONGEST_PREDICTION
from runhere.course.pages.scripts import OUTDATED, PATIENCE, script_words
from runhere.course.pages.starter import Starter, starter_of
from runhere.course.pages.work import KEYS_IN_STORAGE
from runhere.course.prose.graphics import svg
from runhere.formats import MAX_FILE_BYTES
from runhere.games.table import page_game, program_game
from runhere.grading.cases import first_case
from runhere.hardware.beeper import SAMPLE_RATE
from runhere.hardware.keyboard.legends import KEYS
from runhere.hardware.monitor import HEIGHT, WIDTH
from runhere.hardware.rom48.screen_text import DRAWING
from runhere.hardware.spectrum48 import SPECTRUM_48K
from runhere.messages import translate
from runhere.messages.markup import translate_html
from runhere.player.document.keys import ANSWER, DONE
from runhere.player.pad import CONTROLS, spot
from runhere.player.pad_markup import labelled, pads_html
from runhere.player.protocol import PageLesson
from runhere.player.run.keys import FUNCTION_KEYS

AMSTRAD = (
    "Amstrad allow the Spectrum's ROM to be redistributed with emulators, and keep its copyright."
)
KEY_LABELS = {"CAPS": "CAPS SHIFT", "SYMBOL": "SYMBOL SHIFT"}
ON_THE_KEYS = {"RANDOMIZE": "RAND", "CONTINUE": "CONT"}  # as the machine shortens them
CONFIRMATION = 8000  # milliseconds for which a button says that it has copied
LONG_PRESS = 600  # milliseconds after which a finger that rests on a key is not going to scroll
DEAD_ZONE = 0.5  # of a gamepad stick's travel
GAMEPAD = [{"keys": spot(name), **control._asdict()} for name, control in CONTROLS.items()]
HEADROOM = 2000  # milliseconds for which Python's download may wait for the head start's


def in_words(screen: str) -> str:
    """A screen's text without its drawing and empty space, as a picture's alternative text."""
    rows = (" ".join(row.replace(DRAWING, " ").split()) for row in screen.split("\n"))
    return "\n".join(filter(None, rows))


def with_code(hint: str) -> Markup:
    """Render a hint's `code` spans. Full Markdown would take n*2*3 for emphasis."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", escape(hint)))


def shared_content() -> dict[str, Any]:
    """The constants and helpers that every template can use."""
    return {
        "done_key": DONE,
        "answer_key": ANSWER,
        "patience": PATIENCE,
        "amstrad": AMSTRAD,
        "translate": translate,
        "model_name": SPECTRUM_48K.name,
        "translate_html": translate_html,
        "width": WIDTH,
        "height": HEIGHT,
        "keyboard": KEYS,
        "on_the_keys": ON_THE_KEYS,
        "key_labels": KEY_LABELS,
        "udg_svg": lambda udg: Markup(svg(udg)),
        "confirmation": CONFIRMATION,
        "shown_keys": lambda attempt: first_case(attempt).keys,
        "longest_prediction": LONGEST_PREDICTION,
        "labelled": labelled,
        "in_words": in_words,
        "with_code": with_code,
        "page_game": page_game,
        "program_game": program_game,
    }


class LessonContent:
    """The values that a lesson's page and its embed share, each worked out once."""

    def __init__(self, lesson: Lesson, stored: StoredMachine | None) -> None:
        self._lesson, self._stored, self.shown = lesson, stored, listing_of(lesson)

    @cached_property
    def starter(self) -> Starter:
        """With this, the script can open the editor before Python is there."""
        return starter_of(self._lesson)

    @property
    def snippet(self) -> str:
        """The HTML that embeds the lesson. An exercise's frame includes the editor."""
        page, width, height = ("embed.html", 660, 640)
        if self._lesson.is_exercise:
            page, width, height = ("embed.html?listing", 1100, 800)
        return (
            f'<iframe src="{page}" title="{escape(self._lesson.title)}" width="{width}" '
            f'height="{height}" allowfullscreen style="border:0;max-width:100%"></iframe>'
        )

    def for_the_player(self, embedded: bool) -> dict[str, Any]:
        """The template values for the player's buttons, pad and listing."""
        lesson = self._lesson
        return {
            "pads": Markup(pads_html(lesson.buttons, lesson.pad, queue=lesson.queue)),
            "listing": self.shown.html if self._listed(embedded) else "",
        }

    def config(
        self, root: str, runtime: str, words: dict[str, str], embedded: bool
    ) -> dict[str, Any]:
        """The settings of the player's script, which `web/types.d.ts` declares as `Config`."""
        lesson, game = self._lesson, page_game(self._lesson.rules)
        home = f"{root}{quote(lesson.name)}/"
        return {
            "worker": f"{root}{runtime}/worker.js",
            "program": lesson.file_name and root + quote(lesson.program_path),
            "home": home,
            "listedAt": f"{home}index.html" if embedded and self.shown.size else "",
            "preload": not embedded,
            "startsItself": bool(game),
            "ideAlone": not lesson.file_name,  # show the listing unless the page is in an iframe
            "keys": game.keys if game else f"^(.|{'|'.join(FUNCTION_KEYS)})$",
            "storageKeys": KEYS_IN_STORAGE,
            "largest": MAX_FILE_BYTES,
            "patience": PATIENCE,
            "outdated": [each.type for each in OUTDATED],
            "sampleRate": SAMPLE_RATE,
            "longPress": LONG_PRESS,
            "deadZone": DEAD_ZONE,
            "gamepad": [] if game else GAMEPAD,
            "headroom": HEADROOM,
            "confirmation": CONFIRMATION,
            "words": script_words(),
            "headStart": self._stored and lessons_table(lesson, self._stored, root),
            "lesson": vars(self._page_lesson(words, embedded)),
        }

    def _page_lesson(self, words: dict[str, str], embedded: bool) -> PageLesson:
        lesson = self._lesson
        return PageLesson(
            name=lesson.name,
            has_program=bool(lesson.file_name),
            rules=lesson.rules,
            tries=[asdict(attempt) for attempt in lesson.tries],
            program_rules=[list(rule) for rule in lesson.program_rules],
            changes={str(line): change for line, change in self.shown.step.marks.items()},
            listed=self._listed(embedded),
            words=words,
            is_listing=lesson.is_listing,
            queue=lesson.queue,
            is_exercise=lesson.is_exercise,
            hints=list(lesson.hints),
            solution=lesson.solution,
            files={name: b64encode(data).decode() for name, data in lesson.files.items()},
            dialect=lesson.dialect,
            pad=lesson.pad,
            play="../" * (lesson.name.count("/") + 1) + "play.html",
        )

    def _listed(self, embedded: bool) -> bool:
        """Most embeds never show a listing. One that does takes it from the lesson's page."""
        return bool(self.shown.size) and not embedded
