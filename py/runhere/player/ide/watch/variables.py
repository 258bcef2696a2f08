"""The watched program's variables, and changing one while it is paused."""

from html import escape

from runhere.errors import RunHereError
from runhere.player.languages.protocol import Value
from runhere.player.protocol import ChooseVariable, Event, Fill, SetVariable
from runhere.player.view import View
from runhere.player.workspace import Workspace
from runhere.words import say

MOST_ROWS = 200


def row_html(name: str, value: Value, changed: bool) -> str:
    text = escape(value.text)
    if changed:
        text = f'<mark>{text}</mark><span class="unseen"> {escape(say("variable_changed"))}</span>'
    note = f" <small>{escape(value.note)}</small>" if value.note else ""
    label, change = escape(say("variable_change_label", name=name)), escape(say("variable_change"))
    return (
        f'<tr><th scope="row">{escape(name)}</th><td><button class="link" data-do="choose_variable"'
        f' data-name="{escape(name)}" aria-label="{label}">{change}</button>'
        f"{text}{note}</td></tr>"
    )


class Variables:
    def __init__(self, workspace: Workspace) -> None:
        self.emulator, self.browser = workspace.emulator, workspace.browser
        self._values: dict[str, Value] = {}
        self._changed: set[str] = set()
        self._html = ""
        self._looked: tuple[int, int] | None = None  # the run and its clock
        self._news: tuple[object, str] = (None, "")  # likewise, and what was said then

    @property
    def _moment(self) -> tuple[int, int]:
        return self.emulator.runs, self.emulator.machine.clock

    def handle(self, event: Event) -> None:
        emulator = self.emulator
        if not (emulator.paused and emulator.revision):
            return
        language = emulator.revision.origin.language.watching
        match event:
            case ChooseVariable():
                name, value = language.as_typed(emulator.machine, event.name)
                self.browser.ask(Fill("variable-name", name, False))
                self.browser.ask(Fill("variable-value", value, True))
            case SetVariable():
                news = say("assigned", name=event.name.strip())
                try:
                    emulator.assign(language.assignment(emulator.machine, event.name, event.value))
                except RunHereError as error:
                    news = say("not_assigned", cause=error)
                self._news, self._looked = (self._moment, news), None

    def look(self) -> None:
        """At full speed a mark stays until something else changes, or the eye would miss it."""
        emulator = self.emulator
        if not emulator.revision or self._looked == self._moment:
            return
        self._looked, before = self._moment, self._values
        self._values = values = emulator.revision.origin.language.watching.variables(
            emulator.machine
        )
        changed = {name for name, value in values.items() if before.get(name) != value}
        if changed or emulator.paused or emulator.slow:
            self._changed = changed if before else set()
        rows = [
            row_html(name, values[name], name in self._changed) for name in [*values][:MOST_ROWS]
        ]
        if len(values) > MOST_ROWS:
            more = say("more_variables", count=f"{len(values) - MOST_ROWS:,}")
            rows.append(f'<tr><td colspan="2">{escape(more)}</td></tr>')
        self._html = "".join(rows)

    def draw(self, view: View) -> None:
        moment, news = self._news
        view.html("variables", self._html)
        view.flag("values", "paused", self.emulator.paused and self.emulator.runs)
        view.text("variable-news", news if moment == self._moment else "")
