"""The list of a program's symbols, each of which leads to its line and to its memory."""

from collections.abc import Mapping
from html import escape

from runhere.languages.protocol import in_hex, line_id
from runhere.messages import translate
from runhere.player.ide.watch.subject import watched_program
from runhere.player.page.view import View
from runhere.player.protocol import Event, FilterSymbols, Focus, Reveal, ScrollTo, ShowDefinition
from runhere.player.workspace import Workspace

MOST_ROWS = 200


def _row_html(name: str, value: int) -> str:
    to_source = escape(translate("symbol_source", name=name))
    to_memory = escape(translate("symbol_memory", name=name))
    address = in_hex(value & 0xFFFF)
    return (
        f'<tr><th scope="row"><button class="link" data-do="show_definition"'
        f' data-name="{escape(name)}" title="{to_source}">{escape(name)}</button></th>'
        f'<td><button class="link" data-do="choose_byte" data-value="{address}"'
        f' title="{to_memory}">{address}</button> <small>{value}</small></td></tr>'
    )


def _rows_html(symbols: Mapping[str, int], wanted: str) -> str:
    names = sorted((name for name in symbols if wanted in name.lower()), key=str.lower)
    rows = [_row_html(name, symbols[name]) for name in names[:MOST_ROWS]]
    if len(names) > MOST_ROWS or not names:
        more = translate("more_variables", count=f"{len(names) - MOST_ROWS:,}")
        note = more if names else translate("symbols_none")
        rows.append(f'<tr><td colspan="2">{escape(note)}</td></tr>')
    return "".join(rows)


class Symbols:
    """Lists the symbols that match a filter, and marks the line that defines one."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.browser = workspace, workspace.browser
        self._filter = self._html = ""
        self._listed: object = None  # the program and the filter that the HTML is for
        self._sought = frozenset[str]()

    def handle(self, event: Event) -> None:
        match event:
            case FilterSymbols():
                self._filter = event.value.strip().lower()
            case ShowDefinition():
                language, program = watched_program(self.workspace)
                if (line := language.watching.definition_of(event.name, program)) is None:
                    self.browser.announce(translate("symbol_unplaced", name=event.name))
                    return
                self._sought = frozenset({line_id(line)})
                self.browser.ask(Reveal(line_id(line)))
                self.browser.ask(Focus("listing"))
                self.browser.ask(ScrollTo("listing"))
                self.browser.announce(translate("symbol_defined", name=event.name, line=line))

    def look(self) -> None:
        """Bring the list up to date with the program."""
        language, program = watched_program(self.workspace)
        if self._listed != (program, self._filter):
            self._listed, self._sought = (program, self._filter), frozenset()
            self._html = _rows_html(language.watching.symbols(program), self._filter)

    def draw(self, view: View, *, is_open: bool) -> None:
        view.html("symbols", self._html)
        view.marks("listing", "sought", self._sought if is_open else frozenset())
