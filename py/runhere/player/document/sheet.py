"""One file of a document, as the editor shows it."""

from typing import NamedTuple

from runhere.languages.bundles import MAIN, MARK, texts_in, with_file
from runhere.player.document.document import Document
from runhere.player.document.drafts import Cause


class Sheet(NamedTuple):
    """A change to it is a change to the document, whose text then holds that file."""

    document: Document
    file: str = MAIN

    @property
    def owner(self) -> str:
        """What the page calls the text that its editor holds."""
        key = str(self.document.origin.key)
        return f"{key}{MARK}{self.file}" if self.file else key

    @property
    def text(self) -> str:
        own = texts_in(self.document.text)
        return (
            own[self.file] if self.file in own else self.document.revision.texts.get(self.file, "")
        )

    def edit(self, text: str, *, same_step: bool = False) -> None:
        """As `Document.edit`."""
        self.document.edit(self._whole(text), same_step=same_step)

    def replace(self, text: str, cause: Cause) -> None:
        """As `Document.replace`."""
        self.document.replace(self._whole(text), cause)

    def _whole(self, text: str) -> str:
        """A lesson's file that is as it was stays out, so that it follows its author's changes."""
        first = self.document.first
        is_lessons = self.file not in texts_in(first.text) and first.texts.get(self.file) == text
        return with_file(self.document.text, self.file, None if is_lessons else text)
