"""The two things that cross between a page and Python: events, and replies made of updates."""

from typing import Any

# `type` names the handler. `now` is the page's clock in milliseconds; `data` is a file's bytes.
Event = dict[str, Any]


class Reply:
    def __init__(self) -> None:
        # Element id, what, value: `what` is a property, "@" and an attribute, or an action.
        self.updates: list[tuple[str, str, object]] = []
        # Name, argument: things for the browser to do, such as to store a draft or post a message.
        self.effects: list[tuple[str, object]] = []
        self.wake: float | None = None  # when the next tick is wanted, by the page's clock
        self.buffers: dict[str, bytes] = {}  # picture, sound, download


class View:
    """Collects a reply, leaving out whatever the page already shows."""

    def __init__(self) -> None:
        self.reply = Reply()
        self._shown: dict[tuple[str, str], object] = {}

    def set(self, element: str, what: str, value: object) -> None:
        if self._shown.get((element, what), ()) != value:
            self._shown[element, what] = value
            self.do(element, what, value)

    def do(self, element: str, what: str, value: object = None) -> None:
        """An update that is sent each time: an action, or a field that the user also changes."""
        self.reply.updates.append((element, what, value))

    def text(self, element: str, text: str) -> None:
        self.set(element, "textContent", text)

    def show(self, element: str, shown: object) -> None:
        self.set(element, "hidden", not shown)

    def pressed(self, element: str, pressed: bool) -> None:
        self.set(element, "@aria-pressed", "true" if pressed else "false")

    def effect(self, name: str, argument: object, data: bytes | None = None) -> None:
        self.reply.effects.append((name, argument))
        if data is not None:
            self.reply.buffers[name] = data

    def wake_at(self, when: float) -> None:
        self.reply.wake = when if self.reply.wake is None else min(when, self.reply.wake)

    def take(self) -> Reply:
        reply, self.reply = self.reply, Reply()
        return reply


class Part:
    """One job on a page. An event of type `run` goes to each part that has an `on_run`."""

    def refresh(self, now: float) -> None:
        """Bring the page up to date. Called after every event."""
