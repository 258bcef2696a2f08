"""The condition on a BASIC breakpoint. The ROM works it out, on a copy of the machine."""

from functools import cache, lru_cache

from runhere.diagnostics import DiagnosticError
from runhere.errors import RunHereError
from runhere.hardware.charset import TOKENS
from runhere.hardware.rom48 import rom
from runhere.languages.basic.listing.rom_check import checked_listing
from runhere.languages.basic.syntax.lexemes import lexemes
from runhere.machine.engine.memory import set_word, word
from runhere.machine.machine import Machine
from runhere.machine.power import new_machine
from runhere.machine.rom48 import numbers
from runhere.machine.rom48.reports import report
from runhere.messages import translate

LONGEST = 1000  # bytes, with the hidden form of each number
MOST_FRAMES = 50

_scratch_machine = cache(new_machine)  # The spare one may be in the middle of marking.


class EndlessError(RunHereError):
    """A condition that takes too long to be tested again and again."""


@lru_cache(64)
def tokenised(condition: str) -> bytes:
    """A condition as IF would store it, with its THEN. Raises RunHereError if it is wrong."""
    try:
        body = checked_listing(f"1 IF {condition} THEN STOP", "").program.lines[0].body
    except DiagnosticError as error:
        raise RunHereError(error.diagnostics[0].message) from None
    if sum(each.ends_statement for each in lexemes(body)) > 1:
        raise RunHereError(translate("condition_stray", text="THEN"))
    if len(body) > LONGEST:
        raise RunHereError(translate("condition_too_long"))
    return body.partition(bytes([TOKENS["IF"]]))[2]


def holds(condition: str, machine: Machine) -> bool:
    """Whether a condition is true before the statement that is about to run.

    Raises RunHereError with the ROM's report, such as that a variable does not exist yet.
    """
    spare, text = _scratch_machine(), tokenised(condition)
    spare.restore(machine.save())
    memory, cpu = spare.memory, spare.cpu
    # The text goes where it disturbs nothing. Both a return and an error lead to its address.
    spare.ula.memory[rom.UNUSED : rom.UNUSED + len(text)] = text
    cpu.pc, cpu.sp, cpu.iff1 = rom.EXPT_1NUM, cpu.sp - 2 & 0xFFFF, False
    for address, value in (cpu.sp, rom.UNUSED), (rom.ERR_SP, cpu.sp), (rom.CH_ADD, rom.UNUSED):
        set_word(memory, address, value)
    memory[rom.ERR_NR] = rom.NO_ERROR
    if not spare.run_to(rom.UNUSED, MOST_FRAMES):
        raise EndlessError(translate("assign_endless"))
    if (err_nr := memory[rom.ERR_NR]) != rom.NO_ERROR:
        raise RunHereError(translate("assign_report", report=report(err_nr, 0, 0).message))
    top = word(memory, rom.STKEND)
    return numbers.exact(memory[top - numbers.SIZE : top]) != 0
