"""Sinclair BASIC, as the player's language. Just to play a tape takes only this file."""

from collections.abc import Mapping

from runhere.basic.changes import changes
from runhere.basic.program import Program
from runhere.machine.files.programs import Loadable, basic_in
from runhere.machine.machine import Machine
from runhere.machine.rom48 import interpreter
from runhere.player.languages.protocol import Editing, Language, Listing, Reach, Stepper, Watching


class Basic:
    name = "basic"

    def program_on(self, loadable: Loadable | None) -> Program:
        return (loadable and basic_in(loadable)) or Program(())

    def program_in(self, machine: Machine, *known: Program) -> Program:
        found = interpreter.program(machine.memory)
        for program in known:  # FN keeps its arguments in its DEF, and that is no change
            if found.lines == program.lines or not any(changes(program, found)):
                return program
        return found._replace(autostart=known[0].autostart)

    def lines_lost(self, before: Program, after: Program) -> int:
        made = changes(before, after)
        return len(made.replaced + made.deleted)

    def lines_moved(self, _before: Program, _after: Program, /) -> Mapping[int, int | None]:
        return {}

    def ending(self, _machine: Machine, _program: Program, /) -> None:
        """Its report says it all."""

    def stepper(self, machine: Machine, _program: Program, _reach: Reach, /) -> Stepper:
        from runhere.player.languages.basic.stepping import Statements  # noqa: PLC0415

        return Statements(machine)

    @property
    def editing(self) -> Editing[Program]:
        from runhere.player.languages.basic import editing  # noqa: PLC0415

        return editing

    @property
    def listing(self) -> Listing[Program]:
        from runhere.player.languages.basic import markup  # noqa: PLC0415

        return markup

    @property
    def watching(self) -> Watching[Program]:
        from runhere.player.languages.basic import watching  # noqa: PLC0415

        return watching


BASIC: Language[Program] = Basic()
