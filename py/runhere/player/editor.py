"""Changing the listing: the editor's text, its drafts, and the program that it makes."""

import re
from functools import cached_property

from runhere.basic.charset import COMMANDS
from runhere.basic.problems import ListingError, Problem
from runhere.basic.program import Program
from runhere.errors import RunHereError
from runhere.formats import Snapshot, Tape
from runhere.machine.files.listings import checked_listing
from runhere.player.drafts import Drafts
from runhere.player.exercises import Exercises
from runhere.player.listing import Listing
from runhere.player.tapes import with_listing
from runhere.player.view import Event, Part

NOT_RUN = "The changed listing has a mistake, so this is still the program from before."
_COMMAND = "|".join(command.replace(" ", " ?") for command in COMMANDS)


def is_lines(pasted: str) -> bool:
    """Whole lines are merged by number. A piece of one, such as `10 TO 20`, is only text."""
    return "\n" in pasted or bool(re.match(rf"\s*\d+\s*({_COMMAND})", pasted, re.IGNORECASE))


class Original:
    """The program as the lesson, or the file that was opened, gave it."""

    def __init__(self, loadable: Tape | Snapshot | None, basic: Program, name: str) -> None:
        self.loadable, self.basic, self.name = loadable, basic, name or "program.bas"

    @cached_property
    def text(self) -> str:
        from runhere.basic.lister import listing

        return listing(self.basic)


class Editor(Part):
    def __init__(self, listing: Listing, exercises: Exercises, drafts: Drafts) -> None:
        self.listing, self.exercises, self.drafts = listing, exercises, drafts
        self.view, self.runner = listing.view, listing.runner
        self.original = Original(None, Program(()), "")
        self.untouched = self.original  # what is shown until the learner types: see `refresh`
        self.changed: str | None = None  # the text, once they have
        self.undone: str | None = None  # what the last replacement or merge took away
        self.open = self.merged = False
        self.earlier: list[str] = []
        self.note = ""

    @property
    def text(self) -> str:
        return self.untouched.text if self.changed is None else self.changed

    def begin(self, original: Original, link: str | None = None) -> None:
        """Start from an original, or from a link's listing, or from the draft that either has."""
        self.original = self.untouched = original
        self.exercises.clear()
        draft = self.drafts.choose(original.name, original.basic, link)
        self.earlier, self.changed, self.note = self.drafts.earlier(), None, ""
        if draft is not None:
            self.changed, self.note = draft, "This is your draft, kept from before."
        elif link is not None:
            self.changed, self.note = link, "This listing was sent here, and is not the original."
        if self.changed is not None or self.open:
            self.view.do("editor", "value", self.text)
            self.build()

    def recover(self, text: str) -> None:
        """What the editor held when Python had to be started again."""
        if text != self.text:
            self.replace(text, "")
            self.open = True
            self.build()

    def replace(self, text: str, note: str) -> None:
        self.undone, self.note = self.text, note
        self._keep(text)
        self.view.do("editor", "value", text)

    def _keep(self, text: str) -> None:
        self.untouched = self.original
        self.changed = None if text == self.original.text else text
        self.drafts.keep(self.changed)

    def build(self, point: bool = False) -> bool:
        """Make the text the runner's program, or show why it cannot be, and perhaps where."""
        original, built = self.original, None
        self.listing.problems = ""
        if self.runner.notice == NOT_RUN:
            self.runner.notice = ""
        if self.changed is None:
            self.view.set("warnings", "innerHTML", "")
            self._use(original.loadable, original.basic)
            return True
        from runhere.player.markup import cursor_at, problems_html

        try:
            built = checked_listing(self.changed, original.name)
            problems = built.warnings
        except ListingError as error:
            problems = error.problems
        except RunHereError as error:
            problems = (Problem(original.name, 1, 1, "", str(error)),)
        html = problems_html(problems, self.changed)
        self.view.set("warnings", "innerHTML", html if built else "")
        if built:
            self._use(with_listing(original.loadable, built.program, original.name), built.program)
            return True
        self.listing.problems, self.open, self.runner.notice = html, True, NOT_RUN
        self.exercises.clear()
        if point:
            self._point_at(cursor_at(self.changed, problems[0]))
        return False

    def _use(self, loadable: Tape | Snapshot | None, basic: Program) -> None:
        self.runner.program, self.runner.name = loadable, self.original.name
        self.listing.show(basic)

    def run(self, now: float, point: bool = False) -> bool:
        if not self.build(point):
            return False
        self.runner.start()
        self.exercises.mark_all(now)
        return True

    def on_edit(self, event: Event) -> None:
        if not self.open:
            self.open = True
            self.view.do("editor", "value", self.text)
            self.view.show("editing", True)
        self.view.do("editor", "focus")

    def on_done(self, event: Event) -> None:
        self.open = False
        self.view.do("edit", "focus")

    def on_editor(self, event: Event) -> None:
        """The text was changed. If by a paste that was merged, ours is the one that counts."""
        if not (self.merged and event["how"] == "insertFromPaste"):
            self._keep(event["value"])
            self.note = ""
        self.merged = False

    def on_editor_paste(self, event: Event) -> None:
        from runhere.basic.changes import merge

        kept = event["before"] + event["after"]
        merged = merge(kept, event["text"]) if kept.strip() and is_lines(event["text"]) else None
        self.merged = merged is not None
        if merged is not None:
            self.replace(merged, "The pasted lines were merged by number.")
            first = max(merged.find(event["text"].strip().split("\n")[0].strip()), 0)
            self.view.do("editor", "select", [first, first])

    def on_run_changes(self, event: Event) -> None:
        if self.untouched is not self.original:
            self._keep(self.text)
        if self.run(event["now"], point=True):
            self.view.do("screen", "focus")

    def on_go_to(self, event: Event) -> None:
        self.on_edit(event)
        self._point_at(int(event["value"]))

    def _point_at(self, place: int) -> None:
        self.view.show("editing", True)
        self.view.do("editor", "select", [place, place + 1])

    def on_revert(self, event: Event) -> None:
        self._switch(self.original.text, "Your changes were set aside.", "undo")

    def on_undo(self, event: Event) -> None:
        if self.undone is not None:
            self._switch(self.undone, "", "edit")

    def on_earlier(self, event: Event) -> None:
        if self.earlier:
            key = self.earlier.pop()
            self._switch(self.drafts.texts[key], "This is your earlier draft.", "edit")
            self.drafts.forget(key)

    def _switch(self, text: str, note: str, focus: str) -> None:
        self.replace(text, note)
        self.exercises.clear()
        if self.build():
            if self.runner.runs:
                self.runner.start()
            self.refresh(0)
            self.view.do(focus, "focus")

    def on_unstored(self, event: Event) -> None:
        self.drafts.allowed = False

    def refresh(self, now: float) -> None:
        view, found, self.listing.found = self.view, self.listing.found, None
        if found and self.changed is None:
            self.untouched = Original(None, found, "")
            if found.lines == self.original.basic.lines:
                self.untouched = self.original
            if self.open:
                view.do("editor", "value", self.text)
        view.show("editing", self.open)
        view.show("revert", self.changed is not None or self.untouched is not self.original)
        view.show("undo", self.undone is not None)
        view.show("outdated", self.earlier)
        view.show("unstored", not self.drafts.allowed)
        view.text("editor-note", self.note)
