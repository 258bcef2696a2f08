"""The one document and the one emulator, and the commands that need both."""

from typing import NamedTuple

from runhere.basic.problems import ListingError
from runhere.errors import RunHereError
from runhere.formats import Snapshot
from runhere.formats.recognise import has_numbered_line
from runhere.player.browser import Browser
from runhere.player.document.document import Document
from runhere.player.document.drafts import Cause, Drafts
from runhere.player.document.links import is_link, link_in
from runhere.player.document.origins import Origin, file_origin, link_origin
from runhere.player.document.revision import Revision
from runhere.player.emulator.emulator import Emulator
from runhere.player.protocol import (
    AddressChanged,
    Event,
    Navigate,
    StorageChanged,
    Stored,
    Tick,
)
from runhere.player.view import Panel


class Fault(NamedTuple):
    """Why something did not start. The machine stands still until this has gone."""

    message: str
    refusal: bool = True  # of something new, so all else is as it was; or of the page's own program
    mendable: Origin | None = None  # the listing, if it is one that has only mistakes


class Workspace(Panel):
    def __init__(
        self, browser: Browser, home: Origin, drafts: Drafts, emulator: Emulator, editable: bool
    ) -> None:
        self.browser, self.home, self.drafts, self.emulator = browser, home, drafts, emulator
        self.editable = editable
        self.fault: Fault | None = None
        self.link_problem = ""  # with the address, for as long as that is the address
        self.unbuilt: Revision | None = None  # the last that was asked to run, and had mistakes
        self.document = Document(self._addressed(), drafts)
        self.origins = {each.key: each for each in (self.document.origin, home)}  # seen so far

    @property
    def state(self) -> str:
        if self.fault:
            return "error"
        if not self.emulator.runs:
            return "ready"
        return "running" if self.browser.visible and not self.emulator.paused else "paused"

    @property
    def out_of_date(self) -> bool:
        """The text that is shown is not the one that runs."""
        return self.emulator.revision not in (None, self.document.revision)

    # Running

    def run(self, seed: int | None = None) -> bool:
        """Start the document's text. If that has a mistake, what was running runs on."""
        revision = self.document.revision
        if revision.build.errors:
            self.unbuilt = revision
            return False
        return self._start(revision, seed)

    def restart(self) -> None:
        """Start the document's text or, if that has a mistake, the last that had none."""
        if not self.run() and self.unbuilt == self.document.revision:
            self._start(self._fallback(self.document.origin))

    def resume(self) -> None:
        self.dismiss()
        if self.emulator.runs:
            self.emulator.resume()
        else:
            self.restart()

    def catch_up(self) -> None:
        """If anything runs, let it be the document's text."""
        if self.out_of_date:
            self.run()

    def dismiss(self) -> None:
        self.fault = None

    # Opening

    def open(self, origin: Origin, *, run: bool) -> bool:
        """Make another document the page's, unless it does not load. The old one's text is kept."""
        document = Document(origin, self.drafts)
        # A saved state is opened to be had as it was, and not with a draft of its listing.
        is_state = run and isinstance(origin.base, Snapshot)
        revision = document.first if is_state else document.revision
        if run or self.emulator.runs:
            unbuilt = revision if revision.build.errors else None
            if not self._start(self._fallback(origin) if unbuilt else revision):
                return False
            self.unbuilt = unbuilt
        self.document.keep("file")
        self.document, self.origins[origin.key] = document, origin
        if revision != document.revision:
            document.replace(revision.text, "file")
        if origin.kind != "link" and is_link(self.browser.moment.address):
            self.link_problem = ""
            self.browser.ask(Navigate(self.browser.moment.address.partition("#")[0]))
        return True

    def open_file(self, data: bytes, name: str, *, from_host: bool = False) -> None:
        """A learner's listing is a change to the lesson. Any other file is a new document."""
        in_lesson = self.editable and self.home.kind == "lesson"
        mendable = self.editable and has_numbered_line(data)
        try:
            origin = file_origin(self.home, data, name, with_mistakes=mendable and in_lesson)
        except ListingError as error:
            listing = file_origin(self.home, data, name, with_mistakes=True) if mendable else None
            self.fault = Fault(str(error), mendable=listing)
        except RunHereError as error:
            self.refuse(str(error))
        else:
            if in_lesson and origin.source is not None and not from_host:
                self.replace_in(self.home, origin.source, "file")
                self.restart()
            else:
                self.open(origin, run=True)

    def replace_in(self, origin: Origin, text: str, cause: Cause) -> None:
        if self.document.origin.key == origin.key or self.open(origin, run=False):
            self.document.replace(text, cause)

    def refuse(self, message: str) -> None:
        self.fault = Fault(message)

    def take_program(self) -> None:
        """Make the program in the machine the document's, as if its lines had been typed there."""
        document, emulator = self.document, self.emulator
        autostart = emulator.revision.build.program.autostart if emulator.revision else None
        text = document.origin.language.text_of(emulator.program._replace(autostart=autostart))
        if self.out_of_date:  # both have changed
            self.drafts.keep(document.origin.key, text, "spectrum")
            return
        if document.cause == "spectrum":
            document.edit(text, cause="spectrum")
        else:
            document.replace(text, "spectrum")
        emulator.adopt(document.revision)

    # As a panel, it hears what concerns the document or the emulator alone

    def handle(self, event: Event) -> None:
        match event:
            case Tick() if self.state == "running":
                self.emulator.advance()
            case StorageChanged():
                self.drafts.storage.changed(event)
                self.document.follow()
            case Stored():
                self.drafts.stored(event)
            case AddressChanged():
                origin, now = self._addressed(), self.document.origin
                if origin.key != now.key and "link" in (origin.kind, now.kind):
                    problem = self.link_problem
                    self.open(origin, run=False)
                    self.link_problem = problem

    def observe(self) -> None:
        if self.emulator.runs and self.emulator.look() and self.editable:
            self.take_program()
        if self.state != "running":
            self.emulator.pace.stop()

    def _addressed(self) -> Origin:
        """The share link's origin, if the address has a good one, or else the page's own."""
        self.link_problem = ""
        try:
            if (text := link_in(self.browser.moment.address)) is None:
                return self.home
            origin = link_origin(self.home, text)
            if not self.editable and (errors := Revision(origin, origin.source).build.errors):
                raise ListingError(errors)
        except RunHereError as error:
            self.link_problem = str(error)
            return self.home
        return origin

    def _fallback(self, origin: Origin) -> Revision:
        running = self.emulator.revision
        return running if running and running.origin is origin else Revision(origin, None)

    def _start(self, revision: Revision, seed: int | None = None) -> bool:
        try:
            self.emulator.start(revision, seed)
        except RunHereError as error:
            self.fault = Fault(
                str(error), refusal=revision != Revision(self.home, self.home.source)
            )
            return False
        self.fault = None
        return True
