"""Files into the player, with the reason if one is refused; and the machine's own files out."""

from functools import partial

from runhere.errors import RunHereError
from runhere.formats import MAX_FILE_BYTES
from runhere.formats.archive import MAX_MEMBERS
from runhere.languages.file_names import extension_of
from runhere.machine.key_text import escape_braces
from runhere.machine.saving import saved_tape
from runhere.messages import translate
from runhere.player.opening import open_file
from runhere.player.page.view import Panel, View
from runhere.player.protocol import (
    Dismiss,
    Download,
    DownloadSaved,
    Event,
    Focus,
    OpenFile,
    OpenRefused,
    PasteOnScreen,
)
from runhere.player.workspace import Workspace
from runhere.rows import MAX_SOURCE, with_newlines

PASTED = "pasted"


class FilesPanel(Panel):
    """Opens files and pasted text, shows why one was refused, and downloads saved tapes."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.emulator = workspace, workspace.emulator
        self.browser = workspace.browser
        self._undownloaded: tuple[object, str] = ((), "")  # a saved tape, and why it is no file

    def handle(self, event: Event) -> None:
        workspace = self.workspace
        match event:
            case OpenFile(problem=""):
                self._open(event)
                refused = workspace.failure and workspace.failure.refusal
                self.browser.ask(Focus("dismiss" if refused else "screen"))
            case OpenFile():
                workspace.refuse(translate("file_unreadable", name=event.name, cause=event.problem))
            case Dismiss():
                workspace.dismiss()
                self.browser.ask(Focus("screen" if self.emulator.runs else "run"))
            case OpenRefused() if workspace.failure and workspace.failure.fixable:
                workspace.open(workspace.failure.fixable, run=True)
                self.browser.ask(Focus("editor"))
            case PasteOnScreen():
                self._paste(event.text)
            case DownloadSaved():
                self._download_saved()

    def _open(self, event: OpenFile) -> None:
        if not event.parts:
            open_file(self.workspace, event.data, event.name)
        elif len(event.parts) > MAX_MEMBERS or len(event.data) > MAX_FILE_BYTES:
            limits = {"files": f"{MAX_MEMBERS:,}", "size": f"{MAX_FILE_BYTES:,}"}
            self.workspace.refuse(translate("too_many_files", name=event.name, **limits))
        else:
            folder = {path: partial(bytes, data) for path, data in event.files.items()}
            open_file(self.workspace, folder, event.name)

    def _paste(self, text: str) -> None:
        """Open a pasted listing, and type other text. A listing's keywords cannot be typed."""
        workspace, document = self.workspace, self.workspace.document
        if len(text) > MAX_SOURCE or not document.origin.language.editing.is_program(text):
            self.emulator.input.type(escape_braces(text))
        elif workspace.editable:
            merged = document.origin.language.editing.with_line(document.text, text)
            document.replace(merged or with_newlines(text), "line" if merged else "screen")
            workspace.run()
        else:
            name = PASTED + extension_of(document.origin.name)
            open_file(workspace, text.encode(errors="replace"), name)

    def _download_saved(self) -> None:
        try:
            self.browser.ask(Download("saved.tap", saved_tape(self.emulator.saved)))
        except RunHereError as error:
            self._undownloaded = self.emulator.saved, translate("not_downloaded", cause=error)

    def draw(self, view: View) -> None:
        failure, (tape, why) = self.workspace.failure, self._undownloaded
        view.text("fault", failure.message if failure else "")
        view.text("fault-detail", failure.detail if failure else "")
        view.flag("player", "refused", failure and failure.refusal)
        view.show("mend", failure and failure.fixable)
        view.show("download-saved", self.emulator.saved)
        view.text("download-notice", why if tape is self.emulator.machine.saved else "")
