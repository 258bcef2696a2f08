"""Keeping the textarea in step with the document, which wins when their changes cross."""

from runhere.player.difference import difference
from runhere.player.document.sheet import Sheet
from runhere.player.page.browser import Browser
from runhere.player.protocol import Select, SetText, Typed

NEW_STEP = 1500  # milliseconds without a key, after which typing is another step to undo


def units(text: str) -> int:
    """The length of a text as a browser counts it, in UTF-16 units."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "surrogatepass")) // 2


def index_at(text: str, unit: int) -> int:
    """Convert a position in UTF-16 units to an index into the text."""
    if text.isascii():
        return min(unit, len(text))
    before = text.encode("utf-16-le", "surrogatepass")[: 2 * unit]
    return len(before.decode("utf-16-le", "surrogatepass"))


class Textarea:
    """What Python knows of the page's textarea: its text and its selection."""

    def __init__(self, browser: Browser, holds: str, owner: str) -> None:
        self._browser = browser
        self._holds, self._owner = holds, owner  # as far as we know
        self._synced = holds  # the document's text, to which the selection belongs
        self.start = self.end = 0
        self._placed = False  # the caret has been moved by us, and the page has yet to be told
        self._overtaking = 0  # characters that were typed ahead of our own change
        self._last_key = (0.0, -1)  # when, and where it left the caret

    @property
    def in_use(self) -> bool:
        return bool(self._holds or self._owner)

    def select(self, event: Select, sheet: Sheet) -> None:
        """Record the selection, unless it was made in a text of another length."""
        if event.length == units(sheet.text):
            self.start, self.end = (index_at(sheet.text, at) for at in (event.start, event.end))

    def place_caret(self, sheet: Sheet, index: int) -> None:
        """Move the caret. The page follows at the next `sync`."""
        self.start = self.end = index
        self._synced, self._placed, self._overtaking = sheet.text, True, 0

    def typed(self, event: Typed, sheet: Sheet) -> bool:
        """Apply typing to the document. Returns False if it clashes with a later change."""
        start, old_end, new_end = difference(event.before, event.after)
        self._holds, self._owner = event.after, event.owner
        if event.owner != sheet.owner:
            return False
        if event.before == sheet.text:
            now, (then, caret) = self._browser.now, self._last_key
            goes_on = start - 1 <= caret <= old_end + 1 and "\n" not in event.after[start:new_end]
            moved = event.how == "insertFromDrop"  # its deletion came first
            sheet.edit(event.after, same_step=now - then < NEW_STEP and (goes_on or moved))
            self.start = self.end = new_end
            self._synced, self._last_key, self._overtaking = event.after, (now, new_end), 0
            return True
        # Keys were pressed before our own change had reached the page. They go after that change,
        # and may rub out only each other.
        erased, inserted = old_end - start, event.after[start:new_end]
        if erased > min(self._overtaking, self.start):
            return False
        head = sheet.text[: self.start - erased] + inserted
        sheet.edit(head + sheet.text[self.start :], same_step=self._overtaking > 0)
        overtaking = self._overtaking + len(inserted) - erased
        self.place_caret(sheet, len(head))
        self._overtaking = overtaking
        return True

    def sync(self, sheet: Sheet) -> None:
        """Tell the page of any change that it did not make itself."""
        text, owner = sheet.text, sheet.owner
        if text != self._synced:
            changed = difference(self._synced, text)
            self.place_caret(sheet, changed.new_end if owner == self._owner else 0)
        if (text, owner) == (self._holds, self._owner) and not self._placed:
            return
        self._browser.ask(SetText(text, self._holds, owner, units(text[: self.start])))
        self._holds, self._owner, self._placed = text, owner, False
        self._last_key = (0.0, -1)
