"""All that crosses between a page and its Python: events in; updates and effects out.

A button with `data-do="play_try" data-number="2"` sends `PlayTry(2)`, and a field with
`data-input="rewind"` sends `Rewind`, with its `value` and `checked`. Places in the editor's text
are counted as the browser counts them, in UTF-16 units.
"""

from typing import Any, NamedTuple

from runhere.player.records import Record


class Event(Record):
    """Something that happened in the page."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        EVENTS[cls.type] = cls


EVENTS: dict[str, type[Event]] = {}  # by their names in JSON. A game may add its own.


class Effect(Record):
    """Something for the browser to do once, after the updates."""


class Moment(Record):
    """Comes with every event."""

    now: float  # the page's clock, in milliseconds
    date: float  # milliseconds since 1970
    audio: float | None  # the sound card's clock in seconds, once sound is allowed
    address: str


class Reply(NamedTuple):
    # Element id, what, value: `what` is a property, or "@" and an attribute.
    updates: list[tuple[str, str, object]]
    effects: list[Effect]
    wake: float | None  # when the next Tick is wanted, by the page's clock


# Events: the page itself


class PageLesson(Record):
    """A lesson as its page gets it. The site's builder makes it, and the script passes it on."""

    has_program: bool  # which the script fetches. That of play.html has none.
    rules: str | None
    tries: list[dict[str, Any]]
    changes: dict[str, str]  # "added" or "replaced", for each line that differs from the last step
    listed: bool  # the page's markup holds the lesson's listing
    words: dict[str, str]  # the course's own, in place of ours
    is_listing: bool  # the program, though it comes as a tape, was a listing
    queue: bool  # keys wait until they are read; or else act only while they are down
    is_exercise: bool  # it is an exercise, or wrong on purpose: the learner has work to do
    hints: list[str]
    solution: str | None  # an exercise's, as a listing
    files: dict[str, str]  # that its source names, in Base64
    pad: dict[str, str]  # each control's key, or nothing for the joystick
    play: str  # the way from the lesson's folder to play.html


class Open(Event):
    """A player's first event: its lesson, and how things stand in the browser."""

    lesson: PageLesson
    home: str  # the address of the lesson's folder
    query: dict[str, str]
    stored: dict[str, str] | None  # None where the browser allows no storage
    ide: bool = False  # the listing and its tools are shown
    framed: bool = False  # another page embeds this one
    restarted: bool = False  # an earlier Python may have changed what the page shows
    editor_text: str = ""  # what the editor holds, in an exercise or if Python is started again,
    editor_owner: str = ""  # and the key of the draft that it belongs to
    editor_untouched: bool = False  # the learner has typed nothing there


class Fetched(Event):
    url: str
    data: bytes = b""
    problem: str = ""


class TakeOver(Event):
    """The page has played the lesson's stored machine so far, and here it is, between frames."""

    deck: dict[str, int]  # these two are as the build left them
    notes: list[str]
    paused: bool
    muted: bool
    due: float | None  # as `Pace` has these two
    next_sample: int | None
    sounded: bool  # the sound card has been woken
    posted: dict[str, object] | None  # the last `screen` that the host was sent
    data: bytes  # the core's state


class Tick(Event): ...


class AddressChanged(Event): ...


class Visibility(Event):
    visible: bool


class Intersection(Event):
    id: str
    visible: bool


class HostMessage(Event):
    message: object
    data: bytes | None


class StorageChanged(Event):
    """By another tab. If it is `whole`, any key that is not among the items has gone."""

    items: dict[str, str | None]
    whole: bool = False


class Stored(Event):
    """The answer to `Store`."""

    overwritten: dict[str, str | None]  # what was there, where that was not what was expected
    unwritten: dict[str, str | None]  # the keys for which there was no room, with what was expected


# Events: keys and fingers


class KeyDown(Event):
    key: str
    code: str
    repeat: bool
    ctrl: bool
    alt: bool
    meta: bool
    alt_graph: bool


class KeyUp(Event):
    key: str
    code: str


class Touch(Event):
    """A finger lands on one of the page's keys."""

    finger: str
    keys: str  # as typed text


class Lift(Event):
    finger: str


class Tap(Event):
    """One of the page's keys is pressed from a keyboard or a screen reader."""

    keys: str


