"""All that crosses between a page and its Python: events in; updates and effects out.

A button with `data-do="play_try" data-number="2"` sends `PlayTry(2)`, and a field with
`data-input="rewind"` sends `Rewind`, with its `value` and `checked`. Places in the editor's text
are counted as the browser counts them, in UTF-16 units.
"""

from io import BytesIO
from typing import Any, NamedTuple

from runhere.player.records import Record


class Event(Record):
    """Something that happened in the page."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        EVENTS[cls.type] = cls


EVENTS: dict[str, type[Event]] = {}  # by their names in JSON. A game may add its own.


OWN = "own"  # stands for the draft's key of the page's own program, which only Python can work out


class Effect(Record):
    """Something for the browser to do once, after the updates."""


class Moment(Record):
    """The clocks and the page's address, which come with every event."""

    now: float  # the page's clock, in milliseconds
    date: float  # milliseconds since 1970
    audio: float | None  # the sound card's clock in seconds, once sound is allowed
    address: str


class Reply(NamedTuple):
    """Python's answer to one event: changes to the page, effects, and when to tick next."""

    # Element id, what, value: `what` is a property, or "@" and an attribute.
    updates: list[tuple[str, str, object]]
    effects: list[Effect]
    wake: float | None  # when the next Tick is wanted, by the page's clock


# Events: the page itself


class PageLesson(Record):
    """A lesson as its page gets it. The site's builder makes it, and the script passes it on."""

    name: str  # its path in the course
    has_program: bool  # which the script fetches. That of play.html has none.
    rules: str | None
    tries: list[dict[str, Any]]
    program_rules: list[list[Any]]  # each is a `Rule`
    changes: dict[str, str]  # "added" or "replaced", for each line that differs from the last step
    listed: bool  # the page's markup holds the lesson's listing
    words: dict[str, str]  # the course's own, in place of ours
    is_listing: bool  # the program, though it comes as a tape, was a listing
    queue: bool  # keys wait until they are read; or else act only while they are down
    is_exercise: bool  # it is an exercise, or wrong on purpose: the learner has work to do
    hints: list[str]
    solution: str | None  # an exercise's, as a listing
    files: dict[str, str]  # that its source names, in Base64
    dialect: str | None  # of assembly, if the author chose one
    pad: dict[str, str]  # each control's key, or nothing for the joystick
    play: str  # the way from the lesson's folder to play.html


class PageElement(Record):
    """A `<run-here>` element: any code block that it runs, and its attributes as written."""

    folder: str  # stands for its page in the keys of drafts
    mark: str  # a checksum that tells it from the page's other elements
    text: str | None  # the block's, or None where it has a `src` or a `lesson`
    classes: list[str]  # of the block, and of what a generator has wrapped that in
    language: str
    buttons: str
    pad: str
    keys: str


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
    editor_open: bool = False
    element: PageElement | None = None  # unless the player is the page's own


class Fetched(Event):
    """A program's download has ended, with its `data`, or with `problem` saying why not."""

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


class Tick(Event):
    """The time that the last reply's `wake` asked for has come."""


class AddressChanged(Event):
    """The fragment of the page's address has changed."""


class Visibility(Event):
    """The browser's tab has been shown or hidden."""

    visible: bool


class Intersection(Event):
    """An element has scrolled into or out of view."""

    id: str
    visible: bool


class HostMessage(Event):
    """The embedding page has posted a message, whose bytes, if any, are in `data`."""

    message: object
    data: bytes | None


class StorageChanged(Event):
    """Another tab has changed storage. If `whole`, any key not among the items has gone."""

    items: dict[str, str | None]
    whole: bool = False


class Stored(Event):
    """The answer to `Store`."""

    overwritten: dict[str, str | None]  # what was there, where that was not what was expected
    unwritten: dict[str, str | None]  # the keys for which there was no room, with what was expected


# Events: keys and fingers


class KeyDown(Event):
    """A key has gone down. The fields are those of the browser's `KeyboardEvent`."""

    key: str
    code: str
    repeat: bool
    ctrl: bool
    alt: bool
    meta: bool
    alt_graph: bool


class KeyUp(Event):
    """A key on the learner's keyboard has come up."""

    key: str
    code: str


class Touch(Event):
    """A finger lands on one of the page's keys."""

    finger: str
    keys: str  # as typed text


class Lift(Event):
    """A finger has left one of the page's keys."""

    finger: str


