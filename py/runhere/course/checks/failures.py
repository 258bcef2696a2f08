"""The message for a try that failed."""

from itertools import zip_longest
from pathlib import Path
from textwrap import wrap

from runhere.course.checks.steps import Played
from runhere.grading.cases import case_of, described, poked
from runhere.grading.model import Try
from runhere.hardware.screen_layout import COLUMNS

BESIDE = 40  # columns for what was expected, which with the screen fill a terminal's 80
ADVICE = {
    "busy": "; if it never waits, give `frames`",
    "scroll": "; add a key, such as y, for each screenful",
    "picture": "; if the new one is right, `runhere check --update` writes it",
}


def failure(attempt: Try, played: Played, solution: Path | None) -> str:
    """The whole message for a lesson's try."""
    whose = f" with the solution, {solution}" if solution else ""
    return "\n  ".join([f'the try "{attempt.name}" failed{whose}', *beside_screen(attempt, played)])


def beside_screen(attempt: Try, played: Played) -> list[str]:
    """Rows that say what was wrong, and then show the real screen beside what was expected."""
    attempt = case_of(attempt, played.values)
    edge = f"+{'-' * COLUMNS}+"
    left = [edge, *(f"|{row}|" for row in played.screen.text.split("\n")), edge]
    right = []
    for heading, texts in (
        ("With:", [described(played.values)]),
        ("Poked:" if attempt.poke else "Given:", poked(attempt)),
        ("Typed:", [attempt.keys.replace("\n", "{ENTER}")]),
        ("Expected:", attempt.expect),
        ("Absent:", attempt.absent),
        ("Expected report:", [attempt.report or ""]),
    ):
        if rows := [row for text in texts for row in wrap(text, BESIDE)]:
            right += [heading, *(f"  {row}" for row in rows), ""]
    pairs = zip_longest(left, right, fillvalue="")
    found = [fault.message + ADVICE.get(fault.kind, "") for fault in played.mismatches]
    return [*found, *(f"{ours:{len(edge)}}  {wanted}".rstrip() for ours, wanted in pairs)]
