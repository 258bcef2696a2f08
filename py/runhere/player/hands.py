"""A learner's keys, fingers and pasted text, as presses on the Spectrum's keyboard."""

from collections import deque
from collections.abc import Callable

from runhere.basic.keys import chords
from runhere.errors import RunHereError
from runhere.machine.input.keyboard import LIVE_PATIENCE, SHIFTS, Keyboard
from runhere.machine.input.typed import NAMED, Chord, literal, pieces, presses
from runhere.machine.machine import WAIT_LIMIT
from runhere.player.runner import Runner
from runhere.player.view import Event, Part, View

# By the browser's name for the key's meaning
FUNCTION_KEYS = {
    "Enter": "ENTER",
    "Backspace": "DELETE",
    "Delete": "DELETE",
    "Escape": "BREAK",
    "ArrowLeft": "LEFT",
    "ArrowRight": "RIGHT",
    "ArrowUp": "UP",
    "ArrowDown": "DOWN",
}
JOYSTICK = {"ArrowRight": 1, "ArrowLeft": 2, "ArrowDown": 4, "ArrowUp": 8, " ": 16}
# By its name for the key's place. Ctrl and Alt stay with the browser's shortcuts.
PLACES = {"ShiftLeft": "CAPS", "ShiftRight": "SYMBOL", "Space": "SPACE"}
BEYOND_LATIN = "\u0370"

NOT_TYPED = "Nothing was typed:"

DEMONSTRATION_FRAMES = 600  # shared out between a try's keys, within these bounds for each:
QUICKEST_KEY, SLOWEST_KEY = 4, 35


def key_at(code: str) -> str | None:
    """The Spectrum's key in the same place as the one that a browser calls `code`."""
    return code[-1] if code[:-1] in ("Key", "Digit", "Numpad") else PLACES.get(code)


def is_shortcut(event: Event) -> bool:
    """AltGr, which Windows also reports as Ctrl with Alt, and a Mac's Option make characters."""
    if event["meta"] or event["altGraph"]:
        return bool(event["meta"])
    if event["alt"]:
        return bool(event["key"].isalnum() or event["key"] == " ")
    return bool(event["ctrl"])


