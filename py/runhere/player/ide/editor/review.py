"""When the editor's text is looked over for mistakes, and the layer's rows as they now stand."""

from runhere.player.document.revision import Revision
from runhere.player.ide.editor.layer import Layer

REVIEW_AFTER = 400  # milliseconds without a key. Sooner, every half-typed line would be a mistake.


class Review:
    def __init__(self) -> None:
        self.layer: Layer | None = None
        self.due: float | None = None  # None is at once
        self.rows: list[str] = []
        self.reason_by_caret = False
        self._rows_of: object = None

    def put_off(self, now: float, pauses: int = 1) -> None:
        self.due = now + pauses * REVIEW_AFTER

    def hurry(self) -> None:
        self.due = None

    def look_over(self, revision: Revision, now: float) -> bool:
        """If that is due and it has not been. Say whether it was done now."""
        if self.layer and self.due is not None and now < self.due:
            return False
        self.due = None
        layer = self.layer
        if layer and (layer.revision, layer.errors) == (revision, revision.build.errors):
            return False
        self.layer = Layer(revision)
        return True

    def make_rows(self, text: str, caret: int) -> None:
        caret_row = text.count("\n", 0, caret)
        if self.layer and self._rows_of != (text, caret_row, self.layer):
            self._rows_of = text, caret_row, self.layer
            self.rows, self.reason_by_caret = self.layer.rows(text, caret_row)
