"""Panels, and the view that they draw on."""

from collections.abc import Sequence, Set

from runhere.player.difference import difference
from runhere.player.page.live_regions import as_change
from runhere.player.protocol import Event

_UNKNOWN = object()


class View:
    """Takes all that the page should show, and passes on only what it does not show yet."""

    def __init__(self) -> None:
        self._updates: list[tuple[str, str, object]] = []
        self._wake: float | None = None
        self._shown: dict[tuple[str, str], object] = {}
        self._repeated: dict[str, str] = {}  # the text of a region, where `repeat` last set it
        self._rows: dict[str, Sequence[str]] = {}
        self._marks: dict[tuple[str, str], Set[str]] = {}

    def set(self, element: str, what: str, value: object) -> None:
        """Set an element's property or, if `what` begins with "@", its attribute."""
        if self._shown.get((element, what), _UNKNOWN) != value:
            self._shown[element, what] = value
            self._updates.append((element, what, value))
            self._repeated.pop(element, None)
            if what == "innerHTML":  # whose marked elements are new ones
                self._marks = {key: ids for key, ids in self._marks.items() if key[0] != element}

    def touched(self, element: str, what: str) -> bool:
        """Whether Python has ever set this property or attribute."""
        return (element, what) in self._shown

    def text(self, element: str, text: str) -> None:
        """Set an element's text."""
        self.set(element, "textContent", text)

    def html(self, element: str, html: str) -> None:
        """Set an element's inner HTML."""
        self.set(element, "innerHTML", html)

    def repeat(self, region: str) -> None:
        """Have a live region speak again, unless it is about to or has nothing to say."""
        if any(element == region for element, _, _ in self._updates):
            return
        if text := str(self._shown.get((region, "textContent"), "")):
            self._repeated[region] = as_change(self._repeated.get(region, text), text)
            self._updates.append((region, "textContent", self._repeated[region]))
        elif html := self._shown.get((region, "innerHTML")):
            self._updates.append((region, "innerHTML", html))  # new elements are a change

    def show(self, element: str, shown: object) -> None:
        """Show an element if `shown` is true, and otherwise hide it."""
        self.set(element, "hidden", not shown)

    def flag(self, element: str, name: str, on: object) -> None:
        """Give an element the attribute `data-<name>`, or remove it."""
        self.set(element, f"@data-{name}", "" if on else None)

    def aria(self, element: str, name: str, on: bool) -> None:
        """Set an element's `aria-<name>` to true or false."""
        self.set(element, f"@aria-{name}", "true" if on else "false")

    def marks(self, container: str, name: str, elements: Set[str]) -> None:
        """Give `data-<name>` to these elements of a container, and to no others."""
        before = self._marks.get((container, name), frozenset())
        self._marks[container, name] = elements
        for element in sorted(before ^ elements):
            self._updates.append((element, f"@data-{name}", "" if element in elements else None))

    def rows(self, container: str, rows: Sequence[str]) -> None:
        """Set a container's children, as HTML. Only the stretch that has changed is sent."""
        before = self._rows.get(container, ())
        if rows is not before and rows != before:
            start, _, end = difference(before, rows)
            self._updates.append(
                (container, "rows", [start, len(rows) - end, "".join(rows[start:end])])
            )
        self._rows[container] = rows

    def wake_at(self, when: float) -> None:
        """Ask for a `Tick` no later than this time on the page's clock."""
        self._wake = when if self._wake is None else min(when, self._wake)

    def take(self) -> tuple[list[tuple[str, str, object]], float | None]:
        """Return the updates and the time of the next tick, and forget them."""
        taken = self._updates, self._wake
        self._updates, self._wake = [], None
        return taken


class Panel:
    """One job on a page. For each event, every panel handles it, then observes, then draws."""

    def handle(self, event: Event) -> None:
        """Act on an event, if it is this panel's, by commands to the document or the emulator."""

    def observe(self) -> None:
        """Note what the commands did, in this panel's own state, and ask for any effects."""

    def draw(self, view: View) -> None:
        """Say what the page should show. This changes nothing."""
