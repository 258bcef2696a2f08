"""All that the head start's script must know of the Spectrum, worked out by the player's own rules.

A *stroke* is the arguments of the core's `type_keys`.
"""

import json
import zlib
from functools import cache
from itertools import product
from string import ascii_uppercase, digits
from typing import Any

from runhere.course.head_start.machines import StoredMachine, switched_on
from runhere.course.model import Lesson, asset_path
from runhere.games.table import program_game
from runhere.hardware.beeper import SAMPLE_RATE
from runhere.hardware.charset import FIRST_BLOCK, screen_char
from runhere.hardware.keyboard.keyboard import stroke_of
from runhere.hardware.keyboard.keystrokes import EVERY_FINGER
from runhere.hardware.keyboard.matrix import SHIFTS, sides
from runhere.hardware.monitor import WIDTH
from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.system import NO_REPORT, System
from runhere.machine.engine.wasm import module
from runhere.machine.key_text import escape_braces, presses, split_keys
from runhere.machine.power import spare_machine
from runhere.machine.rom48.reports import Report, err_nr_of
from runhere.messages import translate
from runhere.player import protocol as events
from runhere.player.emulator import pace
from runhere.player.emulator.screen_text import LOOK_EVERY
from runhere.player.pad import SPOTS, held_at
from runhere.player.protocol import Event, KeyDown
from runhere.player.run.ending import INTERRUPTIONS, STOP
from runhere.player.run.keys import BEYOND_LATIN, FUNCTION_KEYS, LIFTS_ALL, is_shortcut, key_at
from runhere.player.run.narrator import NOT_WORDS, WITH_ANYTHING, WITH_WORDS
from runhere.player.run.output import QUIET_BATCH, UNSHOWN_FRAMES

Stroke = tuple[int, int, int]

OPTIONS = ("engine", "authentic", "joystick")  # in a page's address, each of which needs Python
# What the script does with each event, or with a host's message. Any other event waits for Python.
ACTIONS: dict[str, tuple[type[Event] | str, ...]] = {
    "restart": (events.Run, events.Reset, events.PlayAgain, "reset"),
    "togglePause": (events.Pause,),
    "pause": ("pause",),
    "resume": ("run",),
    "mute": (events.Mute,),
    "keyDown": (events.KeyDown,),
    "button": (events.Touch, events.Tap),
    "point": (events.Point,),
    "lift": (events.KeyUp, events.Lift),
    "liftAll": (events.Blur,),
    # Python need not have the machine to handle these
    "tell": (
        events.Visibility,
        events.Intersection,
        events.AddressChanged,
        events.StorageChanged,
        events.Select,
    ),
    # These wait for Python
    "wait": ("check",),
    "type": (events.PasteOnScreen, "type"),  # but not for one that has failed
    "replace": ("load",),
    "try": (events.PlayTry,),
}
LEADING = ("type", "replace")  # while one waits, all that follows waits behind it
# These also act at once.
URGENT = ("restart", "togglePause", "pause", "resume", "mute", "lift", "liftAll")


@cache
def shared_files() -> dict[str, bytes]:
    """The files that every lesson's head start needs, by name, in the order that it takes them."""
    table = json.dumps(_shared_table(), separators=(",", ":")).encode()
    files = {"core.bin": module(System), "system.bin": switched_on(), "table.bin": table}
    return {name: zlib.compress(data, level=9) for name, data in files.items()}


