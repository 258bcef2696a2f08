"""The obvious cheat, which is to print the answers without working them out."""

from collections.abc import Sequence

from runhere.errors import RunHereError
from runhere.grading import screen
from runhere.grading.cases import case_of, cases, first_case
from runhere.grading.comparing import rows_of
from runhere.grading.judge import Check, Entrant, judge
from runhere.grading.model import Try
from runhere.grading.playing import play
from runhere.grading.rules import Rule, words_in
from runhere.hardware.charset import TOKENS, code_of
from runhere.languages.basic.tape import tape_of
from runhere.machine.machine import Machine
from runhere.machine.rom48.program import BasicProgram, Line
from runhere.machine.tapes import Loadable

# A solution with no more than these is itself a program that only prints.
PRINTING = {
    "PRINT",
    "REM",
    "CLS",
    "AT",
    "TAB",
    "INK",
    "PAPER",
    "BORDER",
    "BRIGHT",
    "FLASH",
    *";,:'",
}


def can_be_cheated(
    machine: Machine, solution: Loadable, tries: Sequence[Try], rules: Sequence[Rule]
) -> bool:
    """Whether a program that reads the keys and prints the expected texts would pass."""
    if words_in(solution) <= PRINTING or any(each.call or each.given for each in tries):
        return False
    known = (case for each in tries for case in _known_cases(each))
    texts = [text for case in known for text in _answers(machine, solution, case)]
    if not texts:
        return False
    cheat = Entrant(_printing(list(dict.fromkeys(texts))), "cheat", solution)
    checks: list[Check] = [*rules, *(case for each in tries for case in _every_case(each))]
    found = (each for check in checks for each in judge(machine, cheat, check).mismatches)
    try:
        return all(mismatch.kind == "keys" for mismatch in found)
    except RunHereError:
        return False


def _every_case(attempt: Try) -> list[Try]:
    return [case_of(attempt, values) for values in cases(attempt)]


def _known_cases(attempt: Try) -> list[Try]:
    """The cases whose answers a learner could list: every choice, but not all of a range."""
    is_listed = all(each.choices for each in attempt.vary)
    return _every_case(attempt) if is_listed else [first_case(attempt)]


def _answers(machine: Machine, solution: Loadable, attempt: Try) -> Sequence[str]:
    if "text" not in attempt.compare:
        return attempt.expect
    play(machine, solution, "solution", attempt, hide=True)
    return ["\n".join(rows_of(screen.printed(machine)))]


def _printing(texts: list[str]) -> Loadable:
    rows = [row.replace('"', '""') for text in texts for row in text.split("\n")]
    bodies = (
        bytes([TOKENS["PRINT"], *(code_of(char) or ord("?") for char in f'"{row}"')])
        for row in rows
    )
    return tape_of(
        BasicProgram(tuple(Line(number, body) for number, body in enumerate(bodies, 1))), "cheat"
    )
