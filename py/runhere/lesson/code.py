"""What a try asks of a program that was made from assembly source."""

from collections.abc import Iterator

from runhere.core.ula import ROM_END
from runhere.lesson.endings import ending_on
from runhere.lesson.memory import differs
from runhere.lesson.model import Fault, Try, address_of, placed
from runhere.machine.engine.memory import SIZE
from runhere.machine.files.programs import CodeTape, Loadable
from runhere.machine.machine import Machine
from runhere.machine.registers import MAIN, PAIRS
from runhere.words import say


def names_in(program: Loadable | None) -> dict[str, int]:
    """Its labels, which may have moved in a learner's version. Capitals count only in a tie."""
    names = program.code.names if isinstance(program, CodeTape) else {}
    return {name.lower(): value for name, value in names.items()} | names


def label_faults(names: dict[str, int], attempt: Try) -> Iterator[Fault]:
    for name in dict.fromkeys(place for place, _ in attempt.poke + attempt.memory):
        if address_of(name, names) is None:
            expected = say("the_label", name=name)
            yield Fault(say("label_missing", name=name), expected, say("no_label"), "memory")


def poke_faults(names: dict[str, int], attempt: Try) -> Iterator[Fault]:
    for (name, _), (start, values) in zip(attempt.poke, placed(attempt.poke, names), strict=True):
        if start < ROM_END or start + len(values) > SIZE:
            told = say("label_outside", name=name)
            yield Fault(told, say("the_label", name=name), told, "poke")


def register_faults(machine: Machine, wanted: tuple[tuple[str, int], ...]) -> Iterator[Fault]:
    """As they were when the code ended, since BASIC then uses them all."""
    follower = machine.follower
    for name, value in wanted:
        register = MAIN[name]
        found = register.read(machine.cpu)
        if follower.end:
            found = register.within(follower.pairs[PAIRS[register.whole]])
        if found != value:
            shown = name.upper() if len(name) <= len("hl") else name
            yield differs(shown, str(int(value)), str(found), "registers")


def crash_faults(machine: Machine, program: Loadable) -> Iterator[Fault]:
    ending = ending_on(machine, program)
    if ending and ending.crashed:
        yield Fault(say("end_unwanted", line=ending.line), say("no_error"), str(ending), "crash")
    elif machine.is_dead:  # in machine code that came with no source
        yield Fault(say("end_halted_why"), say("no_error"), say("end_halted_why"), "crash")
