"""A learner's keys and fingers, as presses on the Spectrum's keyboard and joystick."""

from functools import reduce
from operator import or_

from runhere.hardware.keyboard.legends import chords
from runhere.hardware.keyboard.matrix import SHIFTS
from runhere.hardware.keyboard.presses import NAMED, Chord, Poke, Timed
from runhere.machine.key_text import escape_braces, presses
from runhere.machine.rom48.legends import legend
from runhere.player.pad import CONTROLS, JOYSTICK, SPOTS, held_at
from runhere.player.page.view import Panel, View
from runhere.player.protocol import (
    Authentic,
    Blur,
    Event,
    Joystick,
    KeyDown,
    KeyUp,
    Lift,
    Tap,
    ToggleKeyboard,
    Touch,
)
from runhere.player.workspace import Workspace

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
DIRECTIONS = {
    "ArrowRight": "right",
    "ArrowLeft": "left",
    "ArrowDown": "down",
    "ArrowUp": "up",
    " ": "fire",
}
# By its name for the key's place. Ctrl and Alt stay with the browser's shortcuts.
PLACES = {"ShiftLeft": "CAPS", "ShiftRight": "SYMBOL", "Space": "SPACE"}
LIFTS_ALL = "Meta"  # since a Mac tells of no key that comes up while Command is down
BEYOND_LATIN = "\u0370"  # a keyboard with such letters prints the Latin ones on its keys too


def key_at(code: str) -> str | None:
    """The Spectrum's key in the same place as the one that a browser calls `code`."""
    return code[-1] if code[:-1] in ("Key", "Digit", "Numpad") else PLACES.get(code)


def is_shortcut(event: KeyDown) -> bool:
    """Whether a key is the browser's. AltGr and a Mac's Option make characters, so are not."""
    if event.meta or event.alt_graph:
        return event.meta
    if event.alt:
        return event.key.isalnum() or event.key == " "
    return event.ctrl


class KeysPanel(Panel):
    """Turns the keyboard, the on-screen keys and the pad into input for the Spectrum."""

    def __init__(self, workspace: Workspace, pad: dict[str, str], options: dict[str, str]) -> None:
        self.workspace, self._pad = workspace, pad
        self.input, self.machine = workspace.emulator.input, workspace.emulator.machine
        self.authentic = "authentic" in options
        self.arrows_steer = "joystick" in options or self._pad == JOYSTICK
        self.keyboard_shown = "keyboard" in options
        self._shifts: dict[str, str] = {}  # the fingers that are on a shift
        self._lone_shift: str | None = None  # the finger on one, if nothing was pressed since
        self._latched: set[str] = set()  # shifts tapped on the screen, for the next key
        self._stick: dict[str, int] = {}

    def handle(self, event: Event) -> None:
        match event:
            case KeyDown():
                self._key_down(event)
            case KeyUp():
                self._release(event.code or event.key)
            case Touch():
                self._touch(event.finger, event.keys)
            case Lift():
                self._lift(event.finger)
            case Tap():
                self._touch("tap", event.keys)
                self._lift("tap")
            case Blur():
                self._release_all()
            case Authentic():
                self.authentic = event.checked
                self._release_all()
            case Joystick():
                self.arrows_steer = event.checked
                self._release_all()
            case ToggleKeyboard():
                self.keyboard_shown = not self.keyboard_shown

    def _key_down(self, event: KeyDown) -> None:
        key, finger = event.key, event.code or event.key
        if key == LIFTS_ALL:
            self._release_all()
        if event.repeat or is_shortcut(event):
            return
        if self.arrows_steer and key in DIRECTIONS:
            self._stick[finger] = CONTROLS[DIRECTIONS[key]].kempston
            self._steer()
            if key != " ":
                return
        place = key_at(event.code)
        if key in FUNCTION_KEYS:
            self._press(finger, NAMED[FUNCTION_KEYS[key]])
        elif self.authentic and place:
            self._press(finger, (place,))
        elif len(key) == 1 and (typed := chords(key)):
            if len(typed) == 1:
                self.input.press(finger, typed[0])
            else:
                self.input.type(escape_braces(key))
        elif len(key) == 1 and key.isalpha() and key >= BEYOND_LATIN and place:
            self._press(finger, (place,))

    def _touch(self, finger: str, keys: str) -> None:
        if keys in SPOTS:
            self._work_pad(finger, keys)
            return
        self._stick.pop(finger, None)  # it may have slid from the pad
        self._steer()
        typed = presses(keys)
        if len(typed) == 1 and not isinstance(typed[0], Timed | Poke):
            self._press(finger, typed[0])
        else:
            self.input.type(keys)

    def _work_pad(self, finger: str, place: str) -> None:
        pad = self._pad if self.workspace.document.origin.of_lesson else JOYSTICK
        chord, self._stick[finger] = held_at(place, pad)
        self._steer()
        if chord:
            self.input.press(finger, chord)
        else:
            self.input.release(finger)

    def _lift(self, finger: str) -> None:
        if self._lone_shift == finger:
            self._latched ^= {self._shifts[finger]}
        self._release(finger)

    def _press(self, finger: str, keys: Chord) -> None:
        others = (*self._shifts.values(), *self._latched)
        chord = tuple(dict.fromkeys((*others, *keys)))
        is_shift = keys[0] in SHIFTS and len(keys) == 1
        if is_shift:
            self._shifts[finger] = keys[0]
        self._lone_shift = finger if is_shift and len(chord) == 1 else None
        if not self._lone_shift:
            self._latched.clear()
        self.input.press(finger, chord)

    def _release(self, finger: str) -> None:
        self._shifts.pop(finger, None)
        self._stick.pop(finger, None)
        if self._lone_shift == finger:
            self._lone_shift = None
        self._steer()
        self.input.release(finger)

    def _release_all(self) -> None:
        for finger in {*self._shifts, *self._stick}:
            self._release(finger)
        self.input.release()

    def _steer(self) -> None:
        self.input.steer(reduce(or_, self._stick.values(), 0))

    def draw(self, view: View) -> None:
        view.show("keyboard", self.keyboard_shown)
        view.aria("keyboard-button", "expanded", self.keyboard_shown)
        view.set("authentic", "checked", self.authentic)
        view.set("joystick", "checked", self.arrows_steer)
        for shift in SHIFTS:
            view.aria(f"key-{shift}", "pressed", shift in self._latched)
        if self.keyboard_shown:
            shifts = {*self._shifts.values(), *self._latched}
            view.set("keyboard", "@data-legend", legend(self.machine.computer, shifts))
