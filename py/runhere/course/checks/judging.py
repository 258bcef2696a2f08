"""What follows from how a lesson's programs played."""

from runhere.course.checks.failures import failure
from runhere.course.checks.reports import LessonReport, TryReport
from runhere.course.checks.runs import Plan, Runs
from runhere.course.checks.steps import Outcome, Played
from runhere.course.checks.tries import Tries
from runhere.course.reading.entries import Entry
from runhere.errors import counted


def judge(lesson: Entry, plan: Plan, runs: Runs) -> LessonReport:
    tries, source = plan.tries, plan.programs.own
    reports = [_try_report(lesson, index, tries, played) for index, played in runs.right.items()]
    remark = "" if reports else "no tries"
    if runs.own:
        lesson.warnings += runs.own.notes
    if lesson.is_exercise:
        remark = _judge_starter(lesson, tries, runs.own)
    elif source and runs.own and (stop := runs.own.stopped) and not lesson.values.get("try"):
        advice = "If it is meant to, add broken = true, or a [[try]] with its `report`."
        lesson.errors.append(f"{source.place_of(stop.line)}: {stop.message}\n  {advice}")
    return LessonReport(lesson.name, lesson.errors, lesson.warnings, reports, remark)


def _try_report(lesson: Entry, index: int, tries: Tries, played: Played) -> TryReport:
    told = ""
    if played.faults and lesson.settings:
        place = lesson.settings.document.place(("try", index))
        solution = lesson.solution.program if lesson.solution else None
        told = f"{place}: {failure(tries[index], played, solution)}"
    faults = [fault.message for fault in played.faults]
    return TryReport(tries[index].name, faults, played.screen.text, told)


def _judge_starter(lesson: Entry, tries: Tries, starter: Outcome | None) -> str:
    """It has to be wrong. This says how it is."""
    failed = sum(bool(played.faults) for played in starter.tries) if starter else 0
    if starter and not failed and len(tries) == len(lesson.values.get("try", ())):
        if "solution" in lesson.values and tries:
            cause = "the starter passes every try, so there is nothing to solve"
            lesson.fault(("solution",), f"{cause}: add one that it fails")
        elif "solution" not in lesson.values:
            how = "passes every try" if tries else "runs with no error, and it has no try to fail"
            lesson.fault(("broken",), f"this listing is not broken: it {how}")
    if failed and tries:
        return f"the starter fails {failed} of {counted(len(tries), 'try', 'tries')}"
    return "the starter is wrong, on purpose"
