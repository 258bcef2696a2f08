"""The link to the listing, which follows the text for as long as it is shown."""

from runhere.errors import RunHereError
from runhere.formats import Snapshot
from runhere.languages.bundles import bundled
from runhere.messages import translate
from runhere.player.document.links import fragment_of
from runhere.player.document.revision import Revision
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Event, Fill, Share
from runhere.player.workspace import Workspace

BLOCKS_OF_A_PROGRAM = 2


class SharingPanel(Panel):
    """Shows the share link, and updates it when the text changes."""

    def __init__(self, workspace: Workspace, play_page: str) -> None:
        self.workspace, self._play_page = workspace, play_page
        self.open = self._asked = False
        self._shared: Revision | None = None
        self._link = self._note = ""

    def handle(self, event: Event) -> None:
        if isinstance(event, Share):
            self.open = self._asked = True

    def observe(self) -> None:
        revision, asked, self._asked = self.workspace.document.revision, self._asked, False
        if self.open and (asked or revision != self._shared):
            self._shared = revision
            self._link, self._note = self._link_to(revision)
            self.workspace.browser.ask(Fill("share-link", self._link, asked))

    def _link_to(self, revision: Revision) -> tuple[str, str]:
        """A revision's link and any warning. Another page's program goes to play.html."""
        base, page = revision.origin.base, self.workspace.browser.moment.address.partition("#")[0]
        try:
            fragment = fragment_of(bundled(revision.portable), revision.origin.name)
        except RunHereError as error:
            return "", str(error)
        if base is self.workspace.home.base:
            return f"{page}#{fragment}", ""
        more = isinstance(base, Snapshot) or (base and len(base.blocks) > BLOCKS_OF_A_PROGRAM)
        more = more and revision.origin.source is None
        page = page if revision.origin.of_lesson else self._play_page
        return f"{page}#{fragment}", translate("share_partial") if more else ""

    def draw(self, view: View) -> None:
        view.show("sharing", self.open)
        view.set("copy-link", "disabled", not self._link)
        view.text("share-note", self._note)
