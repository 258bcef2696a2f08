"""The one document and the one emulator, and the commands that need both."""

from typing import NamedTuple

from runhere.errors import RunHereError
from runhere.messages import translate
from runhere.player.document.document import Document
from runhere.player.document.drafts import Cause, Drafts
from runhere.player.document.origins import Origin
from runhere.player.document.revision import Revision
from runhere.player.emulator.emulator import Emulator
from runhere.player.page.browser import Browser
from runhere.player.protocol import OWN, TakeOver


class StartFailure(NamedTuple):
    """Why something did not start. The machine stands still until this has gone."""

    message: str
    refusal: bool = True  # of something new, so all else is as it was; or of the page's own program
    fixable: Origin | None = None  # the listing, if it is one that has only mistakes
    detail: str = ""  # for the course's author, if it is nothing that the learner did


class Workspace:
    """Joins the page's document to its emulator, and starts, opens and replaces programs."""

    def __init__(
        self,
        browser: Browser,
        drafts: Drafts,
        emulator: Emulator,
        home: Origin,
        first: Origin,
        editable: bool,
        lesson: str,
    ) -> None:
        self.browser, self.drafts, self.emulator = browser, drafts, emulator
        self.home, self.editable = home, editable
        self.lesson = lesson  # its name in the course
        self.document = Document(first, drafts)
        self.origins = {each.key: each for each in (first, home)}  # seen so far
        self.failure: StartFailure | None = None
        self._unbuilt: Revision | None = None

    @property
    def state(self) -> str:
        if self.failure:
            return "error"
        if not self.emulator.runs:
            return "ready"
        return "running" if self.browser.visible and not self.emulator.paused else "paused"

    @property
    def out_of_date(self) -> bool:
        """Whether the text that is shown differs from the one that runs."""
        return self.emulator.revision not in (None, self.document.revision)

    @property
    def would_not_run(self) -> bool:
        """Whether the text was asked to run, and has a mistake."""
        return self._unbuilt == self.document.revision

    def owner_named(self, owner: str) -> str:
        """The key of the draft that the page says its editor holds."""
        return str(self.home.key) if owner == OWN else owner

    # Running. An embedding page hears the screen, so only a disclosed text is ever started: the
    # learner's commands disclose the document's, and others start the last that was disclosed.

    def run(self) -> bool:
        """Start the document's text. If that has a mistake, what was running runs on."""
        self.document.disclose()
        revision = self.document.revision
        return self._builds(revision) and self._start(revision)

    def run_from_start(self, seed: int) -> bool:
        """Like `run`, but as a try needs it: a saved state's listing is started afresh."""
        self.document.disclose()
        revision = self.document.revision
        if not (self._builds(revision.from_start) and self._start(revision.from_start, seed)):
            return False
        self.emulator.adopt(revision)
        return True

    def restart(self, *, by_learner: bool = True) -> None:
        """Start the document's text or, if that has a mistake, the last that had none."""
        if by_learner:
            self.document.disclose()
        self._start(self._runnable(self.document.disclosed))

    def take_over(self, run: TakeOver) -> None:
        """Continue the head start's run, unless a link has been opened since: start that."""
        own = Revision(self.home, self.home.source)
        if self.document.origin is self.home and own.build.loadable:
            self.emulator.take_over(own, run)
        else:
            self.restart(by_learner=False)

    def resume(self, *, by_learner: bool = True) -> None:
        """Dismiss any failure, and resume the program, or start it if none has run."""
        self.dismiss()
        if self.emulator.runs:
            self.emulator.resume()
        else:
            self.restart(by_learner=by_learner)

    def catch_up(self) -> None:
        """If anything runs, let it be the document's text."""
        if self.out_of_date:
            self.run()

    def refuse(self, message: str, fixable: Origin | None = None) -> None:
        """Show why a file was not opened. `fixable` is a listing that could be edited."""
        self.failure = StartFailure(message, fixable=fixable)

    def dismiss(self) -> None:
        """Clear the failure, so that the machine can run again."""
        self.failure = None

    # Changing what is shown

    def open(
        self, origin: Origin, *, run: bool = False, afresh: bool = False, by_learner: bool = True
    ) -> bool:
        """Make another document the page's, unless it does not load. The old one's text is kept.

        It takes up its draft; or, `afresh`, that becomes an earlier version.
        """
        document = Document(origin, self.drafts)
        starts = run or self.emulator.runs
        if starts and by_learner and not afresh:
            document.disclose()
        if starts and not self._start(self._runnable(document.disclosed)):
            return False
        self.document.keep("file")
        self.document, self.origins[origin.key] = document, origin
        if afresh:
            document.replace(document.first.text, "revert" if origin.kind == "blank" else "file")
        return True

    def replace_in(self, origin: Origin, text: str, cause: Cause) -> None:
        """Replace the text of an origin's document, opening that first if need be."""
        if self.document.origin.key == origin.key or self.open(origin):
            self.document.replace(text, cause)

    def take_program(self) -> None:
        """Make the program in the machine the document's. Where that has changes of its own, it
        stays as it is, and the machine's is kept."""
        document, emulator, language = self.document, self.emulator, self.document.origin.language
        text = language.editing.text_of(emulator.program)
        if self.out_of_date:
            self.drafts.keep(document.origin.key, text, "spectrum")
            return
        only_added = not language.lines_lost(emulator.loaded, emulator.program)
        if document.cause == "spectrum" and only_added:
            document.edit(text, cause="spectrum")
        else:
            document.replace(text, "spectrum")
        emulator.adopt(document.revision)

    def _builds(self, revision: Revision) -> bool:
        self._unbuilt = revision if revision.build.errors else None
        return not self._unbuilt

    def _runnable(self, revision: Revision) -> Revision:
        if self._builds(revision):
            return revision
        running, origin = self.emulator.revision, revision.origin
        return running if running and running.origin is origin else Revision(origin, None)

    def _start(self, revision: Revision, seed: int | None = None) -> bool:
        try:
            self.emulator.start(revision, seed)
        except RunHereError as error:
            is_own = revision.origin is self.home and revision.source in (None, self.home.source)
            refusal = not is_own or bool(self.emulator.runs)
            if is_own and self.home.kind == "lesson":
                self.failure = StartFailure(
                    translate("lesson_not_loaded"), refusal, detail=str(error)
                )
            else:
                self.failure = StartFailure(str(error), refusal)
            return False
        self.failure = None
        return True
