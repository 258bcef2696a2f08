"""Earlier versions: the texts that were kept on this page, and its other documents' drafts."""

import time
from collections.abc import Iterator
from html import escape

from runhere.messages import translate
from runhere.messages.markup import translate_html
from runhere.player.difference import difference
from runhere.player.document.drafts import Version
from runhere.player.document.keys import DraftKey
from runhere.player.opening import is_outdated, restore
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Discard, Event, Focus, Restore, ToggleVersions
from runhere.player.workspace import Workspace

LONGEST_ROW = 120  # characters that are shown of a first difference
CAUSES = {
    "deletion": "kept_deletion",
    "file": "kept_file",
    "line": "kept_screen",
    "lms": "kept_lms",
    "page": "kept_page",
    "paste": "kept_paste",
    "renumber": "kept_renumber",
    "restore": "kept_restore",
    "revert": "kept_revert",
    "screen": "kept_screen",
    "solution": "kept_solution",
    "spectrum": "kept_spectrum",
    "tab": "kept_tab",
    "undo": "kept_undo",
    "work": "kept_work_file",
}
MONTHS = (
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
)


def date_text(milliseconds: int) -> str:
    """A time since 1970 as a local date and time, in the course's language."""
    at = time.localtime(milliseconds / 1000)
    month, clock = translate(MONTHS[at.tm_mon - 1]), time.strftime("%H:%M:%S", at)
    return translate("version_date", day=at.tm_mday, month=month, year=at.tm_year, time=clock)


def first_difference(text: str, now: str) -> str:
    """Describe, as HTML, the first row in which a version differs from the text now."""
    if text == now:
        return translate_html("version_same")
    start = text.rfind("\n", 0, difference(text, now).start) + 1
    ours, theirs = (each[start:].partition("\n")[0] for each in (text, now))
    if ours == theirs:  # one of the texts ends here
        start += len(ours) + 1
        ours, theirs = (each[start:].partition("\n")[0] for each in (text, now))
    lacks = theirs.strip() and (not ours.strip() or f"\n{ours}\n" in f"\n{now}\n")
    row = theirs if lacks else ours
    shown = escape(row[:LONGEST_ROW]) + ("…" if len(row) > LONGEST_ROW else "")
    if not row.strip():
        return translate_html("version_blank")
    return translate_html("version_lacks" if lacks else "version_has", row=f"<code>{shown}</code>")


class VersionsPanel(Panel):
    """Lists the earlier versions, and restores or deletes the one that is chosen."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.drafts = workspace, workspace.drafts
        self.open = False
        self._listed: tuple[object, str] = (None, "")  # what the list was made from, and its HTML
        self._outdated: tuple[int, str | None] = (-1, None)  # storage.changes, and an old draft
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
        """The version with this key, or None if another tab has just removed it."""
        return next((each for each in self.drafts.versions() if each.key == key), None)

    def _versions(self) -> list[Version]:
        """The versions to list, without the current draft or any that was also kept."""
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
        if self._pointed_out[0] != (seen := (is_empty, document.origin, storage.changes)):
            self._pointed_out = (
                seen,
                bool(self._versions()) if is_empty else self._has_files_draft(),
            )
        inputs = self.open and (document.revision, storage.changes, storage.full)
        if inputs and inputs != self._listed[0]:
            self._listed = inputs, "".join(self._items())

    def _has_files_draft(self) -> bool:
        """Whether an opened file was changed before this visit, which cannot open it again."""
        workspace = self.workspace
        return workspace.document.origin is workspace.home and any(
            (owner.opened or not owner.text)
            and owner not in workspace.origins
            and not is_outdated(workspace, owner)
            for owner in self.drafts.owners()
        )

    def _items(self) -> Iterator[str]:
        """One that would be described just as another is, is compared with that one instead."""
        described: dict[str, str] = {}
        for version in self._versions():
            words = usual = first_difference(version.text, self.workspace.document.text)
            if described.get(usual, version.text) != version.text:
                other = first_difference(version.text, described[usual])
                words += f"<br>{translate_html('version_beside_next')} {other}"
            described[usual] = version.text
            yield self._item_html(version, words)

    def _item_html(self, version: Version, description: str) -> str:
        title = date_text(version.date) if version.date else translate("version_draft")
        cause = translate(CAUSES[version.cause]) if version.cause in CAUSES else ""
        about = ", ".join(filter(None, (self._whose(version.owner), cause)))
        key = f'data-version="{escape(version.key)}"'
        label = escape(translate("version_restore_label", version=title))
        discard = ""
        if self.drafts.storage.full:
            discard = f'<button data-do="discard" {key}>{translate_html("version_delete")}</button>'
        return (
            f"<li><div><b>{escape(title)}</b> <small>{escape(about)}</small>"
            f"<p>{description}</p></div>"
            f'<button data-do="restore" {key} aria-label="{label}">'
            f"{translate_html('version_restore')}</button>{discard}</li>"
        )

    def _whose(self, owner: DraftKey) -> str:
        home = self.workspace.home
        if owner == self.workspace.document.origin.key:
            return ""
        if owner == home.key:
            return translate("version_of_lesson" if home.kind == "lesson" else "version_of_page")
        if is_outdated(self.workspace, owner):
            return translate("version_outdated")
        if home.kind == "snippet":
            return "" if owner.is_same_snippet(home.key) else translate("version_of_snippet")
        if owner.is_link_over(home.key):
            return translate("version_of_link")
        return translate("version_of_file", name=owner.name)

    def draw(self, view: View) -> None:
        view.show("versions", self.open)
        view.aria("versions-button", "expanded", self.open)
        view.html("version-list", self._listed[1])
        view.show("versions-note", self._pointed_out[1] and not self.open)
        view.show("outdated", self._outdated[1])
        view.set("open-outdated", "@data-version", self._outdated[1])
