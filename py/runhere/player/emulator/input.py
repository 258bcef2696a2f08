"""Keys and the joystick on their way into the machine. Each change is recorded, for rewinding."""

from collections import deque
from collections.abc import Callable

from runhere.errors import RunHereError
from runhere.hardware.keyboard.key_state import LIVE_PATIENCE
from runhere.hardware.keyboard.keyboard import Keyboard
from runhere.hardware.keyboard.presses import Chord, Poke, Timed
from runhere.machine.key_text import presses, split_keys
from runhere.machine.machine import WAIT_LIMIT, Machine
from runhere.messages import translate
from runhere.player.emulator.history import History

SCRIPT_FRAMES = 600  # shared out between a script's keys, within these bounds for each:
QUICKEST_KEY, SLOWEST_KEY = 4, 35


class Input:
    """Passes live and scripted input to the machine, and records it in the history."""

    def __init__(self, machine: Machine, history: History, resume: Callable[[], None]) -> None:
        """A key that is pressed in the past calls `resume`, to play on from there."""
        self._machine, self._history, self._resume = machine, history, resume
        self.refusal = ""  # why the last text could not be typed, until there is other input
        self._stick = 0
        self._stick_taps = 0  # so that a push shorter than a frame is still seen
        self._script: deque[str] | None = None
        self._script_gap = self._script_due = 0

    @property
    def held(self) -> bool:
        """Whether a key or the joystick is held, or the joystick's release is yet to be seen."""
        machine = self._machine
        return bool(
            machine.keyboard.fingers or self._stick or self._stick_taps or machine.ula.joystick
        )

    @property
    def scripted(self) -> bool:
        """Whether a try's keys are still being typed."""
        return self._script is not None

    def begin(self) -> None:
        """Forget the last run's script and error message."""
        self.refusal, self._script = "", None

    def press(self, finger: str, keys: Chord) -> None:
        """Hold some keys down with one finger."""
        self._change(lambda keyboard: keyboard.press(finger, keys))

    def release(self, finger: str | None = None) -> None:
        """Lift one finger, or all. In the past this does nothing, as resuming lifts them."""
        keyboard = self._machine.keyboard
        held = keyboard.fingers if finger is None else keyboard.holds(finger)
        if held and not self._history.in_past:
            keyboard.release(finger)
            self._history.record_input()

    def type(self, text: str) -> None:
        """Type text that is written as for `--keys`, or set `refusal` if it is invalid."""
        try:
            typed = presses(text)
        except RunHereError as error:
            self.refusal = translate("nothing_typed", cause=error)
        else:
            self._change(lambda keyboard: keyboard.type(typed))

    def steer(self, directions: int) -> None:
        """Set the joystick's bits for the frames to come."""
        self._stick, self._stick_taps = directions, self._stick_taps | directions & ~self._stick

    def play_script(self, text: str) -> None:
        """Type into the run that has just begun, at a pace that the eye can follow.

        Where time matters, the keys keep to their own, which is that of the try's verdict.
        """
        direct = not self._machine.keyboard.queued
        if direct or any(isinstance(press, Timed | Poke) for press in presses(text)):
            self._script, self._machine.keyboard.patience = deque(), WAIT_LIMIT
            self.type(text)
            return
        self._script = deque(split_keys(text))
        share = SCRIPT_FRAMES // max(len(self._script), 1)
        self._script_gap = self._script_due = max(QUICKEST_KEY, min(share, SLOWEST_KEY))

    def end_script(self) -> None:
        """Drop the keys that a try's script has yet to type."""
        if self._script:
            self._script.clear()

    def before_frames(self) -> None:
        """Apply the joystick, and type the script's next key if it is due."""
        machine = self._machine
        stick, self._stick_taps = self._stick | self._stick_taps, 0
        if stick != machine.ula.joystick:
            machine.ula.joystick = stick
            self._history.record_input()
        if self._script is None:
            return
        if not machine.keyboard.idle:
            self._script_due = machine.frames + self._script_gap
        elif not self._script:
            self._script, machine.keyboard.patience = None, LIVE_PATIENCE
            self._history.record_input()
        elif machine.frames >= self._script_due:
            machine.keyboard.patience = WAIT_LIMIT
            self.type(self._script.popleft())

    def _change(self, change: Callable[[Keyboard], None]) -> None:
        self.refusal = ""
        if not self._history.stretches:
            return  # nothing has been started
        if self._history.in_past:
            self._resume()
        change(self._machine.keyboard)
        self._history.record_input()