class Hands(Part):
    def __init__(self, view: View, runner: Runner) -> None:
        self.view, self.runner = view, runner
        self.authentic = self.arrows_steer = self.keyboard_shown = False
        self.shifts: dict[str, str] = {}  # the fingers that are on a shift
        self.lone_shift: str | None = None  # the finger on one, if nothing was pressed since
        self.latched: set[str] = set()  # shifts tapped on the screen, for the next key
        self.stick: dict[str, int] = {}
        self.stick_taps = 0  # so that a push shorter than a frame is still seen
        self.refused_in: int | None = None  # the run, if the last text could not be typed
        self.script: deque[str] = deque()
        self.script_run = self.script_gap = self.script_due = 0

    def on_open(self, event: Event) -> None:
        self.authentic, self.arrows_steer = (
            "authentic" in event["query"],
            "joystick" in event["query"],
        )
        self.keyboard_shown = "keyboard" in event["query"]

    def on_authentic(self, event: Event) -> None:
        self.authentic = event["checked"]
        self.on_blur(event)

    def on_joystick(self, event: Event) -> None:
        self.arrows_steer = event["checked"]
        self.on_blur(event)

    def on_keyboard(self, event: Event) -> None:
        self.keyboard_shown = not self.keyboard_shown

    def on_keydown(self, event: Event) -> None:
        key, finger = event["key"], event["code"] or event["key"]
        if key == "Meta":  # a Mac tells of no key that comes up while Command is down
            self.on_blur(event)
        if event["repeat"] or is_shortcut(event):
            return
        if self.arrows_steer and key in JOYSTICK:
            self.stick[finger] = JOYSTICK[key]
            self.stick_taps |= JOYSTICK[key]
            if key != " ":
                return
        place = key_at(event["code"])
        if key in FUNCTION_KEYS:
            self._press(finger, NAMED[FUNCTION_KEYS[key]])
        elif self.authentic and place:
            self._press(finger, (place,))
        elif len(key) == 1 and (typed := chords(key)):
            if len(typed) == 1:
                self._edit(lambda keyboard: keyboard.press(finger, typed[0]))
            else:
                self._edit(lambda keyboard: keyboard.type(typed))
        elif len(key) == 1 and key.isalpha() and key >= BEYOND_LATIN and place:
            self._press(finger, (place,))  # such keyboards print the Latin letter there too

    def on_keyup(self, event: Event) -> None:
        self._release(event["code"] or event["key"])

    def on_touch(self, event: Event) -> None:
        """A finger lands on one of the page's keys, whose `value` is typed text."""
        typed = presses(event["value"])
        if len(typed) == 1:
            self._press(event["finger"], typed[0])
        else:
            self.type(event["value"])

    def on_lift(self, event: Event) -> None:
        if self.lone_shift == event["finger"]:
            self.latched ^= {self.shifts[event["finger"]]}
        self._release(event["finger"])

    def on_tap(self, event: Event) -> None:
        """One of the page's keys is pressed from a keyboard or a screen reader."""
        self.on_touch(event | {"finger": "tap"})
        self.on_lift(event | {"finger": "tap"})

    def on_blur(self, event: Event) -> None:
        self.stick.clear()
        for finger in {*self.shifts, *self.runner.machine.keyboard.fingers}:
            self._release(finger)

    def on_paste(self, event: Event) -> None:
        self.type(literal(event["text"]))

    def type(self, text: str) -> None:
        try:
            typed = presses(text)
        except RunHereError as error:
            self.runner.notice, self.refused_in = f"{NOT_TYPED} {error}.", self.runner.runs
        else:
            self._edit(lambda keyboard: keyboard.type(typed))

    def demonstrate(self, text: str) -> None:
        """Type into the run that has just begun, at a pace that the eye can follow."""
        self.script, self.script_run = deque(pieces(text)), self.runner.runs
        share = DEMONSTRATION_FRAMES // max(len(self.script), 1)
        self.script_gap = self.script_due = max(QUICKEST_KEY, min(share, SLOWEST_KEY))

    def on_tick(self, event: Event) -> None:
        runner, machine = self.runner, self.runner.machine
        if runner.state != "running":
            return
        stick, self.stick_taps = self.stick_taps | sum(set(self.stick.values())), 0
        if stick != machine.ula.joystick:
            machine.ula.joystick = stick
            runner.history.record_input()
        if self.script_run == runner.runs and (self.script or not machine.keyboard.idle):
            self._follow_script()
        elif self.script_run:
            self.script_run = 0
            self._edit(lambda keyboard: setattr(keyboard, "patience", LIVE_PATIENCE))

    def _follow_script(self) -> None:
        machine = self.runner.machine
        if not machine.keyboard.idle:
            self.script_due = machine.frames + self.script_gap
        elif machine.frames >= self.script_due:
            machine.keyboard.patience = WAIT_LIMIT
            self.type(self.script.popleft())

    def _press(self, finger: str, keys: Chord) -> None:
        others = (*self.shifts.values(), *self.latched)
        chord = tuple(dict.fromkeys((*others, *keys)))
        is_shift = keys[0] in SHIFTS and len(keys) == 1
        if is_shift:
            self.shifts[finger] = keys[0]
        self.lone_shift = finger if is_shift and len(chord) == 1 else None
        if not self.lone_shift:
            self.latched.clear()
        self._edit(lambda keyboard: keyboard.press(finger, chord))

    def _release(self, finger: str) -> None:
        self.shifts.pop(finger, None)
        self.stick.pop(finger, None)
        if self.lone_shift == finger:
            self.lone_shift = None
        # In the past the fingers are old ones, which all come up when play goes on.
        down = finger in self.runner.machine.keyboard.fingers
        if down and self.runner.history.newest is None:
            self._edit(lambda keyboard: keyboard.release(finger))

    def _edit(self, change: Callable[[Keyboard], None]) -> None:
        self.refused_in = None
        if self.runner.runs:
            if self.runner.history.newest is not None:
                self.runner.resume()
            change(self.runner.machine.keyboard)
            self.runner.history.record_input()

    def refresh(self, now: float) -> None:
        if self.runner.history.newest is not None:
            self.script.clear()
        if self.refused_in != self.runner.runs and self.runner.notice.startswith(NOT_TYPED):
            self.runner.notice = ""
        self.runner.steered = bool(
            self.stick or self.stick_taps or self.runner.machine.ula.joystick
        )
        self.view.show("keyboard", self.keyboard_shown)
        self.view.set("keyboard-button", "@aria-expanded", str(self.keyboard_shown).lower())
        self.view.set("authentic", "checked", self.authentic)
        self.view.set("joystick", "checked", self.arrows_steer)
        for shift in SHIFTS:
            self.view.pressed(f"key-{shift}", shift in self.latched)
