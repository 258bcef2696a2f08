"""The notes in what a program has played, found from the speaker's samples."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, zip_longest
from math import log2
from typing import NamedTuple

from runhere.grading.model import Mismatch, Note
from runhere.hardware.beeper import SAMPLE_RATE
from runhere.messages import translate

MIDDLE_C = 261.63  # hertz
SWING = 6  # the high byte of a sample that is plainly above or below the middle
DRIFT = 0.03  # of a note's period, by which one of its cycles may differ
HICCUP = 30  # samples by which an interrupt may hold a note up
FEWEST_CYCLES = 3  # Fewer are a click.
LENGTH_SLACK = 0.015  # seconds, since a note's first and last cycles cannot be measured

_SIDES = bytes(
    ord("H" if SWING <= byte < 0x80 else "L" if 0x80 <= byte < 0x100 - SWING else ".")
    for byte in range(0x100)
)
_RISE = re.compile(rb"L\.*+H")


class _Run(NamedTuple):
    """Cycles of one length, from one rising edge to another, in samples."""

    start: int
    end: int
    cycles: int

    @property
    def period(self) -> float:
        return (self.end - self.start) / self.cycles

    def suits(self, period: float) -> bool:
        return abs(period - self.period) <= max(DRIFT * self.period, 1.5)


def notes_in(frames: Iterable[bytes]) -> list[Note]:
    """The notes in some frames of 16-bit samples."""
    sides = b"".join(frames)[1::2].translate(_SIDES)
    runs = _joined(_runs([rise.end() for rise in _RISE.finditer(sides)]))
    return [
        Note(
            (run.cycles + 1) * run.period / SAMPLE_RATE,
            12 * log2(SAMPLE_RATE / run.period / MIDDLE_C),
        )
        for run in runs
        if run.cycles >= FEWEST_CYCLES
    ]


def _runs(rises: list[int]) -> list[_Run]:
    runs: list[_Run] = []
    for start, end in pairwise(rises):
        if runs and runs[-1].suits(end - start):
            runs[-1] = _Run(runs[-1].start, end, runs[-1].cycles + 1)
        else:
            runs.append(_Run(start, end, 1))
    return [run for run in runs if run.cycles > 1]


def _joined(runs: list[_Run]) -> list[_Run]:
    joined: list[_Run] = []
    for run in runs:
        last = joined[-1] if joined else None
        if last and last.suits(run.period) and run.start - last.end <= run.period + HICCUP:
            between = round((run.start - last.end) / run.period)
            joined[-1] = _Run(last.start, run.end, last.cycles + between + run.cycles)
        else:
            joined.append(run)
    return joined


def note_mismatches(
    played: Sequence[Note], wanted: Sequence[Note], tolerance: Note
) -> Iterator[Mismatch]:
    """A mismatch for the first note that is wrong, missing or one too many."""
    for number, (found, note) in enumerate(zip_longest(played, wanted), 1):
        if not (found and note and _is_close(found, note, tolerance)):
            expected, happened = _described(note), _described(found)
            yield Mismatch(
                translate("note_differs", number=number, found=happened, wanted=expected),
                translate("the_note", number=number, note=expected),
                translate("the_note", number=number, note=happened),
                "notes",
            )
            return


def _is_close(found: Note, wanted: Note, tolerance: Note) -> bool:
    in_tune = abs(found.pitch - wanted.pitch) <= tolerance.pitch
    return (
        in_tune
        and abs(found.length - wanted.length) <= tolerance.length * wanted.length + LENGTH_SLACK
    )


def _described(note: Note | None) -> str:
    if not note:
        return translate("note_absent")
    pitch = f"{round(note.pitch, 1) + 0:g}"  # adding 0 drops the sign of -0.0
    return translate("note_played", pitch=pitch, length=f"{round(note.length, 2):g}")
