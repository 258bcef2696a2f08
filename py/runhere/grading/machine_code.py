"""What a try asks of a program that was made from assembly source."""

from collections.abc import Iterator

from runhere.grading.memory import value_mismatch
from runhere.grading.model import Mismatch, Try, address_of, resolved
from runhere.hardware.ula import ROM_END
from runhere.languages.endings import AssembledTape, ending_on
from runhere.machine.engine.memory import SIZE
from runhere.machine.machine import Machine
from runhere.machine.registers import MAIN, PAIRS
from runhere.machine.tapes import Loadable
from runhere.messages import translate


def names_in(program: Loadable | None) -> dict[str, int]:
    """A program's labels, which a learner may have moved. Case counts only in a tie."""
    names = program.code.names if isinstance(program, AssembledTape) else {}
    return {name.lower(): value for name, value in names.items()} | names


def label_mismatches(names: dict[str, int], attempt: Try) -> Iterator[Mismatch]:
    """A mismatch for each label that the try names and the program lacks."""
    spans = attempt.poke + attempt.labels_in_keys + attempt.memory
    for name in dict.fromkeys(place for place, _ in spans):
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
    """Compare the registers as they were when the code ended, since BASIC then uses them all."""
    exit_tracer = machine.exit_tracer
    for name, value in wanted:
        register = MAIN[name]
        found = register.read(machine.cpu)
        if exit_tracer.end:
            found = register.within(exit_tracer.pairs[PAIRS[register.whole]])
        if found != value:
            shown = name.upper() if len(name) <= len("hl") else name
            yield value_mismatch(shown, str(int(value)), str(found), "registers")


def crash_mismatches(machine: Machine, program: Loadable) -> Iterator[Mismatch]:
    """A mismatch if the program has crashed."""
    ending = ending_on(machine, program)
    if ending and ending.crashed:
        yield Mismatch(
            translate("end_unwanted", line=ending.line), translate("no_error"), str(ending), "crash"
        )
    elif machine.is_dead:  # in machine code that came with no source
        yield Mismatch.of("end_halted_why", "no_error", "end_halted_why", "crash")
