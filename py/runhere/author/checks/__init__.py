"""From a folder to a course: read its programs and prose, play its tries, and find every fault."""

from collections.abc import Collection

from runhere.author.checks.parts import Parts
from runhere.author.checks.references import References
from runhere.author.checks.reports import Report
from runhere.author.checks.trials import expect_pictures, judge, play_trials, read_trials
from runhere.author.course.attachments import Attachments
from runhere.author.course.entries import Entry
from runhere.author.course.folder import Folder
from runhere.author.course.model import Course
from runhere.author.course.translation import word_faults
from runhere.author.workers import Workers


class Check:
    """Of the folder's chosen entries, whose errors and warnings it adds to."""

    def __init__(self, folder: Folder, workers: Workers) -> None:
        self._folder, self._attachments = folder, Attachments(folder)
        self._look = self._read_look(folder.top)
        references = References(folder, self._attachments, workers)
        prose = {entry: references.prose(entry) for entry in folder.chosen}
        trials = read_trials(folder, workers)
        for trial in trials.values():
            expect_pictures(trial, folder)
        pictured: dict[Entry, Collection[int]] = {
            entry: each.screens.values() for entry, each in prose.items() if each
        }
        play_trials(pictured, list(trials.values()), workers)
        for entry, trial in trials.items():
            judge(trial)
            if trial.refused and not trial.solution and pictured.get(entry):
                entry.fault(("broken",), "this listing does not run, so it has no screen to show")
        self._parts = Parts(trials, prose)
        self.report = Report.of(folder, trials)

    def course(self) -> Course:
        """Only once the whole folder has passed."""
        top = self._folder.top
        return Course(
            **self._parts.page(top),
            children=self._parts.children(top),
            version=self._folder.version,
            language=top.values.get("language", "en"),
            words=top.values.get("words", {}),
            logo=self._look.get("logo", ""),
            stylesheet=self._look.get("stylesheet", ""),
            files=self._attachments.published,
        )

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
    check = Check(folder, workers or Workers())
    check.report.insist()
    return check.course()
