"""The slow step behind a `predict` block: finding the one thing that its program prints."""

from typing import NamedTuple

from runhere.course.checks.captures import read_listing
from runhere.course.checks.steps import ProgramFile, early_stop, read
from runhere.course.questions import Prediction, question_id
from runhere.errors import RunHereError
from runhere.grading.model import Try
from runhere.grading.playing import play
from runhere.grading.screen import asks_to_scroll, printed
from runhere.hardware.screen_layout import COLUMNS
from runhere.machine.power import spare_machine
from runhere.machine.tapes import Loadable, as_listing

# The ROM's RND multiplies by 75, modulo this prime. After these seeds, its first number is the
# least that it can be, the greatest, and some that are evenly spread between them.
_PRIME = 65537
_SEEDS = [first * pow(75, -1, _PRIME) % _PRIME - 1 for first in range(1, _PRIME, 4369)]
_TYPED_AS = str.maketrans("↑", "^")  # the Spectrum's own sign for a power
_NOT_ASCII = "£©↑"


class Predict(NamedTuple):
    """A program whose output is to be predicted, and the keys that it is given."""

    file: ProgramFile
    keys: str


def prediction(job: Predict) -> Prediction:
    """A step for `Workers`. Raises RunHereError for a program that has no one answer."""
    listing, program = read_listing(job.file), as_listing(read(job.file).build.loadable)
    rows, *others = (_rows_printed(program, job, seed) for seed in _SEEDS)
    if any(each != rows for each in others):
        advice = "If it uses RND, begin it with RANDOMIZE 1"
        raise RunHereError(f"the program prints something else each time it runs. {advice}")
    output = "\n".join(row.rstrip() for row in rows).strip("\n")
    if not output:
        raise RunHereError("the program leaves no text on the screen, so there is none to predict")
    if not all(char.isascii() or char in _NOT_ASCII for char in output):
        raise RunHereError("the program leaves graphics on the screen, which nobody could type")
    forms = [_tidied(output), *map(_tidied, _unwrapped(rows))]
    matches = dict.fromkeys([*forms, *(form.translate(_TYPED_AS) for form in forms)])
    identity = question_id(_tidied(listing.text), job.keys, output)
    return Prediction(identity, listing, job.keys, output, tuple(matches))


def _rows_printed(program: Loadable, job: Predict, seed: int) -> list[str]:
    machine = spare_machine()
    outcome = play(machine, program, job.file.name, Try("", job.keys, seed=seed), hide=True)
    if stop := early_stop(machine, program):
        raise RunHereError(stop.message)
    if not outcome.keys_read:
        raise RunHereError("the program does not read all of these keys")
    if outcome.busy:
        raise RunHereError("the program does not stop within a minute, so it has no one answer")
    if asks_to_scroll(machine):
        raise RunHereError("the program prints more than a screen holds")
    if not machine.report:
        advice = 'Let it stop, or give it keys, as in keys="7{ENTER}"'
        raise RunHereError(f"the program waits for a key, so it has no one answer. {advice}")
    return printed(machine).split("\n")


def _unwrapped(rows: list[str]) -> list[str]:
    """The text with each full row run on into the next, as a long PRINT does. A row may also have
    broken at a space, which then ends it or begins the next, so that is a second reading."""
    return [
        "".join(row if len(row.rstrip()) >= least else row + "\n" for row in rows)
        for least in (COLUMNS, COLUMNS - 1)
    ]


def _tidied(text: str) -> str:
    """`web/course/questions/prediction.js` does the same to what the learner types."""
    return "\n".join(" ".join(row.split()) for row in text.split("\n") if row.strip())
