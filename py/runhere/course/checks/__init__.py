"""From a folder to a course: read its programs and prose, play its tries, and find every error."""

from runhere.course.checks.exhibits import Exhibits, tries_shown
from runhere.course.checks.judging import judge
from runhere.course.checks.lesson_check import lessons_to_check
from runhere.course.checks.pictures import add_pictures
from runhere.course.checks.programs import read_programs
from runhere.course.checks.references import References
from runhere.course.checks.reports import CheckReport, LessonReport
from runhere.course.checks.results import section_of
from runhere.course.checks.rules import add_rules
from runhere.course.checks.runners import run_snippets
from runhere.course.checks.runs import play_programs
from runhere.course.model import Course
from runhere.course.reading.attachments import Attachments
from runhere.course.reading.entries import Entry
from runhere.course.reading.folder import Folder
from runhere.course.reading.inventory import Inventory
from runhere.course.settings.translation import word_errors
from runhere.course.workers import Workers
from runhere.diagnostics import Diagnostics


class CourseCheck:
    """Checks a folder's chosen entries. Each stage adds what it finds to their diagnostics."""

    def __init__(self, folder: Folder, workers: Workers) -> None:
        self._folder, self._attachments = folder, Attachments(folder)
        self._look = self._read_look(folder.top)
        references = References(folder, self._attachments, workers)
        self._prose = {entry: references.prose(entry) for entry in folder.chosen}

        lessons = lessons_to_check(folder)
        read_programs(lessons, folder, workers)
        shown = tries_shown(references.requests)
        for lesson in lessons:
            add_pictures(lesson, folder)
            add_rules(lesson)
            # An exercise's page shows the solution's screen for every try.
            lesson.pictured = lesson.tries if lesson.entry.solution else shown.get(lesson.entry, ())
        play_programs(lessons, workers)
        self._lessons = {lesson.entry: lesson for lesson in lessons}
        Exhibits(references.requests, self._lessons, self._attachments, workers).fulfil()
        self._snippets = run_snippets(references.requests, self._attachments, workers)

        reports = [
            judge(self._lessons[entry])
            if entry in self._lessons
            else LessonReport(entry.name, entry.diagnostics)
            for entry in folder.chosen
            if not entry.is_section
        ]
        self.report = CheckReport(Diagnostics(), reports)
        for section in folder.sections:
            self.report.sections.extend(section.diagnostics)

    def course(self) -> Course:
        """The checked course. Call this only once the whole folder has passed."""
        top = self._folder.top
        return Course(
            **vars(section_of(top, self._prose, self._lessons)),
            language=top.values.get("language", "en"),
            url=top.values["url"].rstrip("/") + "/" if "url" in top.values else "",
            words=top.values.get("words", {}),
            logo=self._look.get("logo", ""),
            stylesheet=self._look.get("stylesheet", ""),
            files=self._attachments.published,
            snippets=self._snippets,
        )

    def inventory(self) -> Inventory:
        """What that course holds of the folder, and what it does not."""
        return Inventory(self._folder, self._attachments.sources)

    def _read_look(self, top: Entry) -> dict[str, str]:
        for name, message in word_errors(top.values.get("words", {})):
            top.report_setting(("words", name), message)
        look = {}
        readers = {"logo": self._attachments.picture, "stylesheet": self._attachments.stylesheet}
        for key, read in readers.items():
            if key in top.values:
                with top.reading_setting((key,)):
                    look[key] = read(top.values[key], top.folder)
        return look
