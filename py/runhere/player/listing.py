"""The listing beside the player, its marks, and the report under it."""

from html import escape

from runhere.basic.program import Program
from runhere.basic.reports import HARMLESS_REPORTS, Report, explain
from runhere.machine.rom48 import interpreter
from runhere.player.runner import Runner
from runhere.player.view import Part, View


class Listing(Part):
    """It shows the program that is in the machine, whatever put it there."""

    def __init__(self, view: View, runner: Runner) -> None:
        self.view, self.runner = view, runner
        self.original = self.program = Program(())  # the lesson's, and the one shown
        self.problems = (
            ""  # the editor's, as HTML; while there are any they take the report's place
        )
        self.found: Program | None = None  # in the machine, where the editor had not put it
        self._changes: dict[int, str] = {}  # that the lesson made to the step before
        self._marks: dict[str, set[str]] = {}
        self._looked = (0, False)  # the run, and whether it was waiting
        self._report: Report | None = None
        self._report_html = ""

    def begin(self, original: Program, changes: dict[int, str], already_shown: bool) -> None:
        self.original, self._changes = original, changes
        if already_shown:
            self.program = original
        self.show(original)

    def show(self, program: Program) -> None:
        if program.lines == self.program.lines:
            return
        from runhere.basic.changes import changes
        from runhere.player.markup import listing_html, marks_of

        own = changes(self.original, program)
        html = listing_html(program, marks_of(own) if own.sentence else self._changes)
        self.view.do("listing", "innerHTML", html)
        self.program, self._marks = program, {}

    def mark(self, name: str, elements: set[str]) -> set[str]:
        """Give `data-<name>` to these elements and no others; say which did not have it."""
        before, self._marks[name] = self._marks.get(name, set()), elements
        for element in sorted(before ^ elements):
            self.view.do(element, f"@data-{name}", "" if element in elements else None)
        return elements - before

    def refresh(self, now: float) -> None:
        runner = self.runner
        if runner.runs:
            looked, self._looked = self._looked, (runner.runs, runner.machine.waiting)
            if looked != self._looked and (runner.machine.waiting or looked[0] != runner.runs):
                self._look()
            self._follow(runner.machine.report)
        self.view.set("report", "innerHTML", self.problems or self._report_html)

    def _look(self) -> None:
        """A file, a LOAD or a line typed on the Spectrum itself may have changed the program."""
        program = interpreter.program(self.runner.machine.memory)
        if program.lines != self.program.lines:
            from runhere.basic.changes import changes

            if changes(self.program, program).sentence:  # and not just what FN keeps in its DEF
                self.show(program)
                self.found = program

    def _follow(self, report: Report | None) -> None:
        if report == self._report:
            return
        from runhere.player.markup import faulty_line_html, line_id, statement_id

        self._report, self._report_html, faulty = report, "", set()
        if report:
            self._report_html = f"<p><b>{escape(str(report))}</b> {escape(explain(report))}</p>"
            line = next((each for each in self.program.lines if each.number == report.line), None)
            if line and report.code not in HARMLESS_REPORTS:
                self._report_html += faulty_line_html(line, report.statement)
                faulty = {line_id(report.line), statement_id(report.line, report.statement)}
                self.view.do(line_id(report.line), "reveal")
        self.mark("faulty", faulty)