class Tap(Event):
    """One of the page's keys is pressed from a keyboard or a screen reader."""

    keys: str


class Point(Event):
    """A press on the picture, in fractions of its width and height."""

    x: float
    y: float
    clicks: int = 1  # 2 for the second half of a double click


class Blur(Event):
    """The player has lost the focus, so all keys are to be released."""


class PasteOnScreen(Event):
    """Text has been pasted while the Spectrum's screen had the focus."""

    text: str


class Authentic(Event):
    """The option to map keys by their place, not their meaning, has been switched."""

    checked: bool


class Joystick(Event):
    """The option to work the joystick with the arrow keys has been switched."""

    checked: bool


class ToggleKeyboard(Event):
    """Show or hide the on-screen keyboard."""


# Events: the player's buttons


class Run(Event):
    """Start the program."""


class Reset(Event):
    """Start the program again from the beginning."""


class PlayAgain(Event):
    """Start the program again after it has ended."""


class Continue(Event):
    """Carry on with a program that was interrupted."""


class Pause(Event):
    """Pause the machine, or resume it if it is paused."""


class Resume(Event):
    """The learner has pressed Retry: run the program, unless it is running already."""


class FastForward(Event):
    """Run the program as fast as it will go, or at true speed again."""


class Mute(Event):
    """Turn the sound off, or on again."""


class Hint(Event):
    """Ask a game to suggest a move."""


class OpenFile(Event):
    """The learner has chosen or dropped a file. If it is unreadable, `problem` says why."""

    name: str
    data: bytes = b""
    problem: str = ""
    parts: list[list[Any]] = []  # noqa: RUF012 (of several files in `data`, each path and size)

    @property
    def files(self) -> dict[str, bytes]:
        """Each file by its path, if there are several."""
        stream = BytesIO(self.data)
        return {path: stream.read(size) for path, size in self.parts}


class Dismiss(Event):
    """Close the message that says why a file was refused."""


class OpenRefused(Event):
    """Open the listing that was refused, with its mistakes."""


class DownloadSaved(Event):
    """Download the tape that the program wrote with SAVE."""


class DownloadState(Event):
    """Download a snapshot of the machine."""


# Events: the editor


class Edit(Event):
    """Open the editor."""

    early: bool = False  # the page has opened it already, and the learner may have moved on


class Done(Event):
    """Close the editor."""


class Typed(Event):
    """The learner has changed the editor's text from `before` to `after`."""

    before: str
    after: str
    owner: str  # as `SetText` last gave it, or `OWN` before that
    how: str = ""  # the browser's `inputType`


class Select(Event):
    """The editor's caret or selection has moved."""

    start: int
    end: int
    length: int  # of the whole text


class PasteInEditor(Event):
    """Text has been pasted over the editor's selection."""

    text: str


class PastedEarly(Event):
    """Before Python had started, text was pasted here. The browser inserts it, as `Typed` says."""

    text: str
    start: int
    end: int


class PasteOnListing(Event):
    """Text has been pasted while the listing had the focus, with the editor closed."""

    text: str


class Shortcut(Event):
    """A keyboard shortcut has been pressed in the editor."""

    keys: str  # one of the editor's `data-shortcuts`


class GoTo(Event):
    """Move the editor's caret to a row and column, counted from 1."""

    row: int
    column: int
    file: str = ""


class ChooseFile(Event):
    """Show one of the program's files in the editor. The main one has no path."""

    file: str


class RunChanges(Event):
    """Run the editor's text."""


class Renumber(Event):
    """Renumber the program's lines."""


class Suggest(Event):
    """List the keywords that could complete the word at the caret."""


class Complete(Event):
    """Complete the word at the caret with one of the suggestions."""

    word: str


# Events: the document


class Undo(Event):
    """Take back the last change to the document."""


class Redo(Event):
    """Make the last undone change again."""


class Revert(Event):
    """Go back to the text that the document began with."""


class GoHome(Event):
    """Leave a link or a file, and go back to the page's own program."""


class StartNew(Event):
    """Begin an empty program, in the language whose files have this extension."""

    extension: str


class TakeProgram(Event):
    """Make the program that is in the machine the document's."""


class ToggleVersions(Event):
    """Show or hide the list of earlier versions."""


class Restore(Event):
    """Bring back the earlier version that has this key in storage."""

    version: str


class Discard(Event):
    """Delete the earlier version that has this key in storage."""

    version: str


