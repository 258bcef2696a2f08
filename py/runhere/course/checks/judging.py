"""What follows from how a lesson's programs played."""

from runhere.course.checks.failures import failure
from runhere.course.checks.lesson_check import LessonCheck
from runhere.course.checks.reports import LessonReport, TryReport
from runhere.course.checks.steps import Outcome, Source
from runhere.diagnostics import Diagnostic
from runhere.errors import counted
from runhere.grading.cases import with_values
from runhere.grading.rules import Rule, rule_mismatches

CHEAT = (
    "a program that only prints the expected texts would pass this exercise: let a try `vary` its"
    " input and `compare` the result, or add `absent` or `requires`"
)


def judge(lesson: LessonCheck) -> LessonReport:
    """Add the errors that playing has shown to the lesson's diagnostics, and report on it."""
    entry, outcome = lesson.entry, lesson.outcome
    reports = [_try_report(lesson, index) for index in lesson.played]
    if right := lesson.solution if entry.is_exercise else lesson.own:
        reports += [_rule_report(lesson, rule, right) for rule in lesson.rules]
    remark = "" if reports else "no tries"
    for note in outcome.notes if outcome else ():
        entry.report(entry.program, note, "warning")
    if entry.is_exercise:
        remark = _judge_starter(lesson)
        if lesson.can_be_cheated and entry.settings:
            place = entry.settings.at(("try", 0), "")
            entry.diagnostics.extend(
                [Diagnostic.about(place.file, CHEAT, "warning", row=place.row)]
            )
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
    messages = [with_values(played.values, each.message) for each in played.mismatches]
    return TryReport(attempt.name, messages, played.screen.text, error)


def _rule_report(lesson: LessonCheck, rule: Rule, source: Source) -> TryReport:
    messages = [each.message for each in rule_mismatches(rule, source.build.loadable)]
    error = None
    if messages and (settings := lesson.entry.settings):
        error = settings.at((rule.kind,), f"{source.program.name} breaks this rule: {messages[0]}")
    return TryReport(rule.name, messages, "", error)


def _judge_starter(lesson: LessonCheck) -> str:
    """Check that an exercise's own listing is wrong, and return a summary for the report."""
    entry, tries, starter = lesson.entry, lesson.tries, lesson.outcome
    failed = sum(bool(played.mismatches) for played in starter.tries) if starter else 0
    broken = [
        rule
        for rule in lesson.rules
        if lesson.own and any(rule_mismatches(rule, lesson.own.build.loadable))
    ]
    if starter and not broken and failed and _fails_only_in_private(lesson, starter):
        cause = "the starter fails only private tries, so the page would call it solved"
        entry.report_setting(("try", 0), f"{cause}: add a public try that it fails")
    if starter and not (failed or broken) and len(tries) == len(entry.values.get("try", ())):
        if "solution" in entry.values and tries:
            cause = "the starter passes every try, so there is nothing to solve"
            entry.report_setting(("solution",), f"{cause}: add one that it fails")
        elif "solution" not in entry.values:
            how = "passes every try" if tries else "runs with no error, and it has no try to fail"
            entry.report_setting(("broken",), f"this listing is not broken: it {how}")
    if failed and tries:
        return f"the starter fails {failed} of {counted(len(tries), 'try', 'tries')}"
    return "the starter breaks a rule" if broken else "the starter is wrong, on purpose"


def _fails_only_in_private(lesson: LessonCheck, starter: Outcome) -> bool:
    pairs = list(zip(lesson.tries.values(), starter.tries, strict=False))
    is_stopped = starter.stopped and all(attempt.private for attempt, _ in pairs)
    return (
        bool(pairs)
        and not is_stopped
        and all(it.private for it, played in pairs if played.mismatches)
    )
