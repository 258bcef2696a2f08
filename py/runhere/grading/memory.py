"""What a try asks of the variables and of memory."""

from collections.abc import Iterator, Mapping
from typing import Any

from runhere.grading.model import LabelledSpans, Mismatch, frozen, resolved
from runhere.machine.engine.memory import SIZE, Memory
from runhere.machine.rom48 import interpreter
from runhere.machine.rom48.numbers import DIGITS, show
from runhere.messages import translate

LONGEST_SHOWN = 60  # characters of a value


def variable_mismatches(memory: Memory, wanted: tuple[tuple[str, Any], ...]) -> Iterator[Mismatch]:
    """A mismatch for each of BASIC's variables that is missing or has another value."""
    held = interpreter.values(memory) if wanted else {}
    for name, value in wanted:
        # A string may have been made by DIM: the Spectrum has one name for both.
        forms = (name, name.removesuffix("()"), f"{name}()") if "$" in name else (name,)
        if form := next((each for each in forms if each in held), None):
            yield from _differences(name, (), value, frozen(held[form]), padded="(" in form)
        else:
            messages = "variable_missing", "the_value", "no_variable"
            yield Mismatch.of(*messages, "variables", name=name, value=_shown(value))


def _differences(
    name: str, place: tuple[int, ...], wanted: Any, found: Any, padded: bool
) -> Iterator[Mismatch]:
    """Compare a variable with its wanted value. An array gives only its first difference."""
    if isinstance(wanted, tuple) and isinstance(found, tuple) and len(wanted) == len(found):
        for index, pair in enumerate(zip(wanted, found, strict=True), 1):
            if mismatch := next(_differences(name, (*place, index), *pair, padded), None):
                yield mismatch
                return
    elif not _same(wanted, found, padded):
        if place:
            name = f"{name.removesuffix('()')}({','.join(map(str, place))})"
        yield value_mismatch(name, _shown(wanted), _shown(found), "variables")


def _same(wanted: Any, found: Any, padded: bool) -> bool:
    if isinstance(wanted, str) and isinstance(found, str):
        return found == (wanted.ljust(len(found)) if padded else wanted)
    if isinstance(wanted, int | float) and (wanted % 1 or abs(wanted) > 1 << 32):
        wanted = float(f"{wanted:.{DIGITS}g}")  # as `found` has been
    return bool(wanted == found)


def _shown(value: Any) -> str:
    if isinstance(value, tuple):
        text = f"[{', '.join(map(_shown, value[:LONGEST_SHOWN]))}]"
    elif isinstance(value, str):
        text = f'"{value}"'
    else:
        text = str(value) if isinstance(value, int) and abs(value) <= 1 << 32 else show(value)
    return text if len(text) <= LONGEST_SHOWN else text[: LONGEST_SHOWN - 1] + "…"


def memory_mismatches(
    memory: Memory, wanted: LabelledSpans, names: Mapping[str, int]
) -> Iterator[Mismatch]:
    """A mismatch for each run of bytes that differs, at its first different byte."""
    for (place, _), (start, values) in zip(wanted, resolved(wanted, names), strict=True):
        for offset, value in enumerate(values):
            if (found := memory[(start + offset) % SIZE]) != value:
                is_label = isinstance(place, str)
                name = (f"({place}+{offset})" if offset else f"({place})") if is_label else ""
                yield value_mismatch(
                    name or f"PEEK {start + offset}", str(value), str(found), "memory"
                )
                break


def value_mismatch(name: str, wanted: str, found: str, kind: str) -> Mismatch:
    """The mismatch for something that has one value and should have another."""
    return Mismatch(
        translate("value_differs", name=name, found=found, wanted=wanted),
        translate("the_value", name=name, value=wanted),
        translate("the_value", name=name, value=found),
        kind,
    )
