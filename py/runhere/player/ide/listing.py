"""The listing beside the player, and the report under it.

It shows the document. While the program is watched, or is the document's anyway, it shows what is
in the machine, and says so if that differs.
"""

from collections.abc import Callable
from html import escape

from runhere.languages.bundles import MARK
from runhere.languages.protocol import ParsedProgram, line_id
from runhere.messages import translate
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Event, Focus, Open, Reveal, TakeProgram
from runhere.player.workspace import Workspace


class ListingPanel(Panel):
    """Shows the highlighted listing, and explains the report that stopped the program."""

    def __init__(self, workspace: Workspace, opening: Open, editing: Callable[[], bool]) -> None:
        self.workspace, self.emulator, self._editing = workspace, workspace.emulator, editing
        self._lesson_marks = {int(line): change for line, change in opening.lesson.changes.items()}
        # A program, or a text that makes none; and the program that it is compared with
        self._subject: tuple[ParsedProgram | str, ParsedProgram] | None = None
        self._html: str | None = None  # None while the page's own is right
        if opening.lesson.listed and not opening.restarted:
            self._subject = workspace.home.program, workspace.home.program
        self._reported: object = None
        self._report_html, self._faulty = "", frozenset[str]()

    @property
    def _shows_machine(self) -> bool:
        return bool(
            self.emulator.runs and (self.emulator.watched or not self.workspace.out_of_date)
        )

    def handle(self, event: Event) -> None:
        if isinstance(event, TakeProgram) and self.emulator.diverged:
            self.workspace.take_program()
            self.workspace.browser.ask(Focus("edit"))

    def observe(self) -> None:
        document = self.workspace.document
        if self._shows_machine:
            self._show(self.emulator.program)
        elif self.emulator.watched or not self._editing():  # or else the editor hides it
            build = document.revision.build
            self._show(document.text.replace(MARK, "") if build.errors else build.program)
        self._follow_report()

    def _show(self, program: ParsedProgram | str) -> None:
        origin = self.workspace.document.origin
        original = origin.original
        if self._subject == (program, original):
            return
        self._subject = program, original
        if isinstance(program, str):
            self._html = f"<pre>{escape(program)}</pre>"
        elif program.lines:
            marks = self._lesson_marks if origin.of_lesson else {}
            self._html = origin.language.listing.compared_html(program, original, marks)
        else:
            self._html = ""

    def _follow_report(self) -> None:
        emulator, report, ending = self.emulator, self.emulator.machine.report, self.emulator.ending
        if self._reported == (seen := (ending or report, emulator.runs)):
            return
        self._reported, self._report_html, self._faulty = seen, "", frozenset()
        if ending:
            headline, explanation = escape(ending.headline), escape(ending.explanation)
            self._report_html = f"<p><b>{headline}</b> {explanation}</p>"
            self._faulty = frozenset(() if ending.in_basic else [line_id(ending.line)])
        elif report and emulator.revision:
            language = emulator.revision.origin.language
            self._report_html, self._faulty = language.listing.explain(report, emulator.program)
        if self._faulty and self._shows_machine:
            self.workspace.browser.ask(Reveal(min(self._faulty, key=len)))

    def draw(self, view: View) -> None:
        stale, diverged = self.workspace.out_of_date, self.emulator.diverged
        view.set("ide", "@data-language", self.workspace.document.origin.language.name)
        if self._html is not None:
            view.html("listing", self._html)
        view.marks("listing", "faulty", self._faulty if self._shows_machine else frozenset())
        earlier = f"<p>{escape(translate('report_of_earlier_run'))}</p>" if stale else ""
        view.html("stopped", self._report_html and earlier + self._report_html)
        note = ""
        if self._shows_machine and (stale or diverged):
            note = translate("listing_watched") if stale else translate("listing_diverged")
        if stale and diverged and self.emulator.machine.lines_typed:
            note = f"{note} {translate('listing_both_changed')}".strip()
        view.text("listing-note-text", note)
        view.show("listing-note", note)
        view.show("take-program", diverged and not stale)