class Point(Event):
    """A press on the picture, in fractions of its width and height."""

    x: float
    y: float
    clicks: int = 1  # 2 for the second half of a double click


class Blur(Event): ...


class PasteOnScreen(Event):
    text: str


class Authentic(Event):
    checked: bool


class Joystick(Event):
    checked: bool


class ToggleKeyboard(Event): ...


# Events: the player's buttons


class Run(Event): ...


class Reset(Event): ...


class PlayAgain(Event): ...


class Continue(Event): ...


class Pause(Event): ...


class Resume(Event):
    """The learner has pressed Retry: run the program, unless it is running already."""


class Mute(Event): ...


class Hint(Event): ...


class OpenFile(Event):
    name: str
    data: bytes = b""
    problem: str = ""


class Dismiss(Event): ...


class Mend(Event):
    """Open the listing that was refused, with its mistakes."""


class DownloadSaved(Event): ...


class DownloadState(Event): ...


# Events: the editor


class Edit(Event): ...


class Done(Event): ...


class Typed(Event):
    before: str
    after: str
    owner: str  # as `SetText` last gave it
    how: str = ""  # the browser's `inputType`


class Select(Event):
    start: int
    end: int
    length: int  # of the whole text


class PasteInEditor(Event):
    text: str


class Shortcut(Event):
    keys: str  # one of the editor's `data-shortcuts`


class GoTo(Event):
    row: int
    column: int


class RunChanges(Event): ...


class Renumber(Event): ...


class Suggest(Event): ...


class Complete(Event):
    word: str


# Events: the document


class Undo(Event): ...


class Redo(Event): ...


class Revert(Event): ...


class GoHome(Event): ...


class TakeProgram(Event):
    """Make the program that is in the machine the document's."""


class ToggleVersions(Event): ...


class Restore(Event):
    version: str


class Discard(Event):
    version: str


class Share(Event): ...


class DownloadListing(Event): ...


class DownloadTape(Event): ...


class PlayTry(Event):
    number: int


# Events: an exercise


class Check(Event): ...


class NextHint(Event): ...


class ToggleSolution(Event): ...


class TakeSolution(Event): ...


# Events: Watch


class ToggleWatch(Event): ...


class Step(Event): ...


class StepOver(Event): ...


class StepOut(Event): ...


class StepBack(Event): ...


class ToggleSlow(Event): ...


class Rewind(Event):
    value: int  # frames from the latest, so 0 or less


class MachineCode(Event):
    checked: bool


class IntoRom(Event):
    checked: bool


class IntoInterrupts(Event):
    checked: bool


class ToggleBreakpoint(Event):
    line: int | str


class Breakpoints(Event):
    value: str


class ChooseVariable(Event):
    name: str


class SetVariable(Event):
    name: str
    value: str


# Effects


class Picture(Effect):
    top: int
    pixels: bytes  # or, in a browser, the ArrayBuffer that they would become


class Paint(Effect):
    """The whole of a canvas other than the player's."""

    id: str
    pixels: bytes


class Sound(Effect):
    when: float
    rate: int
    samples: bytes


class Hush(Effect): ...


class Announce(Effect):
    text: str


class Download(Effect):
    name: str
    data: bytes


class Store(Effect):
    """In order, as far as there is room. Each write is a key, its value and its expected value."""

    writes: list[tuple[str, str | None, str | None]]


class Fetch(Effect):
    url: str


class Post(Effect):
    message: dict[str, object]


class Navigate(Effect):
    address: str


class Focus(Effect):
    id: str


class Reveal(Effect):
    """Scroll the listing, but not the page, to show an element."""

    id: str


class ScrollTo(Effect):
    """Scroll whatever it takes to show an element."""

    id: str


class Fill(Effect):
    """Put text in a field, and perhaps select it."""

    id: str
    text: str
    select: bool


class SetText(Effect):
    """Put text in the editor, unless it no longer holds `over`: then a `Typed` is on its way."""

    text: str
    over: str
    owner: str
    caret: int


def decode(message: dict[str, Any]) -> tuple[Event, Moment]:
    if message["type"] not in EVENTS:
        raise TypeError(f"there is no event {message['type']!r}")
    return EVENTS[message["type"]].from_json(message), Moment.from_json(message)
