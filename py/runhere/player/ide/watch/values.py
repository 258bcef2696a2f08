"""Values that are looked at again and again, with those marked that have just changed."""

from html import escape

from runhere.languages.protocol import Value
from runhere.messages import translate


class Values:
    def __init__(self) -> None:
        self.now: dict[str, Value] = {}
        self._changed: set[str] = set()

    def see(self, values: dict[str, Value], *, is_still: bool) -> None:
        """At full speed a mark stays until something else changes, or the eye would miss it."""
        before, self.now = self.now, values
        changed = {name for name, value in values.items() if before.get(name) != value}
        if changed or is_still:
            self._changed = changed if before.keys() & values else set()

    def html(self, name: str) -> str:
        text, _, note = self.now[name]
        html = escape(text)
        if name in self._changed:
            news = escape(translate("variable_changed"))
            html = f'<mark>{html}</mark><span class="unseen"> {news}</span>'
        return html + f" <small>{escape(note)}</small>" * bool(note)
