"""Earlier versions: the texts that were kept on this page, and its other documents' drafts."""

import time
from html import escape

from runhere.player.difference import difference
from runhere.player.document.drafts import Version
from runhere.player.document.origins import earlier_origin, owner_name
from runhere.player.protocol import Discard, Event, Focus, Open, Restore, ToggleVersions
from runhere.player.view import Panel, View
from runhere.player.workspace import Workspace

LONGEST_ROW = 120  # characters that are shown of a first difference
CAUSES = {
    "deletion": "before a deletion",
    "file": "before something else was opened",
    "paste": "before a paste",
    "renumber": "before renumbering",
    "restore": "before a version came back",
    "revert": "set aside",
    "spectrum": "when lines were typed on the Spectrum",
    "tab": "when two tabs had changes",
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

    def handle(self, event: Event) -> None:
        match event:
            case Open() if event.editor_owner:
                self._recover(event.editor_owner, event.editor_text)
            case ToggleVersions():
                self.open = not self.open
            case Restore() if version := self._find(event.version):
                self._restore(version)
            case Discard() if self._find(event.version):
                self.drafts.storage.make_room(event.version)
                self.workspace.browser.ask(Focus("versions-button"))

    def _recover(self, owner: str, text: str) -> None:
        """What the editor held when Python had to be started again."""
        document = self.workspace.document
        if owner == document.origin.key:
            document.replace(text, "restore")
        elif text != self.drafts.draft(owner):
            self.drafts.keep(owner, text, "file")

    def _restore(self, version: Version) -> None:
        workspace, home = self.workspace, self.workspace.home
        if self._is_outdated(version.owner):
            if not version.date:  # it has been offered, and from now on is only in the list
                self.drafts.keep(version.owner, version.text, "restore")
                self.drafts.set_draft(version.owner, None)
            workspace.replace_in(home, version.text, "restore")
        elif origin := workspace.origins.get(version.owner):
            workspace.replace_in(origin, version.text, "restore")
        else:
            workspace.replace_in(earlier_origin(home, version), version.text, "restore")
        workspace.catch_up()
        self.open = False
        workspace.browser.ask(Focus("versions-button"))

    def _is_outdated(self, owner: str) -> bool:
        """It is the page's own program, from before that changed."""
        home = self.workspace.home
        return owner != home.key and owner[: len(home.family)] == home.family

    def _versions(self) -> list[Version]:
        kept = self.drafts.kept()
        known = {(each.owner, each.text) for each in kept}
        others = self.drafts.others(self.workspace.document.origin.key)
        return kept + [each for each in others if (each.owner, each.text) not in known]

    def _find(self, key: str) -> Version | None:
        """Another tab may have just removed it."""
        return next(
            (each for each in (*self.drafts.kept(), *self.drafts.others("")) if each.key == key),
            None,
        )

    def observe(self) -> None:
        storage = self.drafts.storage
        inputs = self.open and (self.workspace.document.revision, storage.changes, storage.full)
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

    def _whose(self, owner: str) -> str:
        home = self.workspace.home
        if owner == self.workspace.document.origin.key:
            return ""
        if owner == home.key:
            return "of the lesson" if home.kind == "lesson" else "of this page's program"
        if self._is_outdated(owner):
            return "from before the program changed"
        return "of a link" if home.is_linked(owner) else f"of {owner_name(home, owner)}"

    def draw(self, view: View) -> None:
        view.show("versions", self.open)
        view.aria("versions-button", "expanded", self.open)
        view.html("version-list", self._listed[1])
        outdated = next(filter(self._is_outdated, self.drafts.storage.items), None)
        view.show("outdated", outdated and self.workspace.home.base)
        view.set("open-outdated", "@data-version", outdated)
