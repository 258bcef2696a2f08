"""A page of memory in hexadecimal, in which one byte is chosen."""

from html import escape

from runhere.errors import RunHereError
from runhere.hardware.screen_layout import BITMAP
from runhere.languages.protocol import in_hex
from runhere.machine.engine.memory import SIZE
from runhere.messages import translate
from runhere.player.ide.watch.inspector.choices import Choice, byte_at
from runhere.player.ide.watch.subject import watched_program
from runhere.player.protocol import ChooseByte, Event, Fill, TurnMemory
from runhere.player.workspace import Workspace

ROW, PAGE = 8, 64  # bytes
PRINTABLE = range(32, 127)


class MemoryPage:
    """The bytes around an address, which is typed, pressed or reached by turning pages."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.machine = workspace, workspace.emulator.machine
        self._address = self._top = BITMAP
        self._error = ""  # why the field holds no address
        self._fill(in_hex(BITMAP))

    @property
    def choice(self) -> Choice | str:
        """What is chosen, or else why nothing is."""
        return self._error or byte_at(self.machine, self._address)

    def handle(self, event: Event) -> None:
        match event:
            case ChooseByte():
                language, program = watched_program(self.workspace)
                try:
                    self._choose(language.watching.address_of(event.value.strip(), program))
                except RunHereError as error:
                    self._error = translate("memory_no_address", cause=str(error).rstrip(".?"))
                if event.do:
                    self._fill(event.value)
            case TurnMemory():
                self._top = (self._top + event.pages * PAGE) % SIZE
                self._choose((self._address + event.pages * PAGE) % SIZE)
                self._fill(in_hex(self._address))

    def _choose(self, address: int) -> None:
        self._address, self._error = address, ""
        if (address - self._top) % SIZE >= PAGE:
            self._top = address - address % ROW

    def _fill(self, text: str) -> None:
        self.workspace.browser.ask(Fill("memory-address", text, False))

    def html(self) -> str:
        """The page, as a row of a listing for each eight bytes."""
        return "".join(self._row_html((self._top + at) % SIZE) for at in range(0, PAGE, ROW))

    def _row_html(self, start: int) -> str:
        held = self.machine.memory[start : start + ROW]
        cells = "".join(
            f'<{tag} data-do="choose_byte" data-value="{in_hex(address)}">{value:02X}</{tag}> '
            for address, value in enumerate(held, start)
            for tag in ["mark" if address == self._address else "span"]
        )
        text = "".join(escape(chr(each)) if each in PRINTABLE else "." for each in held)
        characters = f'<small aria-hidden="true">{text}</small>'
        return f"<div><small>{in_hex(start)}</small> {cells}{characters}</div>"
