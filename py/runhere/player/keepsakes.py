"""Taking the editor's listing away: as a link, as text, or as a tape."""

from runhere.errors import RunHereError
from runhere.formats import Tape, tap
from runhere.machine.files.listings import checked_listing
from runhere.machine.files.programs import stem
from runhere.player.editor import Editor
from runhere.player.tapes import with_listing
from runhere.player.view import Event, Part


class Keepsakes(Part):
    def __init__(self, editor: Editor) -> None:
        self.editor, self.view = editor, editor.view

    def on_share(self, event: Event) -> None:
        from runhere.player.share import fragment_of

        try:
            link = f"{event['address'].partition('#')[0]}#{fragment_of(self.editor.text)}"
        except RunHereError as error:
            self.editor.note = str(error)
            return
        self.view.show("sharing", True)
        self.view.do("share-link", "value", link)
        self.view.do("share-link", "select", [0, len(link)])

    def on_keep_listing(self, event: Event) -> None:
        self._download("bas", self.editor.text.encode(errors="replace"))

    def on_keep_program(self, event: Event) -> None:
        original, text = self.editor.original, self.editor.text
        try:
            if text == original.text and isinstance(original.loadable, Tape):
                tape = original.loadable
            else:
                program = checked_listing(text, original.name).program
                tape = with_listing(original.loadable, program, original.name)
            self._download("tap", tap.write(tape))
        except RunHereError as error:
            self.editor.note = f"No tape was made: {str(error).splitlines()[0]}"

    def _download(self, extension: str, data: bytes) -> None:
        self.view.effect("download", f"{stem(self.editor.original.name)}.{extension}", data)
