"""Writing drafts to storage, following other tabs' writes, and warning if saving fails."""

import json

from runhere.messages import translate
from runhere.player.opening import recover
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Event, Open, StorageChanged, Stored
from runhere.player.workspace import Workspace


class SavingPanel(Panel):
    """Keeps the document and the browser's storage in step."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.storage = workspace, workspace.drafts.storage

    def handle(self, event: Event) -> None:
        match event:
            case Open():
                recover(self.workspace, event.editor_owner, event.editor_text)
                if event.editor_untouched:  # so what it holds came from storage
                    self.workspace.document.conceal()
            case StorageChanged():
                self.storage.changed(event)
                self.workspace.document.follow()
            case Stored():
                self.workspace.drafts.stored(event)

    def observe(self) -> None:
        self.storage.flush()

    def draw(self, view: View) -> None:
        full, allowed = self.storage.full, self.storage.allowed
        warning = (
            translate("storage_full") if full else "" if allowed else translate("storage_blocked")
        )
        view.text("unstored-cause", warning)
        view.show("unstored", warning)
        view.set("unstored", "@data-unsaved", self._unsaved() if warning else None)

    def _unsaved(self) -> str | None:
        """The drafts that a reload may lose, as a JSON object of storage's keys and values.

        While there are any, the page asks before it is left, and Save my work includes them.
        """
        keys = map(str, self.workspace.drafts.owners())
        drafts = {key: self.storage.items[key] for key in keys if key in self.storage.unwritten}
        return json.dumps(drafts) if drafts else None
