"""Values that are looked at again and again, with those marked that have just changed."""

from html import escape

from runhere.languages.protocol import Value
from runhere.messages import translate


class Values:
    """The latest values of some variables or registers, and which of them just changed."""

    def __init__(self) -> None:
        self.now: dict[str, Value] = {}
        self._changed: set[str] = set()

    def see(self, values: dict[str, Value], *, is_still: bool) -> None:
        """Take new values. At full speed a mark stays until the next change, so as to be seen."""
        before, self.now = self.now, values
        changed = {name for name, value in values.items() if before.get(name) != value}
        if changed or is_still:
            self._changed = changed if before.keys() & values else set()

    def html(self, name: str) -> str:
        """One value as HTML, marked if it has just changed."""
        text, _, note = self.now[name]
        html = escape(text)
        if name in self._changed:
            message = escape(translate("variable_changed"))
            html = f'<mark>{html}</mark><span class="unseen"> {message}</span>'
        return f"{html} <small>{escape(note)}</small>" if note else html
