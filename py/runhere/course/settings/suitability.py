"""Whether the keys of a try suit each other, and the language of its lesson."""

from collections.abc import Iterator
from reprlib import repr as brief
from typing import Any

from runhere.course.settings import values
from runhere.course.settings.marking import ROUTINE_REGISTERS
from runhere.course.settings.toml_file import suggestion
from runhere.grading import cases
from runhere.grading.calls import stored_variable
from runhere.grading.model import Try
from runhere.machine.registers import MAIN
from runhere.machine.rom48.program import LAST_LINE

Faults = Iterator[tuple[str, str]]  # a key of the try, and the whole message about it


def faults_of(attempt: Try, *, is_assembly: bool, has_solution: bool) -> list[tuple[str, str]]:
    """All that is wrong with a try whose keys are each right by themselves."""
    found = [*(_in_assembly(attempt) if is_assembly else _in_basic(attempt)), *_in_names(attempt)]
    if attempt.compare and not has_solution:
        found.append(("compare", 'compare needs a solution: add solution = "FILE"'))
    if attempt.max_tstates is not None and (attempt.keys or attempt.frames is not None):
        found.append(("max_tstates", "a try with max_tstates can have no keys or frames"))
    if attempt.preserves and attempt.call is None:
        found.append(("preserves", 'preserves is about a routine: add call = "LABEL"'))
    for case in () if found else cases.cases(attempt):
        if fault := next(_in_case(attempt, case, is_assembly), None):
            key, message = fault
            return [(key, f"with {cases.described(case)}, {message}" if case else message)]
    return found


def _in_basic(attempt: Try) -> Faults:
    places = {"memory": attempt.memory, "poke": attempt.poke, "keys": attempt.labels_in_keys}
    for key, spans in places.items():
        if label := next((start for start, _ in spans if isinstance(start, str)), None):
            cause = "which is not an address: only assembly has labels"
            yield key, f"{key} has {brief(label)}, {cause}"
    for key in ("registers", "preserves"):
        if getattr(attempt, key):
            yield key, f"{key} can be checked only in an assembly lesson"
    if attempt.call is not None and attempt.call not in range(1, LAST_LINE + 1):
        yield "call", f"call must be the number of a line, from 1 to {LAST_LINE}"


def _in_assembly(attempt: Try) -> Faults:
    if isinstance(attempt.call, int):
        yield "call", 'call must be a label, such as "triple"'
    for name, _ in attempt.given:
        if name not in ROUTINE_REGISTERS:
            advice = f"it takes {', '.join(ROUTINE_REGISTERS)}, and poke sets memory"
            yield "given", f"given has {brief(name)}, which is not a register: {advice}"


def _in_names(attempt: Try) -> Faults:
    """Each `{=name}` must vary, and each name that varies must go into the program."""
    varied = [each.name for each in attempt.vary]
    inputs = {key: cases.names_in(getattr(attempt, key)) for key in cases.INPUTS}
    texts = {key: cases.names_in(getattr(attempt, key)) for key in cases.TEXTS if varied}
    for key, names in (inputs | texts).items():
        for name in names:
            if name not in varied:
                example = f": add vary = {{ {name[:40] or 'n'} = [1, 10] }}"
                advice = suggestion(name, varied) or example
                yield key, f"{key} has {{={name[:40]}}}, which does not vary{advice}"
    for name in varied:
        if not any(name in names for names in inputs.values()):
            yield "vary", f"the program never gets {name}: put {{={name}}} in keys, given or poke"
    if cases.names_in(attempt.memory):
        yield "memory", "memory cannot vary: name the label in compare"


def _in_case(attempt: Try, case: cases.Values, is_assembly: bool) -> Faults:
    if case and (fault := values.keys_with_labels(cases.filled(attempt.keys, case))):
        yield "keys", f"keys {fault}"
    for place, data in cases.filled(attempt.poke, case):
        if not all(_is_whole(byte, 0xFF) for byte in data):
            yield "poke", f"poke must give {place} a byte from 0 to 255"
    for name, value in cases.filled(attempt.given, case):
        if is_assembly and not _is_whole(value, MAIN[name].most):
            yield "given", f"given must give {name} a whole number from 0 to {MAIN[name].most}"
        elif not is_assembly:
            try:
                stored_variable(name, value)
            except ValueError:
                yield "given", f"given has {name} = {brief(value)}, which no variable can hold"


def _is_whole(value: Any, most: int) -> bool:
    digits = str(value)
    return digits.isascii() and digits.isdigit() and len(digits) < 9 and int(digits) <= most
