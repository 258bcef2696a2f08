"""The buttons under the variables, which look at the screen, the memory or the symbols."""

from runhere.messages import translate
from runhere.player.ide.watch.inspector.aiming import Aiming
from runhere.player.ide.watch.inspector.choices import CELL, Choice
from runhere.player.ide.watch.inspector.memory import MemoryPage
from runhere.player.ide.watch.inspector.symbols import Symbols
from runhere.player.ide.watch.inspector.writers import Answer, what_wrote
from runhere.player.page.view import View
from runhere.player.protocol import (
    Aim,
    AimAcross,
    AimDown,
    ChooseByte,
    Event,
    Focus,
    Inspect,
    ScrollTo,
    TurnMemory,
    WhatWrote,
)
from runhere.player.workspace import Workspace

VIEWS = ("cell", "pixel", "memory", "symbols")
SIZES = {"cell": CELL, "pixel": 1}
CHOOSING = (Inspect, Aim, AimAcross, AimDown, ChooseByte, TurnMemory)


class Inspector:
    """The part of Watch that shows one of `VIEWS`, and asks what wrote the choice made there."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator
        self.browser = workspace.browser
        self._aiming, self._memory = Aiming(workspace), MemoryPage(workspace)
        self._symbols = Symbols(workspace)
        self._open = ""
        self._answer: tuple[object, Answer] | None = None  # with the moment that it is about
        self._chosen = self._memory_html = ""

    @property
    def _choice(self) -> Choice | str:
        """What is chosen, or else why nothing is."""
        if self._open in SIZES:
            return self._aiming.choice
        return self._memory.choice if self._open == "memory" else ""

    @property
    def finding(self) -> str:
        """What wrote the choice, for as long as the machine stands where that took it."""
        return self._message(has_moved=True)

    def _message(self, *, has_moved: bool) -> str:
        if self._answer and self._answer[0] == self.emulator.moment:
            return self._answer[1].message if self._answer[1].has_moved == has_moved else ""
        return ""

    def handle(self, event: Event) -> None:
        if isinstance(event, CHOOSING) and self._message(has_moved=False):
            self._answer = None
        for part in self._aiming, self._memory, self._symbols:
            part.handle(event)
        match event:
            case Inspect():
                self._show("" if event.what == self._open else event.what)
            case ChooseByte() if self._open != "memory":
                self._show("memory")
                self.browser.ask(Focus("memory"))
            case WhatWrote():
                self._ask()

    def _show(self, what: str) -> None:
        self._open = what
        if what in SIZES:
            self._aiming.begin(SIZES[what])
            if self.emulator.runs:
                self.emulator.pause()  # so that the picture holds still
            self.browser.ask(ScrollTo("aim"))
        self.browser.ask(ScrollTo("inspector"))

    def _ask(self) -> None:
        choice = self._choice
        if not choice:
            self._show("cell")
            answer = Answer(translate("wrote_choose"), has_moved=False)
        elif isinstance(choice, str):
            return
        elif self.emulator.runs:
            self.workspace.dismiss()
            answer = what_wrote(self.emulator, choice)
        else:
            answer = Answer(translate("wrote_nothing", chosen=choice.name), has_moved=False)
        self._answer = self.emulator.moment, answer

    def look(self) -> None:
        """Read what the open view shows. Its status is read aloud, so has a value only at rest."""
        choice = self._choice
        if isinstance(choice, str):
            self._chosen = choice
        elif self.emulator.paused:
            self._chosen = translate("chosen_holding", chosen=choice.name, value=choice.contents)
        else:
            self._chosen = translate("chosen", chosen=choice.name)
        if self._open == "memory":
            self._memory_html = self._memory.html()
        elif self._open == "symbols":
            self._symbols.look()

    def draw(self, view: View) -> None:
        shown = self._open if self.emulator.watched else ""
        for what in VIEWS:
            view.aria(f"inspect-{what}", "pressed", what == shown)
        view.show("asking", shown != "symbols")
        view.show("aim", shown in SIZES)
        view.show("aiming", shown in SIZES)
        view.show("memory-view", shown == "memory")
        view.show("symbols-view", shown == "symbols")
        view.text("chosen", self._message(has_moved=False) or self._chosen)
        view.html("memory", self._memory_html)
        self._aiming.draw(view)
        self._symbols.draw(view, is_open=shown == "symbols")
