"""Keeping the page's address and its document in step, for share links."""

from runhere.player.document.links import is_link
from runhere.player.opening import addressed
from runhere.player.page.view import Panel, View
from runhere.player.protocol import AddressChanged, Event, Navigate
from runhere.player.workspace import Workspace


class AddressPanel(Panel):
    """Opens a share link when the address changes, and drops it once it is left."""

    def __init__(self, workspace: Workspace, error: str, *, framed: bool) -> None:
        self.workspace, self.browser = workspace, workspace.browser
        self._framed = framed  # so the embedding page, too, can change the address
        self._error = error  # with the address, for as long as it is the address
        self._origin = workspace.document.origin  # when the two were last in step

    def handle(self, event: Event) -> None:
        if isinstance(event, AddressChanged):
            workspace, address = self.workspace, self.browser.moment.address
            origin, self._error = addressed(workspace.home, address, workspace.editable)
            if origin.key != self._origin.key and "link" in (origin.kind, self._origin.kind):
                workspace.open(origin, by_learner=not self._framed)
            self._origin = workspace.document.origin

    def observe(self) -> None:
        """Remove a link from the address once it is left, so that a reload cannot reopen it."""
        origin, address = self.workspace.document.origin, self.browser.moment.address
        if origin is not self._origin and is_link(address):
            self._error = ""
            self.browser.ask(Navigate(address.partition("#")[0]))
        self._origin = origin

    def draw(self, view: View) -> None:
        view.text("link-notice", self._error)
