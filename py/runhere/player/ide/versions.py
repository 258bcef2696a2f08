"""Earlier versions: the texts that were kept on this page, and its other documents' drafts."""

import time
from html import escape

from runhere.player.difference import difference
from runhere.player.document.drafts import Version
from runhere.player.document.keys import DraftKey
from runhere.player.opening import is_outdated, restore
from runhere.player.protocol import Discard, Event, Focus, Restore, ToggleVersions
from runhere.player.view import Panel, View
from runhere.player.workspace import Workspace

LONGEST_ROW = 120  # characters that are shown of a first difference
CAUSES = {
    "deletion": "before a deletion",
    "file": "before something else was opened",
    "line": "before a paste on the screen",
    "paste": "before a paste",
    "renumber": "before renumbering",
    "restore": "before a version came back",
    "revert": "set aside",
    "screen": "before a paste on the screen",
    "spectrum": "when lines were typed on the Spectrum",
    "tab": "before changes in another tab",
    "undo": "before an undo",
}


def first_difference(text: str, now: str) -> str:
    """As HTML."""
    if text == now:
        return "The same as now."
    start = text.rfind("\n", 0, difference(text, now).start) + 1
    ours, theirs = (each[start:].partition("\n")[0] for each in (text, now))
    if ours == theirs:  # one of the texts ends here
        start += len(ours) + 1
        ours, theirs = (each[start:].partition("\n")[0] for each in (text, now))
    lacks = theirs.strip() and (not ours.strip() or f"\n{ours}\n" in f"\n{now}\n")
    row = theirs if lacks else ours
    shown = escape(row[:LONGEST_ROW]) + "…" * (len(row) > LONGEST_ROW)
    if not row.strip():
        return "It differs first in a blank row."
    return f"It {'lacks' if lacks else 'has'} <code>{shown}</code>"


class Versions(Panel):
    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.drafts = workspace, workspace.drafts
        self.open = False
        self._listed: tuple[object, str] = (None, "")  # what the list was made from, and its HTML
        self._outdated: tuple[int, str | None] = (-1, None)  # likewise, and such a draft's key
        self._pointed_out: tuple[object, bool] = (None, False)  # and whether an empty page has any

    def handle(self, event: Event) -> None:
        match event:
            case ToggleVersions():
                self.open = not self.open
            case Restore() if version := self._find(event.version):
                restore(self.workspace, version)
                self.open = False
                self.workspace.browser.ask(Focus("versions-button"))
            case Discard() if version := self._find(event.version):
                self.drafts.discard(version)
                self.workspace.browser.ask(Focus("versions-button"))

    def _find(self, key: str) -> Version | None:
        """Another tab may have just removed it."""
        return next((each for each in self.drafts.versions() if each.key == key), None)

    def _versions(self) -> list[Version]:
        """Without the draft that is shown, or one that has also been kept."""
        found, document = self.drafts.versions(), self.workspace.document
        known = {(each.owner, each.text) for each in found if each.date}
        known.add((document.origin.key, document.text))
        return [each for each in found if each.date or (each.owner, each.text) not in known]

    def observe(self) -> None:
        storage = self.drafts.storage
        if self._outdated[0] != storage.changes:
            owners = (each for each in self.drafts.owners() if is_outdated(self.workspace, each))
            self._outdated = storage.changes, next(map(str, owners), None)
        document = self.workspace.document
        is_empty = document.origin.kind == "blank" and not document.changed
        if self._pointed_out[0] != (is_empty, storage.changes):
            self._pointed_out = (is_empty, storage.changes), is_empty and bool(self._versions())
        inputs = self.open and (document.revision, storage.changes, storage.full)
        if inputs and inputs != self._listed[0]:
            self._listed = inputs, "".join(map(self._item_html, self._versions()))

    def _item_html(self, version: Version) -> str:
        when = time.strftime("%d %b %Y, %H:%M:%S", time.localtime(version.date / 1000)).lstrip("0")
        title = when if version.date else "A draft"
        about = ", ".join(filter(None, (self._whose(version.owner), CAUSES.get(version.cause))))
        key = f'data-version="{escape(version.key)}"'
        discard = f'<button data-do="discard" {key}>Delete</button>' * self.drafts.storage.full
        return (
            f"<li><div><b>{title}</b> <small>{escape(about)}</small>"
            f"<p>{first_difference(version.text, self.workspace.document.text)}</p></div>"
            f'<button data-do="restore" {key} aria-label="Bring back: {title}">Bring back</button>'
            f"{discard}</li>"
        )

    def _whose(self, owner: DraftKey) -> str:
        home = self.workspace.home
        if owner == self.workspace.document.origin.key:
            return ""
        if owner == home.key:
            return "of the lesson" if home.kind == "lesson" else "of this page's program"
        if is_outdated(self.workspace, owner):
            return "from before the program changed"
        return "of a link" if owner.is_link_over(home.key) else f"of {owner.name}"

    def draw(self, view: View) -> None:
        view.show("versions", self.open)
        view.aria("versions-button", "expanded", self.open)
        view.html("version-list", self._listed[1])
        view.show("versions-note", self._pointed_out[1] and not self.open)
        view.show("outdated", self._outdated[1])
        view.set("open-outdated", "@data-version", self._outdated[1])
