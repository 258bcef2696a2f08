"""Where a page's program comes from: its lesson, `?src=`, a share link, or a learner's file."""

from __future__ import annotations

from typing import TYPE_CHECKING
from urllib.parse import unquote, urljoin, urlsplit

from runhere import formats
from runhere.basic.program import Program
from runhere.errors import RunHereError
from runhere.formats import Snapshot, Tape
from runhere.machine.files.listings import checked_listing
from runhere.machine.files.loading import load
from runhere.machine.files.programs import basic_in, read_program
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
        self.opening: Event = {}
        self.original: Tape | Snapshot | None = None

    def on_open(self, event: Event) -> None:
        self.opening = event
        if event["lesson"]["file"]:
            return  # the page fetches it while Python starts, and it is the next event
        try:
            if source := event["query"].get("src"):
                self.view.effect("fetch", fetchable(source, event["address"]))
                return
        except RunHereError as error:
            self.runner.trouble = str(error)
        self._begin_page(None, "")

    def on_fetched(self, event: Event) -> None:
        name = unquote(urlsplit(event["url"]).path.rpartition("/")[2]) or "program"
        program = None
        try:
            if event.get("problem"):
                raise RunHereError(f"{name} could not be fetched: {event['problem']}")
            program = read_program(event.get("data", b""), name)
        except RunHereError as error:
            self.runner.trouble = str(error)
        self._begin_page(program, name)

    def on_run(self, event: Event) -> None:
        editor = self.editor
        if not (editor and editor.changed is not None and editor.run(event["now"])):
            self.runner.start()

    def on_reset(self, event: Event) -> None:
        if self.runner.runs:
            self.runner.start()
        else:
            self.on_run(event)

    def on_address(self, event: Event) -> None:
        """The fragment has changed, perhaps to a share link's."""
        if self._follow_link(event["address"]) and self.runner.runs:
            self.on_run(event)

    def on_file(self, event: Event) -> None:
        self.open_file(event.get("data", b""), event["name"], event["now"])
        self.view.do("screen", "focus")

    def open_file(self, data: bytes, name: str, now: float, sent: bool = False) -> None:
        """On a lesson's page a listing is a change to the lesson, and anything else a visitor.

        One that was `sent` by the host, as by a link, must not replace the learner's draft.
        """
        editor, runner, is_lesson = self.editor, self.runner, self.opening["lesson"]["file"]
        try:
            if editor and is_lesson and formats.is_listing(data, name):
                from runhere.basic.source import read_rows

                text = "\n".join(read_rows(data, name))
                if sent:
                    editor.begin(editor.original, link=text)
                else:
                    editor.replace(text, f"This is {name}.")
                if not editor.run(now) and not runner.runs:
                    runner.start()
                return
            program = read_program(data, name)
        except RunHereError as error:
            runner.fault = str(error)
            return
        before = runner.program, runner.name
        runner.program, runner.name, runner.notice = program, name, ""
        runner.start()
        if runner.fault:
            runner.program, runner.name = before
        elif not is_lesson:
            self._begin(program, name)

    def _begin_page(self, program: Tape | Snapshot | None, name: str) -> None:
        self.runner.program, self.runner.name = program, name
        self._begin(program, name)
        self._follow_link(self.opening["address"])
        if self.editor and self.opening["unsaved"]:
            self.editor.recover(self.opening["unsaved"])

    def _begin(self, program: Tape | Snapshot | None, name: str) -> None:
        """Make this the program that the page is about."""
        self.original = program
        if self.editor:
            from runhere.player.editor import Original

            basic, lesson = self._basic_in(program, name), self.opening["lesson"]
            changes = {int(line): change for line, change in lesson["changes"].items()}
            self.editor.listing.begin(
                basic, changes, already_shown=lesson["listed"] and bool(program)
            )
            self.editor.begin(Original(program, basic, name))

    def _basic_in(self, program: Tape | Snapshot | None, name: str) -> Program:
        from runhere.machine.rom48 import interpreter

        machine = self.runner.machine
        if isinstance(program, Snapshot):
            load(machine, program, name)
            return interpreter.program(machine.memory)
        return (program and basic_in(program)) or Program(())

    def _follow_link(self, address: str) -> bool:
        if not (fragment := address.partition("#")[2]):
            return False
        from runhere.player.share import listing_in
        from runhere.player.tapes import with_listing

        try:
            if (text := listing_in(fragment)) is None:
                return False
            if self.editor:
                self.editor.begin(self.editor.original, link=text)
            else:
                name = self.runner.name or "shared.bas"
                changed = checked_listing(text, name).program
                self.runner.program = with_listing(self.original, changed, name)
        except RunHereError as error:
            self.runner.notice = str(error)
            return False
        return True

    def refresh(self, now: float) -> None:
        if self.runner.name:
            self.view.text("program-name", self.runner.name)