class Share(Event):
    """Show a link to the listing."""


class DownloadListing(Event):
    """Download the document's text."""


class DownloadTape(Event):
    """Download the document's program as a tape."""


class PlayTry(Event):
    """Play one of the lesson's tries, counted from 0, for the learner to watch."""

    number: int


# Events: an exercise


class Check(Event):
    """Mark the document against all of the lesson's tries."""


class NextHint(Event):
    """Reveal the exercise's next hint."""


class ToggleSolution(Event):
    """Show or hide how the solution differs from the learner's text."""


class TakeSolution(Event):
    """Replace the learner's text with the solution."""


# Events: Watch


class ToggleWatch(Event):
    """Open or close Watch, the debugger."""


class Step(Event):
    """Run one statement or instruction, going into any call."""


class StepOver(Event):
    """Run one statement or instruction, and the whole of any call that it makes."""


class StepOut(Event):
    """Run until the current subroutine returns."""


class StepBack(Event):
    """Go back to the start of the previous step."""


class ToggleSlow(Event):
    """Turn slow motion on or off."""


class Rewind(Event):
    """The rewind slider has been moved."""

    value: int  # frames from the latest, so 0 or less


class MachineCode(Event):
    """The option to watch machine code in place of the source has been switched."""

    checked: bool


class IntoRom(Event):
    """The option to step into the ROM has been switched."""

    checked: bool


class IntoInterrupts(Event):
    """The option to step into interrupts has been switched."""

    checked: bool


class ToggleBreakpoint(Event):
    """Set or clear the breakpoint on one line of the listing."""

    line: int | str


class Breakpoints(Event):
    """The field that lists the breakpoints has been edited."""

    value: str


class ChooseVariable(Event):
    """Fill the form for changing a variable with this variable's name and value."""

    name: str


class SetVariable(Event):
    """Give a variable of the paused program a new value."""

    name: str
    value: str


class Inspect(Event):
    """Open one of the ways to choose a part of the machine, or close it if it is open."""

    what: str  # "cell", "pixel", "memory" or "symbols"


class Aim(Event):
    """A press on the picture chooses a cell or a pixel, in fractions of its width and height."""

    x: float
    y: float


class AimAcross(Event):
    """The field for the column of the chosen cell or pixel has been edited."""

    value: str


class AimDown(Event):
    """The field for the row of the chosen cell or pixel has been edited."""

    value: str


class ChooseByte(Event):
    """Show the memory at an address or a label, which was typed or pressed."""

    value: str
    do: str = ""  # The page gives this for a press, and not for typing.


class TurnMemory(Event):
    """Show an earlier or a later page of memory."""

    pages: int


class FilterSymbols(Event):
    """The field that narrows the list of symbols has been edited."""

    value: str


class ShowDefinition(Event):
    """Show the line that defines a symbol."""

    name: str


class WhatWrote(Event):
    """Go back to whatever last changed the chosen cell, pixel or byte."""


# Effects


class Picture(Effect):
    """Draw RGBA rows on the player's canvas, from row `top` down."""

    top: int
    pixels: bytes  # or, in a browser, the ArrayBuffer that they would become


class Paint(Effect):
    """Draw the whole of a canvas other than the player's."""

    id: str
    pixels: bytes


class Sound(Effect):
    """Play 16-bit samples, starting at `when` by the sound card's clock."""

    when: float
    rate: int
    samples: bytes


class Hush(Effect):
    """Let the sound card rest, since there has been no sound for a while."""


class Announce(Effect):
    """Have a screen reader speak this text."""

    text: str


class Download(Effect):
    """Give the learner a file."""

    name: str
    data: bytes


class Store(Effect):
    """Write each (key, value, expected value) to storage in order, while there is room."""

    writes: list[tuple[str, str | None, str | None]]


class Fetch(Effect):
    """Download a program, and answer with `Fetched`."""

    url: str


class Post(Effect):
    """Post a message to the embedding page."""

    message: dict[str, object]


class Navigate(Effect):
    """Change the page's address without loading it again."""

    address: str


class Focus(Effect):
    """Give an element the focus."""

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
    """Make an event and its moment from the page's JSON. Raises TypeError if that is malformed."""
    if message["type"] not in EVENTS:
        raise TypeError(f"there is no event {message['type']!r}")
    return EVENTS[message["type"]].from_json(message), Moment.from_json(message)
