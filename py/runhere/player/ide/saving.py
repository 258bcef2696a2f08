"""Writing drafts to storage, hearing what other tabs write, and saying if it fails."""

from runhere.player.opening import recover
from runhere.player.protocol import Event, Open, StorageChanged, Stored
from runhere.player.view import Panel, View
from runhere.player.workspace import Workspace

BLOCKED = "This browser allows no storage here, so your work will not survive a reload."
FULL = (
    "The browser's storage is full, so your latest work will not survive a reload. "
    "Deleting earlier versions makes room."
)


class Saving(Panel):
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.storage = workspace, workspace.drafts.storage

    def handle(self, event: Event) -> None:
        match event:
            case Open():
                recover(self.workspace, event.editor_owner, event.editor_text)
            case StorageChanged():
                self.storage.changed(event)
                self.workspace.document.follow()
            case Stored():
                self.workspace.drafts.stored(event)

    def observe(self) -> None:
        self.storage.flush()

    def draw(self, view: View) -> None:
        problem = FULL if self.storage.full else "" if self.storage.allowed else BLOCKED
        view.text("unstored-cause", problem)
        view.show("unstored", problem)
