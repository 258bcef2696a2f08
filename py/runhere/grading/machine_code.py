"""What a try asks of a program that was made from assembly source."""

from collections.abc import Iterator

from runhere.grading.memory import value_mismatch
from runhere.grading.model import OUTPUTS, Mismatch, Try, address_of, resolved
from runhere.hardware.ula import ROM_END
from runhere.languages.endings import AssembledTape, ending_on
from runhere.languages.run_notes import notes_on
from runhere.machine.engine.memory import SIZE
from runhere.machine.machine import Machine
from runhere.machine.registers import MAIN
from runhere.machine.tapes import Loadable
from runhere.messages import translate


def names_in(program: Loadable | None) -> dict[str, int]:
    """A program's labels, which a learner may have moved. Case counts only in a tie."""
    names = program.code.names if isinstance(program, AssembledTape) else {}
    return {name.lower(): value for name, value in names.items()} | names


def label_mismatches(names: dict[str, int], attempt: Try) -> Iterator[Mismatch]:
    """A mismatch for each label that the try names and the program lacks."""
    spans = attempt.poke + attempt.labels_in_keys + attempt.memory
    compared = [each for each in attempt.compare if each not in (*OUTPUTS, *MAIN)]
    routines = [attempt.call] if isinstance(attempt.call, str) else []
    for name in dict.fromkeys(
        [*(place for place, _ in spans), *routines, *(compared if names else ())]
    ):
        if address_of(name, names) is None:
            yield Mismatch.of("label_missing", "the_label", "no_label", "memory", name=name)


def poke_mismatches(names: dict[str, int], attempt: Try) -> Iterator[Mismatch]:
    """A mismatch for each label that the try would poke outside RAM."""
    spans = attempt.poke + attempt.labels_in_keys
    for (name, _), (start, values) in zip(spans, resolved(spans, names), strict=True):
        if start < ROM_END or start + len(values) > SIZE:
            yield Mismatch.of("label_outside", "the_label", "label_outside", "poke", name=name)


def register_mismatches(
    machine: Machine, wanted: tuple[tuple[str, int], ...]
) -> Iterator[Mismatch]:
    """A mismatch for each register that the code left with another value."""
    for name, value in wanted:
        if (found := final_value(machine, name)) != value:
            yield value_mismatch(register_name(name), str(int(value)), str(found), "registers")


def final_value(machine: Machine, name: str) -> int:
    """A register as it was when the code ended, since BASIC then uses them all."""
    return MAIN[name].read(machine.registers)


def register_name(name: str) -> str:
    """A register's name in capitals, or a flag's as it is."""
    return name.upper() if len(name) <= len("hl") else name


def crash_mismatches(machine: Machine, program: Loadable) -> Iterator[Mismatch]:
    """A mismatch if the program has crashed."""
    ending = ending_on(machine, program)
    if ending and ending.crashed:
        message = f"{translate('end_unwanted', line=ending.line)}. {ending}".removesuffix(".")
        yield Mismatch(message, translate("no_error"), str(ending), "crash")
    elif machine.is_dead:  # in machine code that came with no source
        yield Mismatch.of("end_halted_why", "no_error", "end_halted_why", "crash")


def explanations(machine: Machine, program: Loadable) -> Iterator[Mismatch]:
    """What `run` and the page would remark on, for a try that has failed in any case."""
    for note in notes_on(machine, program):
        yield Mismatch(note.removesuffix("."), "", note, "note")
