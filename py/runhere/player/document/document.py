"""The learner's program. Typing changes it by `edit`; all else goes through `replace`, which first
keeps the text that it replaces. That one rule is why nothing is lost."""

from collections import deque

from runhere.player.difference import difference
from runhere.player.document.drafts import Cause, Drafts
from runhere.player.document.origins import Origin
from runhere.player.document.revision import Revision

MOST_UNDOS = 200


class Document:
    """The text of one program, with its undo history. Each change is saved as its draft."""

    def __init__(self, origin: Origin, drafts: Drafts) -> None:
        """Begin with the origin's saved draft, if it has one."""
        self.origin, self._drafts = origin, drafts
        self.first = Revision(origin, origin.source)
        self.revision = self._stored()
        # The latest text that an embedding page may hear of. A draft from storage is not one, until
        # the learner changes, runs or checks it in this page.
        self.disclosed = self.first
        self.cause: Cause | None = None  # of the last change, unless that was typing
        self.resumed = self.changed  # it is still just as its draft was found
        self._undos: deque[Revision] = deque(maxlen=MOST_UNDOS)
        self._redos: list[Revision] = []
        self._new_work = False  # the text was made in this tab, and is only in the draft

    @property
    def text(self) -> str:
        return self.revision.text

    @property
    def changed(self) -> bool:
        return self.revision != self.first

    @property
    def can_undo(self) -> bool:
        return bool(self._undos)

    @property
    def can_redo(self) -> bool:
        return bool(self._redos)

    def edit(self, text: str, *, same_step: bool = False, cause: Cause | None = None) -> None:
        """Apply typing. With `same_step`, one undo takes back this edit and the one before."""
        start, end, _ = difference(self.text, text)
        if "\n" in self.text[start:end].strip():
            self.replace(text, cause or "deletion")
        else:
            self._step(text, cause, same_step and self.cause in (None, "deletion"))

    def replace(self, text: str, cause: Cause) -> None:
        """Replace the whole text, first keeping the old one as an earlier version."""
        if text != self.text:
            self.keep(cause)
            self._step(text, cause, False)

    def disclose(self) -> None:
        """Let an embedding page hear of the text as it stands."""
        self.disclosed = self.revision

    def conceal(self) -> None:
        """Withhold the text from an embedding page again, since it only came from storage."""
        self.disclosed = self.first

    def keep(self, cause: Cause) -> None:
        """Make the text an earlier version, if there is any of the learner's work in it."""
        if self.changed:
            self._drafts.keep(self.origin.key, self.text, cause)
        self._new_work = False

    def undo(self) -> None:
        """Go back one step, if there is one."""
        if self._undos:
            self._redos.append(self.revision)
            self._retrace(self._undos.pop())

    def redo(self) -> None:
        """Go forward one undone step, if there is one."""
        if self._redos:
            self._undos.append(self.revision)
            self._retrace(self._redos.pop())

    def follow(self) -> None:
        """Take the draft as another tab has left it. Undoing must not write over that."""
        if (stored := self._stored()) != self.revision:
            if self._new_work:
                self.keep("tab")
            self.revision, self.cause, self.resumed = stored, "tab", False
            self._undos.clear()
            self._redos.clear()

    def _step(self, text: str, cause: Cause | None, same_step: bool) -> None:
        if text == self.text:
            return
        if not (same_step and self._undos):
            self._undos.append(self.revision)
        self._redos.clear()
        self._become(self._revision_of(text), cause)
        self._new_work = True

    def _retrace(self, revision: Revision) -> None:
        """Go to a revision. Only the first of a run of undos keeps a version, to save room."""
        if self.cause != "undo":
            self.keep("undo")
        self._become(revision, "undo")

    def _become(self, revision: Revision, cause: Cause | None) -> None:
        self.revision, self.cause, self.resumed = revision, cause, False
        self.disclose()
        self._drafts.set_draft(self.origin.key, self.text if self.changed else None)

    def _stored(self) -> Revision:
        draft = self._drafts.draft(self.origin.key)
        return self.first if draft is None else self._revision_of(draft)

    def _revision_of(self, text: str) -> Revision:
        return self.first if text == self.first.text else Revision(self.origin, text)
