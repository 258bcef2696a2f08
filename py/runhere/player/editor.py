"""Changing the listing: the editor's text, with its drafts, links and downloads."""

import re
from functools import cached_property

from runhere.basic.charset import COMMANDS
from runhere.basic.problems import ListingError, Problem
from runhere.basic.program import Program
from runhere.errors import RunHereError
from runhere.formats import Snapshot, Tape, tap
from runhere.machine.programs import checked_listing, stem, tape_of
from runhere.player.drafts import Drafts
from runhere.player.exercises import Exercises
from runhere.player.listing import Listing
from runhere.player.tapes import with_program
from runhere.player.view import Event, Part

MOST_PROBLEMS = 20
_COMMAND = "|".join(command.replace(" ", " ?") for command in COMMANDS)


def is_lines(pasted: str) -> bool:
    """Whole lines are merged by number. A piece of one, such as `10 TO 20`, is only text."""
    return "\n" in pasted or bool(re.match(rf"\s*\d+\s*({_COMMAND})", pasted, re.IGNORECASE))


def cursor_at(text: str, problem: Problem) -> int:
    """A browser counts UTF-16 units."""
    rows = text.split("\n")[: problem.row]
    before = "\n".join([*rows[:-1], rows[-1][: problem.column - 1]])
    return len(before.encode("utf-16-le", "replace")) // 2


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
        self.changed: str | None = None  # the text, if it is not the original's
        self.undone: str | None = None  # what the last replacement or merge took away
        self.open = self.merged = False
        self.earlier: list[str] = []
        self.note = ""

    @property
    def text(self) -> str:
        return self.original.text if self.changed is None else self.changed

    def begin(self, original: Original, text: str | None = None) -> None:
        """Start from an original, with `text` from a link, or else with any draft of it."""
        self.original, self.changed, self.note = original, None, ""
        self.exercises.clear()
        draft = self.drafts.choose(original.name, original.basic)
        self.earlier = self.drafts.earlier()
        if text is not None:
            # The learner's own draft stays stored until they change this one, and Undo has it.
            self.changed, self.undone, self.note = text, draft, "This listing came with the link."
        elif draft is not None:
            self.changed, self.note = draft, "This is your draft, kept from before."
        if self.changed is not None or self.open:
            self.view.do("editor", "value", self.text)
            self.build()

    def replace(self, text: str, note: str) -> None:
        self.undone, self.note = self.text, note
        self._keep(text)
        self.view.do("editor", "value", text)

    def _keep(self, text: str) -> None:
        self.changed = None if text == self.original.text else text
        self.drafts.keep(self.changed)

    def build(self) -> bool:
        """Make the text the runner's program, or show why it cannot be."""
        from runhere.player.markup import problem_html

        original, built = self.original, None
        self.listing.problems = ""
        if self.changed is None:
            self.runner.program = original.loadable
            self.listing.show(original.basic)
            return True
        try:
            built = checked_listing(self.changed, original.name)
            problems = built.warnings
        except ListingError as error:
            problems = error.problems
        except RunHereError as error:
            problems = (Problem(original.name, 1, 1, "", str(error)),)
        places = [(each, cursor_at(self.changed, each)) for each in problems[:MOST_PROBLEMS]]
        html = "".join(problem_html(*each) for each in places)
        if len(problems) > MOST_PROBLEMS:
            html += f"<p>And {len(problems) - MOST_PROBLEMS:,} more.</p>"
        self.view.set("warnings", "innerHTML", html if built else "")
        if built is None:
            self.listing.problems, self.open = html, True
            self.view.show("editing", True)
            self._point_at(places[0][1])
            return False
        self.runner.program = with_program(original.loadable, tape_of(built.program, original.name))
        self.listing.show(built.program)
        return True

    def run(self, now: float) -> bool:
        if not self.build():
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
        if self.run(event["now"]):
            self.view.do("screen", "focus")

    def on_go_to(self, event: Event) -> None:
        self.on_edit(event)
        self._point_at(int(event["value"]))

    def _point_at(self, place: int) -> None:
        self.view.do("editor", "select", [place, place + 1])

    def on_revert(self, event: Event) -> None:
        self._switch(self.original.text, "Your changes were set aside.", "undo")

    def on_undo(self, event: Event) -> None:
        if self.undone is not None:
            self._switch(self.undone, "", "edit")
            self.undone = None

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

    def on_share(self, event: Event) -> None:
        from runhere.player.share import fragment_of

        try:
            link = f"{event['address'].partition('#')[0]}#{fragment_of(self.text)}"
        except RunHereError as error:
            self.note = str(error)
            return
        self.view.show("sharing", True)
        self.view.do("share-link", "value", link)
        self.view.do("share-link", "select", [0, len(link)])

    def on_keep_listing(self, event: Event) -> None:
        name = f"{stem(self.original.name)}.bas"
        self.view.effect("download", name, self.text.encode(errors="replace"))

    def on_keep_program(self, event: Event) -> None:
        if self.build():
            program, name = self.runner.program, self.original.name
            tape = program if isinstance(program, Tape) else tape_of(self.listing.program, name)
            try:
                self.view.effect("download", f"{stem(name)}.tap", tap.write(tape))
            except RunHereError as error:
                self.note = f"Nothing was downloaded, since {error}."

    def refresh(self, now: float) -> None:
        view = self.view
        view.show("editing", self.open)
        view.show("revert", self.changed is not None)
        view.show("undo", self.undone is not None)
        view.show("outdated", self.earlier)
        view.show("unstored", not self.drafts.allowed)
        view.text("editor-note", self.note)
