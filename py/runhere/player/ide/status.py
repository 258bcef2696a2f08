"""Whose program this is and what last happened to it, with the ways back."""

from runhere.player.protocol import Event, Focus, GoHome, Redo, Revert, Undo
from runhere.player.view import Panel, View
from runhere.player.workspace import Workspace

NEWS = {
    "file": "The listing is now the file's. Any changes of yours are in Earlier versions.",
    "line": "The line that you pasted on the screen has joined the listing.",
    "restore": "An earlier version is back.",
    "revert": "Your changes were set aside, in Earlier versions.",
    "screen": "What you pasted on the screen is now the whole listing. To add lines, use Edit.",
    "spectrum": "The listing has the lines that you typed on the Spectrum.",
    "tab": "This was changed in another tab.",
}
ORIGINS = {
    "link": "This listing came from a link",
    "file": "This listing came from “{}”",
    "earlier": "This is an earlier version of {}",
}
WAYS_BACK = {
    "lesson": "Back to the lesson's program",
    "blank": "Start a new program",
    "link": "Back to the link's program",
    "file": "Back to the file's program",
    "earlier": "Back to the version that was kept",
}


class Status(Panel):
    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace

    def handle(self, event: Event) -> None:
        workspace, document = self.workspace, self.workspace.document
        match event:
            case Revert():
                document.replace(document.first.text, "revert")
                workspace.catch_up()
                workspace.browser.ask(Focus("undo"))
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

    def draw(self, view: View) -> None:
        workspace, document = self.workspace, self.workspace.document
        origin, home = document.origin, workspace.home
        view.text("editor-note", self._note())
        view.show("revert", document.changed)
        view.text("revert", WAYS_BACK[origin.kind])
        view.show("go-home", origin.key != home.key)
        has_draft = str(home.key) in workspace.drafts.storage.items
        view.text("go-home", "Back to your draft" if has_draft else self._way_home())
        view.show("undo", document.can_undo)
        view.show("redo", document.can_redo)
        view.flag("ide", "foreign", not origin.of_lesson)

    def _way_home(self) -> str:
        kind = self.workspace.home.kind
        return "Back to the page's program" if kind == "file" else WAYS_BACK[kind]

    def _note(self) -> str:
        document, origin = self.workspace.document, self.workspace.document.origin
        news = NEWS.get(document.cause or "", "")
        if origin is self.workspace.home:
            return "This is your draft, kept from before." if document.resumed else news
        own = " from before" * document.resumed
        changes = f", with your own changes{own}" * document.changed
        return f"{ORIGINS[origin.kind].format(origin.name)}{changes}. {news}".strip()
