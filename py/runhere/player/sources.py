"""Where a page's program comes from: its lesson, `?src=`, a share link, or a learner's file."""

from __future__ import annotations

from typing import TYPE_CHECKING
from urllib.parse import unquote, urljoin, urlsplit

from runhere import formats
from runhere.basic.program import Program
from runhere.errors import RunHereError
from runhere.formats import Snapshot, Tape
from runhere.machine import interpreter
from runhere.machine.loading import load
from runhere.machine.programs import basic_on, read_program
from runhere.player.runner import Runner
from runhere.player.view import Event, Part, View

if TYPE_CHECKING:
    from runhere.player.editor import Editor


def fetchable(source: str, page: str) -> str:
    try:
        address = urlsplit(urljoin(page, source))
    except ValueError:
        address = urlsplit("")
    if address.scheme not in ("http", "https") or "@" in address.netloc:
        raise RunHereError(f"{source}: the address must be http or https, with no name or password")
    return address.geturl()


class Sources(Part):
    def __init__(self, view: View, runner: Runner, editor: Editor | None) -> None:
        self.view, self.runner, self.editor = view, runner, editor
        self.lesson: Event = {}
        self.fragment = ""
        self.unsaved: str | None = None  # what the editor held when Python was started again
        self.awaited = False  # a file is on its way
        self.trouble = ""  # that the learner will be told of when they press the button

    def on_open(self, event: Event) -> None:
        self.lesson, self.unsaved = event["lesson"], event["unsaved"] or None
        self.fragment = event["address"].partition("#")[2]
        if self.lesson["file"]:
            return  # the page fetches it while Python starts, and it is the next event
        if source := event["query"].get("src"):
            try:
                self.view.effect("fetch", fetchable(source, event["address"]))
                self.awaited = True
            except RunHereError as error:
                self.trouble = str(error)
        else:
            self._begin(None, "")

    def on_fetched(self, event: Event) -> None:
        name = unquote(urlsplit(event["url"]).path.rpartition("/")[2]) or "program"
        self.awaited = False
        try:
            if event.get("problem"):
                raise RunHereError(f"{name} could not be fetched: {event['problem']}")
            self._begin(read_program(event.get("data", b""), name), name)
        except RunHereError as error:
            self.trouble = str(error)
        if self.runner.wanted:
            self.on_run(event)

    def on_run(self, event: Event) -> None:
        self.runner.wanted = self.awaited
        if self.trouble:
            self.runner.fault = self.trouble
        elif not self.awaited:
            if self.editor and self.editor.changed is not None and self.editor.run(event["now"]):
                return
            self.runner.start()

    def on_reset(self, event: Event) -> None:
        if self.runner.runs:
            self.runner.start()
        else:
            self.on_run(event)

    def on_address(self, event: Event) -> None:
        """The fragment has changed, perhaps to a share link's."""
        self.fragment = event["address"].partition("#")[2]
        if (shared := self._shared()) is not None:
            self.open_file(shared.encode(), "program.bas", event["now"])

    def on_file(self, event: Event) -> None:
        self.open_file(event.get("data", b""), event["name"], event["now"])
        self.view.do("screen", "focus")

    def open_file(self, data: bytes, name: str, now: float) -> None:
        """On a lesson's page a listing is a change to the lesson, and a state is only resumed."""
        editor, self.fragment, self.unsaved, self.trouble = self.editor, "", None, ""
        try:
            if editor and self.lesson["file"] and formats.is_listing(data, name):
                from runhere.basic.source import read_rows

                editor.replace("\n".join(read_rows(data, name)), f"This is {name}.")
                if not editor.run(now) and not self.runner.runs:
                    self.runner.start()
                return
            program = read_program(data, name)
            if self.lesson["file"]:
                self._choose(program, name)
            else:
                self._begin(program, name)
            self.runner.start()
        except RunHereError as error:
            self.runner.fault = str(error)

    def _choose(self, program: Tape | Snapshot | None, name: str) -> None:
        self.runner.program, self.runner.name, self.runner.notice = program, name, ""
        if name:
            self.view.text("program-name", name)

    def _begin(self, program: Tape | Snapshot | None, name: str) -> None:
        """Make this the program that the page is about."""
        self._choose(program, name)
        basic = basic_on(program) if isinstance(program, Tape) else None
        if program and not (basic and self.runner.machine.engine_name == "python"):
            load(self.runner.machine, program, name)  # which also warms up all that a start needs
        basic = basic or interpreter.program(self.runner.machine.memory) if program else Program(())
        shared = self._shared()
        if self.editor:
            from runhere.player.editor import Original

            changes = {int(line): change for line, change in self.lesson["changes"].items()}
            self.editor.listing.begin(basic, changes, already_shown=self.lesson["listed"])
            self.editor.begin(Original(program, basic, name), self.unsaved or shared)
        elif shared is not None:
            from runhere.machine.programs import checked_listing, tape_of
            from runhere.player.tapes import with_program

            changed = tape_of(checked_listing(shared, name).program, name)
            self.runner.program = with_program(program, changed)

    def _shared(self) -> str | None:
        if not self.fragment:
            return None
        from runhere.player.share import listing_in

        try:
            return listing_in(self.fragment)
        except RunHereError as error:
            self.runner.notice = str(error)
            return None
