"""From a folder to a course: read its programs and prose, play its tries, and find every fault."""

from runhere.course.checks.assembling import Parts
from runhere.course.checks.judging import judge
from runhere.course.checks.programs import read_programs
from runhere.course.checks.references import References
from runhere.course.checks.reports import CheckReport, LessonReport
from runhere.course.checks.runs import Plan, run
from runhere.course.checks.tries import tries_of, with_pictures
from runhere.course.model import Course
from runhere.course.reading.attachments import Attachments
from runhere.course.reading.entries import Entry
from runhere.course.reading.folder import Folder
from runhere.course.reading.inventory import Inventory
from runhere.course.settings.translation import word_faults
from runhere.course.workers import Workers


class CourseCheck:
    """Of the folder's chosen entries. Each stage adds what it finds wrong to the entry's errors."""

    def __init__(self, folder: Folder, workers: Workers) -> None:
        self._folder, self._attachments = folder, Attachments(folder)
        self._look = self._read_look(folder.top)
        references = References(folder, self._attachments, workers)
        prose = {entry: references.prose(entry) for entry in folder.chosen}

        plans = {}
        for lesson, programs in read_programs(folder, workers).items():
            tries = with_pictures(lesson, tries_of(lesson), folder)
            shown = page.screens.values() if (page := prose[lesson]) else ()
            pictured = tries if lesson.solution else shown  # an exercise's page shows them all
            plans[lesson] = Plan(programs, tries, pictured)
        runs = run(plans, workers)
        self._parts = Parts(prose, plans, runs)

        lessons = [
            judge(lesson, plans[lesson], runs[lesson])
            if lesson in plans
            else LessonReport(lesson.name, lesson.errors, lesson.warnings)
            for lesson in folder.chosen
            if not lesson.is_section
        ]
        sections = folder.sections
        errors = [error for section in sections for error in section.errors]
        warnings = [warning for section in sections for warning in section.warnings]
        self.report = CheckReport(errors, warnings, lessons)

    def course(self) -> Course:
        """Only once the whole folder has passed."""
        top = self._folder.top
        return Course(
            **self._parts.page(top),
            children=self._parts.children(top),
            language=top.values.get("language", "en"),
            words=top.values.get("words", {}),
            logo=self._look.get("logo", ""),
            stylesheet=self._look.get("stylesheet", ""),
            files=self._attachments.published,
        )

    def inventory(self) -> Inventory:
        """What that course holds of the folder, and what it does not."""
        return Inventory(self._folder, self._attachments.sources)

    def _read_look(self, top: Entry) -> dict[str, str]:
        for name, message in word_faults(top.values.get("words", {})):
            top.fault(("words", name), message)
        look = {}
        readers = {"logo": self._attachments.picture, "stylesheet": self._attachments.stylesheet}
        for key, read in readers.items():
            if key in top.values:
                with top.noting_errors((key,)):
                    look[key] = read(top.values[key], top.folder)
        return look


def checked_course(folder: Folder, workers: Workers | None = None) -> Course:
    """Tells of anything doubtful, and raises one error with all that is wrong."""
    check = CourseCheck(folder, workers or Workers())
    check.report.raise_errors()
    return check.course()
