"""Checking the editor's text for mistakes once the learner pauses."""

from runhere.grading.rules import Rule
from runhere.player.document.revision import Revision
from runhere.player.ide.editor.layer import Layer

REVIEW_AFTER = 400  # milliseconds without a key. Sooner, every half-typed line would be a mistake.


class Review:
    """Decides when the text is checked, and holds the highlighted rows that result."""

    def __init__(self, locked: Rule | None) -> None:
        """`locked` is the lesson's rule about lines that must stay as they are."""
        self._locked = locked
        self.layer: Layer | None = None
        self.due: float | None = None  # None is at once
        self.rows: list[str] = []
        self.reason_by_caret = False
        self._rows_of: object = None

    def postpone(self, now: float, pauses: int = 1) -> None:
        """Delay the next check until some pauses in typing have passed."""
        self.due = now + pauses * REVIEW_AFTER

    def hurry(self) -> None:
        """Make the next check due at once."""
        self.due = None

    def update(self, revision: Revision, file: str, now: float) -> bool:
        """Check a revision if that is due and has not been done. Returns whether it did."""
        if self.layer and self.layer.file == file and self.due is not None and now < self.due:
            return False
        self.due = None
        layer = self.layer
        if layer and (layer.revision, layer.file) == (revision, file):
            return False
        self.layer = Layer(revision, file, self._locked)
        return True

    def make_rows(self, text: str, caret: int) -> None:
        """Bring `rows` up to date with the text and the caret's row."""
        caret_row = text.count("\n", 0, caret)
        if self.layer and self._rows_of != (text, caret_row, self.layer):
            self._rows_of = text, caret_row, self.layer
            self.rows, self.reason_by_caret = self.layer.rows(text, caret_row)
