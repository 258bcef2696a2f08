"""Starting one routine of a program that has just been loaded, and how that routine ended."""

from collections.abc import Iterator
from typing import Any

from runhere.errors import RunHereError
from runhere.grading.machine_code import final_value, names_in, register_name
from runhere.grading.model import Mismatch, Try, address_of
from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.exits.findings import ExitKind
from runhere.languages.basic.listing.saved_variables import read_variable
from runhere.machine.engine.memory import set_word, word
from runhere.machine.machine import Machine
from runhere.machine.registers import MAIN
from runhere.machine.rom48 import interpreter
from runhere.machine.rom48.program import LAST_LINE
from runhere.machine.tapes import CodeTape, Loadable

# What a routine finds in the registers that it is not given, so that it cannot rely on them
UNSET = {"af": 0x6B00, "bc": 0x7B35, "de": 0x4D96, "hl": 0x2E59, "ix": 0x39A7}


def begin(machine: Machine, program: Loadable, attempt: Try) -> None:
    """Set what a try gives, and go to the routine that it calls. Both are optional."""
    if attempt.call is None and not attempt.given and attempt.max_tstates is None:
        return
    if isinstance(program, CodeTape):
        _begin_code(machine, program, attempt)
    elif machine.at_statement:
        _begin_basic(machine, attempt)
    else:
        raise RunHereError("call, given and max_tstates need a listing or assembly source")


def stored_variable(name: str, value: Any) -> bytes:
    """One of BASIC's variables as it is stored. Raises ValueError if it could not hold that."""
    if isinstance(value, tuple | list):
        row = f"Var {name.removesuffix('()')}: NumArray({len(value)}) = {','.join(map(str, value))}"
    elif name.endswith("$"):
        text = str(value).replace("\\", "\\\\")
        row = f'Var {name}: Str = "{text}"'
    else:
        row = f"Var {name}: Num = {value}"
    return read_variable(row)[1]


def time_taken(machine: Machine, program: Loadable) -> int:
    """Run until the routine or the program ends, or for a minute, and give the T-states."""
    began = machine.clock
    machine.run_to(rom.USR_RETURN if isinstance(program, CodeTape) else rom.MAIN_4)
    return machine.clock - began


def call_mismatches(
    machine: Machine, program: Loadable, attempt: Try, taken: int
) -> Iterator[Mismatch]:
    """Mismatches for a routine that did not return, took too long, or changed a register."""
    if attempt.call is not None and not _has_returned(machine, program):
        yield Mismatch.of(
            "call_no_return", "call_returns", "call_went_on", "call", name=attempt.call
        )
        return
    if attempt.max_tstates is not None and taken > attempt.max_tstates:
        most, count = f"{attempt.max_tstates:,}", f"{taken:,}"
        yield Mismatch.of(
            "too_slow", "time_allowed", "time_taken", "max_tstates", most=most, count=count
        )
    for name in attempt.preserves:
        register = MAIN[name]
        if final_value(machine, name) != register.within(_registers_given(attempt)[register.whole]):
            yield Mismatch.of(
                "register_changed",
                "register_kept",
                "register_lost",
                "preserves",
                name=register_name(name),
            )


def _registers_given(attempt: Try) -> dict[str, int]:
    pairs = UNSET | {"iy": rom.ERR_NR}  # where BASIC keeps it
    for name, value in attempt.given:
        register = MAIN[name]
        pairs[register.whole] = register.replaced(pairs[register.whole], int(value))
    return pairs


def _begin_code(machine: Machine, program: CodeTape, attempt: Try) -> None:
    cpu = machine.cpu
    start = cpu.pc if attempt.call is None else address_of(attempt.call, names_in(program))
    _wait_for_a_new_frame(machine)
    cpu.pc = machine.exit_tracer.entry = machine.exit_tracer.last = start or 0
    if attempt.call is not None or attempt.given:
        for pair, value in _registers_given(attempt).items():
            setattr(cpu, pair, value)


def _wait_for_a_new_frame(machine: Machine) -> None:
    """Just after an interrupt, a short routine meets no contention, so its time is exact."""
    cpu, exit_tracer = machine.cpu, machine.exit_tracer
    exit_tracer.on, cpu.iff1, cpu.halted = False, False, True
    machine.run_frame()
    exit_tracer.on, cpu.iff1, cpu.halted = True, True, False
    machine.frames, machine.ula.t = 0, machine.model.interrupt_length


def _begin_basic(machine: Machine, attempt: Try) -> None:
    memory, cpu = machine.memory, machine.cpu
    given = b"".join(stored_variable(name, value) for name, value in attempt.given)
    if given:  # the ROM finds the first of two variables that have one name
        interpreter.put_variables(memory, given + interpreter.variables_area(memory), cpu.sp)
    if not isinstance(attempt.call, int):  # A label that the program lacks is reported later.
        return
    # As GO SUB does, put a way back under the address for errors. It leads past the last line.
    for_errors = word(memory, cpu.sp)
    memory[cpu.sp + 1] = 0  # the statement
    set_word(memory, cpu.sp - 1, LAST_LINE + 1)
    cpu.sp -= 3
    set_word(memory, cpu.sp, for_errors)
    set_word(memory, rom.ERR_SP, cpu.sp)
    memory[rom.NSPPC], cpu.hl, cpu.pc = 0, attempt.call, rom.LINE_NEW


def _has_returned(machine: Machine, program: Loadable) -> bool:
    if isinstance(program, CodeTape):
        return machine.exit_tracer.end == ExitKind.RETURNED
    report = machine.report
    return bool(report and report.code == "0") and not interpreter.returns(machine.memory)
