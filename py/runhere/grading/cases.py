"""The values with which a try that varies is played, and the search for the simplest that fail."""

import re
import zlib
from collections.abc import Generator, Mapping, Sequence
from dataclasses import replace
from itertools import product
from math import prod
from random import Random
from typing import Any

from runhere.grading.model import Try, Varied
from runhere.messages import translate

Values = Mapping[str, int | str]  # by name

INPUTS, TEXTS = ("keys", "given", "poke"), ("expect", "absent")  # the keys that take `{=name}`
SEEDED_CASES = 6  # beside those at the ends
EVERY_CASE = 10  # With no more combinations than this, all are played.
MOST_SHRINKS = 40  # plays, in search of a simpler failure

_PLACEHOLDER = re.compile(r"\{\{|\{=\s*(\w*)\s*\}")


def names_in(template: object) -> list[str]:
    """The name in each `{=name}` of a text, or of the texts in nested tuples."""
    if isinstance(template, tuple):
        return [name for each in template for name in names_in(each)]
    found = _PLACEHOLDER.finditer(template) if isinstance(template, str) else ()
    return [each[1].lower() for each in found if each[1] is not None]


def filled(template: Any, values: Values) -> Any:
    """A text, or the texts in nested tuples, with a value in place of each `{=name}`."""
    if isinstance(template, str):
        return _PLACEHOLDER.sub(lambda it: str(values.get((it[1] or "").lower(), it[0])), template)
    if isinstance(template, tuple):
        return tuple(filled(each, values) for each in template)
    return template


def case_of(attempt: Try, values: Values) -> Try:
    """The try that does not vary, for one choice of values."""
    if not attempt.vary:
        return attempt
    texts = {key: filled(getattr(attempt, key), values) for key in ("keys", *TEXTS)}
    poke = tuple((place, tuple(map(int, filled(data, values)))) for place, data in attempt.poke)
    return replace(attempt, vary=(), poke=poke, given=filled(attempt.given, values), **texts)


def first_case(attempt: Try) -> Try:
    """The simplest of a try's cases, which is the one that a page shows."""
    return case_of(attempt, cases(attempt)[0])


def cases(attempt: Try) -> list[Values]:
    """The values to play, simplest first. They are the same every time, wherever it is judged."""
    vary = attempt.vary
    options = [_options(each) for each in vary]
    found: list[tuple[int | str, ...]]
    if prod(map(len, options)) <= EVERY_CASE:
        found = list(product(*options))
    else:
        chance = Random(zlib.crc32(f"{attempt.seed} {[tuple(each) for each in vary]}".encode()))
        # Only `random` itself is promised to give the same numbers in every version of Python.
        found = [
            tuple(each[int(chance.random() * len(each))] for each in options)
            for _ in range(SEEDED_CASES)
        ]
        found += _edge_cases(vary)
    ordered = sorted(dict.fromkeys(found), key=lambda case: _complexity(vary, case))
    return [dict(zip((each.name for each in vary), case, strict=True)) for case in ordered]


def simpler_cases(attempt: Try, failing: Values) -> Generator[Values, bool, Values]:
    """Yield values to try, and be sent whether they fail too. Returns the simplest that did."""
    best, plays = dict(failing), 0
    for varied in attempt.vary:
        if isinstance(failed := best[varied.name], str):
            continue
        passed = candidate = _simplest(varied)
        while candidate != failed and plays < MOST_SHRINKS:
            plays += 1
            if (yield best | {varied.name: candidate}):
                failed = best[varied.name] = candidate
            else:
                passed = candidate
            candidate = failed if abs(failed - passed) <= 1 else (passed + failed) // 2
    return best


def described(values: Values) -> str:
    """Some values as a learner would write them, such as `n = 11`."""
    shown = (
        f'"{each}"' if isinstance(each, str) and not each.isdigit() else each
        for each in values.values()
    )
    return ", ".join(f"{name} = {value}" for name, value in zip(values, shown, strict=True))


def poked(case: Try) -> list[str]:
    """What a try sets before the program runs, such as `score = 1, 2`."""
    settings = [*case.poke, *case.given]
    return [
        f"{name} = {it if isinstance(it, str) else ', '.join(map(str, it))}"
        for name, it in settings
    ]


def with_values(values: Values, message: str) -> str:
    """A mismatch's message, after any values that led to it."""
    return translate("with_values", values=described(values), why=message) if values else message


def _options(varied: Varied) -> Sequence[int | str]:
    return varied.choices or range(varied.low, varied.high + 1)


def _simplest(varied: Varied) -> int:
    return min(max(0, varied.low), varied.high)


def _edge_cases(vary: tuple[Varied, ...]) -> list[tuple[int | str, ...]]:
    """Both ends of each range, with the others at either of theirs; zero; and every choice."""
    lows, highs = ([_options(each)[end] for each in vary] for end in (0, -1))
    found = [tuple(lows), tuple(highs)]
    for at, varied in enumerate(vary):
        for value in varied.choices or (_simplest(varied), varied.high):
            found.append((*lows[:at], value, *lows[at + 1 :]))
    return found


def _complexity(vary: tuple[Varied, ...], case: tuple[int | str, ...]) -> tuple[int, ...]:
    distances = [
        varied.choices.index(value) if isinstance(value, str) else abs(value - _simplest(varied))
        for varied, value in zip(vary, case, strict=True)
    ]
    return sum(distances), *distances
