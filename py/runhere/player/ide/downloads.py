"""The listing, its tape and the machine's state, as files."""

from runhere.errors import RunHereError
from runhere.formats import Tape, tap
from runhere.languages.bundles import MAIN, is_bundle
from runhere.languages.file_names import extension_of, stem
from runhere.languages.projects import zipped
from runhere.machine.saving import writer_for
from runhere.messages import translate
from runhere.player.document.revision import Revision
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Download, DownloadListing, DownloadState, DownloadTape, Event
from runhere.player.workspace import Workspace


class DownloadsPanel(Panel):
    """Handles the buttons that download the listing, its tape and a snapshot."""

    def __init__(self, workspace: Workspace) -> None:
        self.workspace = workspace
        self._failure: tuple[Revision | None, str] = (None, "")

    def handle(self, event: Event) -> None:
        document, emulator = self.workspace.document, self.workspace.emulator
        match event:
            case DownloadListing() if len(contents := document.revision.portable) > 1:
                self._download(".zip", zipped(contents, document.origin.name))
            case DownloadListing():
                text = str(document.revision.portable[MAIN])
                self._download(extension_of(document.origin.name), text.encode(errors="replace"))
            case DownloadTape():
                try:
                    self._download(".tap", tap.write(_tape_of(document.revision)))
                except RunHereError as error:
                    self._failure = document.revision, translate("no_tape", cause=error)
            case DownloadState() if emulator.runs:
                self._download(".szx", writer_for(".szx")(emulator.machine))

    def _download(self, extension: str, data: bytes) -> None:
        name = stem(self.workspace.document.origin.name)
        self.workspace.browser.ask(Download(f"{name}{extension}", data))

    def draw(self, view: View) -> None:
        revision, why = self._failure
        view.text("download-note", why if revision == self.workspace.document.revision else "")
        document = self.workspace.document
        may_have_files = document.origin.files or is_bundle(document.text)  # which is quick to tell
        has_files = may_have_files and len(document.revision.contents) > 1
        view.text(
            "download-source", translate("download_sources" if has_files else "download_source")
        )
        view.show("state-note", self.workspace.out_of_date)
        view.set("download-state", "disabled", not self.workspace.emulator.runs)


def _tape_of(revision: Revision) -> Tape:
    build = revision.build
    if not isinstance(build.loadable, Tape):  # a snapshot gives only its listing
        build = Revision(revision.origin, revision.text).build
    if not isinstance(build.loadable, Tape):
        raise RunHereError(
            revision.about_mistake(
                "no_tape_row", "no_tape_line", cause=build.errors[0].message.rstrip(".")
            )
        )
    return build.loadable
