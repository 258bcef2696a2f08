"""Sinclair BASIC, as the player's language.

The listing reader, the editor and Watch are imported on first use, since a tape can be played
without them.
"""

from collections.abc import Mapping

from runhere.languages.basic.debugging.stepping import StatementStepper
from runhere.languages.basic.editing.changes import changes
from runhere.languages.basic.tape import basic_in, with_basic
from runhere.languages.bundles import MAIN, Contents
from runhere.languages.protocol import (
    Build,
    Editing,
    Language,
    Rendering,
    Stepper,
    StepScope,
    Watching,
)
from runhere.machine.machine import Machine
from runhere.machine.rom48 import interpreter
from runhere.machine.rom48.program import BasicProgram
from runhere.machine.tapes import Loadable
from runhere.rows import Find, find_nothing


class Basic:
    """The `Language` protocol for Sinclair BASIC."""

    name = "basic"

    def build(
        self,
        text: str,
        name: str,
        *,
        base: Loadable | None = None,
        find: Find = find_nothing,
        dialect: str | None = None,
    ) -> Build:
        from runhere.languages.basic.listing.rom_check import checked_listing  # noqa: PLC0415

        listing = checked_listing(text, name, dialect)
        tape = with_basic(base, listing.program, name)
        return Build(tape, listing.program, listing.warnings, listing.repeats, listing.rows)

    def contents(self, text: str, _name: str, _find: Find, /) -> Contents:
        return {MAIN: text}

    def program_on(self, loadable: Loadable | None) -> BasicProgram:
        return (loadable and basic_in(loadable)) or BasicProgram(())

    def program_in(self, machine: Machine, *known: BasicProgram) -> BasicProgram:
        found = interpreter.program(machine.memory)
        for program in known:  # FN keeps its arguments in its DEF, and that is no change
            if found.lines == program.lines or not any(changes(program, found)):
                return program
        return found._replace(autostart=known[0].autostart)

    def lines_lost(self, before: BasicProgram, after: BasicProgram) -> int:
        made = changes(before, after)
        return len(made.replaced + made.deleted)

    def lines_moved(
        self, _before: BasicProgram, _after: BasicProgram, /
    ) -> Mapping[int, int | None]:
        return {}

    def ending(self, _machine: Machine, _program: BasicProgram, /) -> None:
        """A BASIC program's report says all that there is to say about its ending."""

    def stepper(self, machine: Machine, _program: BasicProgram, _reach: StepScope, /) -> Stepper:
        return StatementStepper(machine)

    @property
    def editing(self) -> Editing[BasicProgram]:
        from runhere.languages.basic.editing import editor  # noqa: PLC0415

        return editor

    @property
    def listing(self) -> Rendering[BasicProgram]:
        from runhere.languages.basic.editing import markup  # noqa: PLC0415

        return markup

    @property
    def watching(self) -> Watching[BasicProgram]:
        from runhere.languages.basic.debugging import watching  # noqa: PLC0415

        return watching


BASIC: Language[BasicProgram] = Basic()
