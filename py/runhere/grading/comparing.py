"""What a try compares with the solution: how a run ended, and how two such results differ."""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from runhere.grading import memory, notes, screen
from runhere.grading.machine_code import final_value, names_in, register_name
from runhere.grading.model import Mismatch, Try, address_of, frozen
from runhere.hardware.screen_layout import BITMAP, COLUMNS, SCREEN_END
from runhere.languages.endings import AssembledTape
from runhere.machine.machine import Machine
from runhere.machine.picture import cells_of, pixels_of
from runhere.machine.registers import MAIN
from runhere.machine.rom48 import interpreter
from runhere.machine.tapes import Loadable
from runhere.messages import translate

Results = dict[str, Any]  # by the names in a try's `compare`


def results_of(machine: Machine, program: Loadable, attempt: Try, printed: str) -> Results:
    """What the solution has left on the machine. A variable that it lacks is None."""
    return {name: _result(machine, program, name, printed) for name in attempt.compare}


def _result(machine: Machine, program: Loadable, name: str, printed: str) -> object:
    if name == "text":
        return rows_of(printed)
    if name == "picture":
        return _picture(machine)
    if name == "sound":
        return notes.notes_in(machine.sound)
    if not isinstance(program, AssembledTape):
        values, name = interpreter.values(machine.memory), name.lower()
        form = next((each for each in (name, f"{name}()") if each in values), None)
        return form and (form, frozen(values[form]))
    if name in MAIN:
        return final_value(machine, name)
    start = address_of(name, names_in(program)) or 0
    return tuple(machine.memory[start : start + _size_of_data(program, start)])


def _size_of_data(program: AssembledTape, start: int) -> int:
    """A label's data go on until the next label or instruction. Any other address has one byte."""
    labelled, end = set(program.code.labels.values()), start
    for chunk in program.code.chunks_from(start):
        if chunk.kind == "instruction" or chunk.address != end or (end > start and end in labelled):
            break
        end += chunk.size
    return max(end - start, 1)


def rows_of(printed: str) -> list[str]:
    """Printed text as it is compared, with no spaces or empty rows at the end."""
    return [row.rstrip() for row in printed.rstrip().split("\n")]


def _picture(machine: Machine) -> tuple[int, list[bytes]]:
    """The border, and each row that is the program's, which a report's is not."""
    cells, per_row = cells_of(machine.memory[BITMAP:SCREEN_END]), 8 * COLUMNS
    starts = range(0, per_row * len(screen.printed(machine).split("\n")), per_row)
    rows = (cells[start : start + per_row] for start in starts)
    return machine.ula.beam.border, [
        b"".join(sorted(pixels_of(row, swapped) for swapped in (False, True))) for row in rows
    ]


def comparison_mismatches(
    machine: Machine, program: Loadable, attempt: Try, printed: str, solution: Results
) -> Iterator[Mismatch]:
    """A mismatch for each thing that differs from the solution's."""
    for name, wanted in solution.items():
        if name == "text":
            yield from _text_mismatches(rows_of(printed), wanted)
        elif name == "picture":
            border, rows = _picture(machine)
            if border != wanted[0] or any(a != b for a, b in zip(rows, wanted[1], strict=False)):
                yield Mismatch.of("unlike_solution", "like_solution", "another_picture", "compare")
        elif name == "sound":
            yield from notes.note_mismatches(
                notes.notes_in(machine.sound), wanted, attempt.tolerance
            )
        elif wanted is None:
            yield Mismatch(translate("solution_lacks", name=name), "", "", "compare")
        elif not isinstance(program, AssembledTape):
            yield from memory.variable_mismatches(machine.memory, (wanted,))
        elif name not in MAIN:
            yield from memory.memory_mismatches(
                machine.memory, ((name, wanted),), names_in(program)
            )
        elif (found := final_value(machine, name)) != wanted:
            yield memory.value_mismatch(register_name(name), str(wanted), str(found), "compare")


def _text_mismatches(rows: list[str], wanted: list[str]) -> Iterator[Mismatch]:
    for number, (found, right) in enumerate(zip_longest(rows, wanted, fillvalue="")):
        if found != right:
            happened, expected = (
                f'"{it}"' if it else translate("row_empty") for it in (found, right)
            )
            yield Mismatch(
                translate("row_differs", row=number, found=happened, wanted=expected),
                translate("the_row", row=number, text=expected),
                translate("the_row", row=number, text=happened),
                "compare",
            )
            return
