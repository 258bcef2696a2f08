"""The watched program's variables and registers, and changing one while it is paused."""

from html import escape

from runhere.errors import RunHereError
from runhere.languages.protocol import Value
from runhere.messages import translate
from runhere.player.ide.watch.values import Values
from runhere.player.page.view import View
from runhere.player.protocol import ChooseVariable, Event, Fill, SetVariable
from runhere.player.workspace import Workspace

MOST_ROWS = 200


def _change_button(name: str) -> str:
    label = escape(translate("variable_change_label", name=name))
    text = translate("variable_change")
    return (
        f'<button class="link" data-do="choose_variable" data-name="{escape(name)}"'
        f' aria-label="{label}">{escape(text)}</button>'
    )


def _rows_html(values: Values) -> str:
    rows = [
        f'<tr><th scope="row">{escape(name)}</th><td>'
        f"{_change_button(name)}{values.html(name)}</td></tr>"
        for name in [*values.now][:MOST_ROWS]
    ]
    if len(values.now) > MOST_ROWS:
        more = translate("more_variables", count=f"{len(values.now) - MOST_ROWS:,}")
        rows.append(f'<tr><td colspan="2">{escape(more)}</td></tr>')
    return "".join(rows)


def _kind(register: Value) -> str:
    """The class of a register's cell. A pair needs room for its halves, and a flag has no note."""
    return "pair" if "(" in register.note else "" if register.note else "flag"


def _cells_html(values: Values) -> str:
    return "".join(
        f'<div class="{_kind(value)}"><dt>{escape(name)}</dt><dd>{values.html(name)}</dd></div>'
        for name, value in values.now.items()
    )


class Variables:
    """The part of Watch that shows variables and registers, and assigns to them."""

    def __init__(self, workspace: Workspace) -> None:
        self.emulator, self.browser = workspace.emulator, workspace.browser
        self._variables, self._registers = Values(), Values()
        self._html = ("", "")  # the variables' and the registers'
        self._run = 0  # the run that the values come from
        self._looked: object = None
        self._message: tuple[object, str] = (
            None,
            "",
        )  # a run and its clock, and what was said then

    @property
    def has_registers(self) -> bool:
        return bool(self._registers.now)

    def handle(self, event: Event) -> None:
        emulator = self.emulator
        if not (emulator.paused and emulator.revision):
            return
        if not isinstance(event, ChooseVariable | SetVariable):
            return
        (language, program), machine = emulator.followed, emulator.machine
        match event:
            case ChooseVariable():
                name, value = language.watching.editable_value(machine, program, event.name)
                self.browser.ask(Fill("variable-name", name, False))
                self.browser.ask(Fill("variable-value", value, True))
            case SetVariable():
                message = translate("assigned", name=event.name.strip())
                try:
                    made = language.watching.assignment(machine, program, event.name, event.value)
                    emulator.assign(made)
                except RunHereError as error:
                    message = translate("not_assigned", cause=error)
                self._message, self._looked = (emulator.moment, message), None

    def look(self) -> bool:
        """Read the variables and registers, and return whether the variables look different."""
        emulator, machine = self.emulator, self.emulator.machine
        if self._looked == (emulator.moment, emulator.reach):
            return False
        if self._run != emulator.runs:
            self._run, self._variables, self._registers = emulator.runs, Values(), Values()
        self._looked, (language, program) = (emulator.moment, emulator.reach), emulator.followed
        is_still = emulator.paused or emulator.slow
        self._variables.see(language.watching.variables(machine, program), is_still=is_still)
        registers = language.watching.registers(machine, emulator.reach)
        self._registers.see(registers, is_still=is_still)
        before, self._html = self._html, (_rows_html(self._variables), _cells_html(self._registers))
        return self._html[0] != before[0]

    def draw(self, view: View) -> None:
        moment, message = self._message
        view.html("variables", self._html[0])
        view.html("registers", self._html[1])
        view.flag("values", "paused", self.emulator.paused and self.emulator.runs)
        view.text("variable-news", message if moment == self.emulator.moment else "")
