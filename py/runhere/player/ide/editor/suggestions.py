"""The keywords that the word at the caret could become."""

from html import escape

from runhere.player.document.sheet import Sheet

CHOSEN = "suggestion"  # its id


class Suggestions:
    """The list of completions for the word at the caret, one of which is chosen."""

    def __init__(self, sheet: Sheet, caret: int) -> None:
        self.text, editing = sheet.text, sheet.document.origin.language.editing
        row = self.text.rfind("\n", 0, caret) + 1
        start, self.usage = editing.complete(self.text[row:caret])
        self.start, self.caret = row + start, caret
        self._chosen = 0

    @property
    def word(self) -> str:
        return [*self.usage][self._chosen]

    def move(self, by: int) -> None:
        """Move the choice down or up the list, wrapping round at its ends."""
        self._chosen = (self._chosen + by) % len(self.usage)

    def completed(self, word: str) -> tuple[str, int]:
        """The text with the word in it, and the place after that."""
        before, after = self.text[: self.start], self.text[self.caret :]
        before += f" {word} " if before[-1:].isalnum() else f"{word} "
        return before + after.removeprefix(" "), len(before)

    def html(self) -> str:
        """The list's items, as HTML."""
        items = []
        for word, usage in self.usage.items():
            chosen = f' id="{CHOSEN}"' if word == self.word else ""
            items.append(
                f'<li><button{chosen} data-do="complete" data-word="{escape(word)}" lang="en">'
                f"<b>{escape(word)}</b>{escape(usage.removeprefix(word))}</button></li>"
            )
        return "".join(items)
