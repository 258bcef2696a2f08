"""The `Watching` protocol for BASIC. All that it shows is read from the ROM's own state."""

import re

from runhere.diagnostics import DiagnosticError
from runhere.errors import RunHereError
from runhere.languages.basic.debugging.conditions import tokenised
from runhere.languages.basic.editing.markup import DATA_END, item_id, statement_id
from runhere.languages.basic.listing.lister import data_item
from runhere.languages.basic.listing.rom_check import checked_listing
from runhere.languages.basic.tape import tape_of
from runhere.languages.protocol import Assignment, Place, StepScope, Value, Where, line_id
from runhere.machine.engine.memory import SIZE
from runhere.machine.loading import load
from runhere.machine.machine import Machine
from runhere.machine.power import spare_machine
from runhere.machine.rom48 import interpreter
from runhere.machine.rom48 import variables as stored
from runhere.machine.rom48.numbers import show
from runhere.machine.rom48.program import BasicProgram
from runhere.messages import translate

MOST_RETURNS, LONGEST_VALUE = 12, 200


def place(machine: Machine, program: BasicProgram, /, *, is_still: bool) -> Place:
    """The statement that is running, the GO SUB stack and the next DATA item."""
    line, statement = machine.statement
    item = data_item(program.lines, interpreter.data_offset(machine.memory))
    returns = [f"{line}:{statement}" for line, statement in interpreter.returns(machine.memory)]
    stack, more = " ← ".join(returns[:MOST_RETURNS]), len(returns) - MOST_RETURNS
    if more > 0:
        stack = translate("and_more", items=stack, count=f"{more:,}")
    return Place(
        translate("watch_place", line=line, statement=statement),
        line,
        frozenset(() if machine.report else (line_id(line), statement_id(line, statement))),
        {
            "next-data": translate("next_data_line", line=item[0])
            if item
            else translate("next_data_spent"),
            "returns": stack or translate("returns_empty"),
        },
        frozenset({item_id(*item[:2]) if item else DATA_END}),
    )


def lines_of(where: Where, program: BasicProgram, /) -> frozenset[Where]:
    """The line to mark for a breakpoint, if the program has it."""
    return frozenset(line.number for line in program.lines if line.number == where)


def check_condition(condition: str, _program: BasicProgram, /) -> None:
    """Raise RunHereError unless IF would take this."""
    tokenised(condition)


def address_of(text: str, _program: BasicProgram, /) -> int:
    """An address in decimal, as POKE takes it, or in hexadecimal, as Watch shows it."""
    if found := re.fullmatch(r"([0-9]{1,5})|(?:[$#]|0x)([0-9a-f]{1,4})", text.lower()):
        address = int(found[1]) if found[1] else int(found[2], 16)
        if address < SIZE:
            return address
    raise RunHereError(translate("address_wanted"))


def symbols(_program: BasicProgram, /) -> dict[str, int]:
    """BASIC has only variables."""
    return {}


def definition_of(_name: str, _program: BasicProgram, /) -> None:
    """BASIC has no symbols to define."""


def registers(_machine: Machine, _reach: StepScope, /) -> dict[str, Value]:
    """BASIC has no registers to show."""
    return {}


def variables(machine: Machine, _program: BasicProgram, /) -> dict[str, Value]:
    """Each variable's value, with the limit and step of any that a FOR loop counts in."""
    return {
        name: Value(value_text(value), repr(value), _loop_text(loop) if loop else "")
        for name, value, loop in interpreter.variables(machine.memory)
    }


def _loop_text(loop: stored.Loop) -> str:
    at = f"{loop.line}:{loop.statement - 1}"
    return translate("variable_loop", limit=show(loop.limit), step=show(loop.step), place=at)


def value_text(value: stored.Value, room: int = LONGEST_VALUE) -> str:
    """A variable's value as text, cut short after about `room` characters."""
    if isinstance(value, str):
        return f'"{value[:room]}…"' if len(value) > room else f'"{value}"'
    if not isinstance(value, list):
        return show(value)
    shown: list[str] = []
    for item in value:
        shown.append(value_text(item, room) if room > 0 else "…")
        if room <= 0:
            break
        room -= len(shown[-1]) + 2
    return f"[{', '.join(shown)}]"


def editable_value(machine: Machine, _program: BasicProgram, name: str, /) -> tuple[str, str]:
    """A variable and its value as LET would take them. An array gives its first element."""
    value, subscripts = interpreter.values(machine.memory).get(name, 0), []
    while isinstance(value, list):
        value = value[0]
        subscripts.append("1")
    target = name.removesuffix("()") + (f"({','.join(subscripts)})" if subscripts else "")
    return target, _quoted(value) if isinstance(value, str) else show(value)


def assignment(machine: Machine, _program: BasicProgram, name: str, value: str, /) -> Assignment:
    """Prepare to set a variable. Raises RunHereError if the Spectrum would refuse.

    The ROM does the LET, on another Spectrum with the same variables. So the value may be any
    expression, and a mistake in it cannot stop the learner's program.
    """
    if not (name.strip() and (value.strip() or "$" in name)):
        raise RunHereError(translate("assign_incomplete"))
    if "$" in name and not re.search('["$]', value):
        value = _quoted(value)
    try:
        program = checked_listing(f"1 LET {name}={value}", "").program
    except DiagnosticError as error:
        raise RunHereError(error.diagnostics[0].message) from None
    before = len(interpreter.variables_area(machine.memory))

    def variables_after(machine: Machine) -> bytes:
        spare, area = spare_machine(), interpreter.variables_area(machine.memory)
        load(spare, tape_of(program._replace(variables=area), "let"), "the variables")
        spare.run_until(lambda: spare.report is not None or spare.waiting)
        if not spare.report:
            raise RunHereError(translate("assign_endless"))
        if spare.report.code != "0":
            raise RunHereError(translate("assign_report", report=spare.report.message))
        return interpreter.variables_area(spare.memory)

    def apply(machine: Machine) -> None:
        interpreter.put_variables(machine.memory, variables_after(machine), machine.cpu.sp)

    # LET moves a string to the end of the variables, even one that keeps its length.
    return Assignment(apply, len(variables_after(machine)) != before or "$" in name)


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '""') + '"'
