"""Whose program this is and what last happened to it, with the ways back."""

from runhere.languages.file_names import ASSEMBLY, extension_of, is_assembly
from runhere.messages import translate
from runhere.player.document.origins import blank_origin, is_blank
from runhere.player.opening import start_new
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Event, Focus, GoHome, Open, Redo, Revert, Undo
from runhere.player.workspace import Workspace

CHANGE_MESSAGES = {
    "file": "news_file",
    "line": "news_line",
    "restore": "news_restore",
    "revert": "news_revert",
    "screen": "news_screen",
    "solution": "news_solution",
    "spectrum": "news_spectrum",
    "tab": "news_tab",
}
ORIGINS = {  # as it came, with changes, and with changes from an earlier visit
    "link": ("from_link", "from_link_changed", "from_link_resumed"),
    "work": ("from_work", "from_work_changed", "from_work_changed"),
    "file": ("from_file", "from_file_changed", "from_file_resumed"),
    "earlier": ("from_earlier", "from_earlier_changed", "from_earlier_resumed"),
}
WAYS_BACK = {
    "lesson": "back_to_lesson",
    "snippet": "back_to_original",
    "blank": "back_to_blank",
    "link": "back_to_link",
    "work": "back_to_file",
    "file": "back_to_file",
    "earlier": "back_to_earlier",
}


class StatusPanel(Panel):
    """Says where the document came from, and handles Undo, Redo and going back."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    def handle(self, event: Event) -> None:
        workspace, document = self.workspace, self.workspace.document
        match event:
            case Revert():
                document.replace(document.first.text, "revert")
                workspace.catch_up()
                workspace.browser.ask(Focus("undo"))
            case Open() if document.origin.kind == "blank" and not document.changed:
                self._resume_assembly()
            case GoHome() if workspace.home.kind == "blank" and not self._has_draft:
                start_new(workspace, extension_of(document.origin.name))
                workspace.browser.ask(Focus("edit"))
            case GoHome():
                workspace.open(workspace.home)
                workspace.browser.ask(Focus("edit"))
            case Undo() | Redo():
                was_running = not workspace.out_of_date
                (document.undo if isinstance(event, Undo) else document.redo)()
                if was_running:
                    workspace.catch_up()
                if not (document.can_undo and document.can_redo):  # the button may have gone
                    workspace.browser.ask(Focus("undo" if document.can_undo else "redo"))

    @property
    def _has_draft(self) -> bool:
        return str(self.workspace.home.key) in self.workspace.drafts.storage.items

    def _resume_assembly(self) -> None:
        """A page with no program or draft in BASIC takes up any that was begun in assembly."""
        workspace = self.workspace
        for owner in workspace.drafts.owners():
            if is_assembly(owner.name) and is_blank(workspace.home, owner):
                workspace.open(blank_origin(workspace.home, ASSEMBLY))

    def draw(self, view: View) -> None:
        workspace, document = self.workspace, self.workspace.document
        origin, home = document.origin, workspace.home
        view.text("editor-note", self._note())
        view.show("revert", document.changed)
        view.text("revert", translate(WAYS_BACK[origin.kind]))
        view.show("go-home", origin.key != home.key and (origin.kind != "blank" or self._has_draft))
        view.text("go-home", translate("back_to_draft") if self._has_draft else self._way_home())
        view.show("undo", document.can_undo)
        view.show("redo", document.can_redo)
        view.flag("ide", "foreign", not origin.of_lesson)

    def _way_home(self) -> str:
        kind = self.workspace.home.kind
        return translate("back_to_page" if kind == "file" else WAYS_BACK[kind])

    def _note(self) -> str:
        document, origin = self.workspace.document, self.workspace.document.origin
        message = (
            translate(CHANGE_MESSAGES[document.cause]) if document.cause in CHANGE_MESSAGES else ""
        )
        if origin is self.workspace.home or origin.kind == "blank":
            return translate("draft_resumed") if document.resumed else message
        plain, changed, resumed = ORIGINS[origin.kind]
        whose = resumed if document.resumed else changed if document.changed else plain
        return f"{translate(whose, name=origin.label)} {message}".strip()