def _shared_table() -> dict[str, Any]:
    typed = {
        char: escape_braces(char) for char in ("^", "`", *map(screen_char, range(32, FIRST_BLOCK)))
    }
    typed |= {key: f"{{{name}}}" for key, name in FUNCTION_KEYS.items()}
    codes = [f"Key{letter}" for letter in ascii_uppercase] + [f"Digit{each}" for each in digits]
    return {
        "at": _addresses(),
        "keys": {key: [_modifiers(key), *_strokes(text)] for key, text in typed.items()},
        "places": {code: str(key_at(code)).lower() for code in codes},
        "byPlace": f"^(?=[{BEYOND_LATIN}-\uffff])\\p{{L}}$",
        "everyFinger": EVERY_FINGER,
        "notWords": NOT_WORDS.pattern,
        "noReport": NO_REPORT,
        "rowBytes": 4 * WIDTH,
        "unshown": UNSHOWN_FRAMES,
        "lookEvery": LOOK_EVERY,
        "frame": pace.FRAME,
        "mostOwed": (pace.MOST_OWED - 1) * pace.FRAME,
        "rest": (QUIET_BATCH - 1) * pace.FRAME,
        "rate": SAMPLE_RATE,
        "lead": pace.LEAD,
        "leastLead": pace.LEAST_LEAD,
        "mostLead": pace.MOST_LEAD,
        "actions": {
            f"host {each}" if isinstance(each, str) else each.type: action
            for action, triggers in ACTIONS.items()
            for each in triggers
        },
        "leading": LEADING,
        "urgent": URGENT,
        "liftsAll": LIFTS_ALL,
    }


def lessons_table(lesson: Lesson, stored: StoredMachine, root: str) -> dict[str, Any]:
    """The head start's settings for one lesson. Shift buttons are left for Python to latch."""
    shifts = [[(shift,)] for shift in SHIFTS]
    buttons = {
        keys: _strokes(keys) for keys in split_keys(lesson.buttons) if presses(keys) not in shifts
    }
    for place in SPOTS:
        chord, _ = held_at(place, lesson.pad)
        buttons[place] = [(*sides(chord), 0)] if chord else []
    game = program_game(lesson.rules)
    shared = (asset_path(name, data) for name, data in shared_files().items())
    squares = game.board.SQUARES if game else ()
    return {
        "files": [root + path for path in (*shared, stored.path)],
        "options": OPTIONS,
        "randomPlaces": stored.random_places,
        "forPython": {"deck": stored.deck, "notes": stored.notes},
        "buttons": buttons,
        "squares": [[*map(_short, each[:4]), _strokes(each.keys)] for each in squares],
        "moves": game.board.moves_on_screen() if game else (),
        "worthSaying": WITH_WORDS if game else WITH_ANYTHING,
        "endings": _endings(),
        "completes": not lesson.is_exercise,
        "words": {"pause": translate("pause"), "resume": translate("resume")},
    }


def _endings() -> dict[str, str]:
    """An interruption is only said to have stopped, since it takes Python to continue."""
    stopped = (str(err_nr_of(Report(code, "", 0, 0))) for code in (STOP, *INTERRUPTIONS))
    return dict.fromkeys(stopped, translate("ending_stopped")) | {
        str(rom.NO_ERROR): translate("ending_finished"),
        "error": translate("ending_error", line="{line}"),
    }


def _short(fraction: float) -> float:
    return round(fraction, 4)


def _strokes(text: str) -> list[Stroke]:
    return list(map(stroke_of, presses(text)))


def _modifiers(key: str) -> int:
    """A bit for each state of Ctrl, Alt, Meta and AltGr, counted in binary, in which it types."""
    states = enumerate(product((False, True), repeat=4))
    return sum(1 << bit for bit, held in states if not is_shortcut(KeyDown(key, "", False, *held)))


def _addresses() -> dict[str, int]:
    machine = spare_machine()
    system, beeper, engine = machine.computer, machine.ula.beeper, machine.engine
    wanted = {
        system: ("frames", "held_at", "err_nr", "err_line"),
        system.activity: ("waiting",),
        system.monitor: ("pixels", "top", "bottom"),
        beeper: ("samples", "count", "silent"),
    }
    text = engine.field(system.screen_text, "text")
    return {
        **{name: engine.field(part, name).address for part in wanted for name in wanted[part]},
        "text": text.address,
        "textEnd": text.address + text.size,
        "stateEnd": engine.state_size,
    }
