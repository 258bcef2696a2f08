"""What a player does only in a `<run-here>` element. A page imports this only if it has one."""

from collections.abc import Callable

from runhere.diagnostics import DiagnosticError
from runhere.errors import RunHereError
from runhere.languages.program import Program
from runhere.machine.tapes import as_listing
from runhere.player.attributes import SNIPPET, Keys, read_keys, snippet_name
from runhere.player.document.keys import DONE, DraftKey
from runhere.player.document.origins import Origin, home_origin
from runhere.player.pad_markup import pads_html
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Event, Fetched, Open, PageElement, PlayTry, TakeOver
from runhere.player.workspace import Workspace


def read_element(
    element: PageElement, opening: Open, program: Fetched | RunHereError | None
) -> tuple[Origin, Keys]:
    """The element's own program and its keys. A bad attribute is that program's load error."""
    key = DraftKey(element.folder, f"{SNIPPET}.bas", "", element.mark)
    try:
        keys = read_keys(element.buttons, element.pad, element.keys)
        if element.text is None:
            return home_origin(opening, program), keys
        name = snippet_name(element.text, element.language, element.classes)
        return _snippet_origin(key._replace(name=name), element.text), keys
    except RunHereError as error:
        return Origin("snippet", key, load_error=str(error)), Keys()


def _snippet_origin(key: DraftKey, text: str) -> Origin:
    """A snippet with mistakes opens all the same, so that they can be seen and fixed."""
    try:
        base = as_listing(Program(key.name, text).build().loadable)
    except DiagnosticError:
        base = None
    return Origin("snippet", key, base, text)


class ElementPanel(Panel):
    """Draws the element's buttons, types its keys at each start, and says what it is to show."""

    def __init__(self, workspace: Workspace, keys: Keys, is_solved: Callable[[], bool]) -> None:
        self.workspace, self.emulator, self._keys = workspace, workspace.emulator, keys
        self._is_solved, self._has_ticked = is_solved, False
        self._pads = pads_html(keys.buttons, keys.pad)
        self._runs = 0  # those that have been seen to start

    def handle(self, event: Event) -> None:
        emulator, workspace = self.emulator, self.workspace
        if self._runs == emulator.runs or not emulator.revision:
            return
        self._runs = emulator.runs
        origin, build = emulator.revision.origin, emulator.revision.build
        if origin.kind == "snippet" and not build.loadable:
            workspace.refuse(str(DiagnosticError(workspace.document.disclosed.build.errors)))
        elif self._keys.at_start and origin.of_lesson:
            self._type_keys(event)

    def _type_keys(self, starting: Event) -> None:
        if isinstance(starting, TakeOver):  # the stored machine had the keys in its queue
            self.emulator.input.play_script("")
        elif not isinstance(starting, PlayTry):
            self.emulator.play(self._keys.at_start, queue=True, poke=())

    def observe(self) -> None:
        """Tick a solved exercise. On a course's own page, that page's script does so."""
        if not self._has_ticked and self._is_solved():
            self._has_ticked, storage = True, self.workspace.drafts.storage
            storage.set(DONE + self.workspace.home.key.folder, "1")
            storage.flush()

    def draw(self, view: View) -> None:
        document = self.workspace.document
        if self._pads:
            view.html("pads", self._pads)
        # The author's block is then no longer what runs, so the listing takes its place.
        view.flag("desk", "changed", document.changed or document.origin is not self.workspace.home)
