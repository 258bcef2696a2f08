"""A lesson's tries on its page: played to be watched, and marked against a changed program."""

from collections import deque
from functools import cache

from runhere.errors import RunHereError
from runhere.lesson.tries import Try, faults
from runhere.machine.machine import Machine
from runhere.machine.power import new_machine
from runhere.player.hands import Hands
from runhere.player.view import Event, Part, View

REST = 50  # milliseconds between the markings of two tries, in which the program gets its frames


@cache
def _examiner() -> Machine:
    """A second machine, so that marking does not disturb the one on show."""
    return new_machine()


class Exercises(Part):
    def __init__(self, view: View, hands: Hands, tries: list[Try]) -> None:
        self.view, self.hands, self.runner, self.tries = view, hands, hands.runner, tries
        self.unmarked: deque[int] = deque()
        self.passed = 0
        self.due = 0.0

    def on_try(self, event: Event) -> None:
        attempt = self.tries[int(event["value"])]
        self.runner.start(attempt.seed)
        self.hands.demonstrate(attempt.keys)
        self.view.do("screen", "focus")

    def mark_all(self, now: float) -> None:
        self.clear()
        self.unmarked, self.passed, self.due = deque(range(len(self.tries))), 0, now + 4 * REST

    def clear(self) -> None:
        self.unmarked.clear()
        if self.tries:
            self.view.text("marks", "")
        for number in range(len(self.tries)):
            self._show(number, None, "")

    def on_tick(self, event: Event) -> None:
        program = self.runner.program
        if not self.unmarked or event["now"] < self.due or program is None:
            return
        number, self.due = self.unmarked.popleft(), event["now"] + REST
        try:
            found = faults(_examiner(), program, self.runner.name, self.tries[number])
        except RunHereError as error:
            found = [str(error)]
        self.passed += not found
        self._show(number, *(("fail", f"Fail: {found[-1]}.") if found else ("pass", "Pass")))
        if not self.unmarked:
            self.view.text("marks", f"{self.passed} of {len(self.tries)} tries pass.")

    def _show(self, number: int, mark: str | None, words: str) -> None:
        self.view.set(f"try-{number}", "@data-mark", mark)
        self.view.text(f"try-{number}", words)

    def refresh(self, now: float) -> None:
        if self.unmarked:
            self.view.wake_at(self.due)
