"""What follows from how a lesson's programs played."""

from runhere.course.checks.failures import failure
from runhere.course.checks.lesson_check import LessonCheck
from runhere.course.checks.reports import LessonReport, TryReport
from runhere.diagnostics import Diagnostic
from runhere.errors import counted


def judge(lesson: LessonCheck) -> LessonReport:
    """Add the errors that playing has shown to the lesson's diagnostics, and report on it."""
    entry, outcome = lesson.entry, lesson.outcome
    reports = [_try_report(lesson, index) for index in lesson.played]
    remark = "" if reports else "no tries"
    for note in outcome.notes if outcome else ():
        entry.report(entry.program, note, "warning")
    if entry.is_exercise:
        remark = _judge_starter(lesson)
    elif lesson.own and outcome and (stop := outcome.stopped) and not entry.values.get("try"):
        advice = "If it is meant to, add broken = true, or a [[try]] with its `report`."
        entry.diagnostics.extend([lesson.own.at_line(stop.line, f"{stop.message}\n  {advice}")])
    return LessonReport(entry.name, entry.diagnostics, reports, remark)


def _try_report(lesson: LessonCheck, index: int) -> TryReport:
    entry, attempt, played = lesson.entry, lesson.tries[index], lesson.played[index]
    error = None
    if played.mismatches and entry.settings:
        place = entry.settings.at(("try", index), "")
        message = failure(attempt, played, entry.solution.program if entry.solution else None)
        error = Diagnostic.about(place.file, message, row=place.row)
    messages = [each.message for each in played.mismatches]
    return TryReport(attempt.name, messages, played.screen.text, error)


def _judge_starter(lesson: LessonCheck) -> str:
    """Check that an exercise's own listing is wrong, and return a summary for the report."""
    entry, tries, starter = lesson.entry, lesson.tries, lesson.outcome
    failed = sum(bool(played.mismatches) for played in starter.tries) if starter else 0
    if starter and not failed and len(tries) == len(entry.values.get("try", ())):
        if "solution" in entry.values and tries:
            cause = "the starter passes every try, so there is nothing to solve"
            entry.report_setting(("solution",), f"{cause}: add one that it fails")
        elif "solution" not in entry.values:
            how = "passes every try" if tries else "runs with no error, and it has no try to fail"
            entry.report_setting(("broken",), f"this listing is not broken: it {how}")
    if failed and tries:
        return f"the starter fails {failed} of {counted(len(tries), 'try', 'tries')}"
    return "the starter is wrong, on purpose"
