"""Z80 assembly, as the player's language."""

from collections.abc import Mapping

from runhere.errors import RunHereError
from runhere.languages import bundles
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.assembly.assembler.assembler import find_files
from runhere.languages.assembly.debugging import watching
from runhere.languages.assembly.debugging.stepping import InstructionStepper
from runhere.languages.assembly.editing import markup
from runhere.languages.assembly.editing.changes import changed, paired
from runhere.languages.assembly.editing.editor import SourceEditing
from runhere.languages.assembly.tape import assembled, code_tape
from runhere.languages.endings import AssembledTape, Ending, ending_of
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
from runhere.machine.tapes import Loadable
from runhere.rows import Find, find_nothing

NO_SOURCE = Assembled()


class Assembly:
    """The `Language` protocol for Z80 assembly."""

    name = "assembly"

    editing: Editing[Assembled] = SourceEditing()
    listing: Rendering[Assembled] = markup
    watching: Watching[Assembled] = watching

    def build(
        self,
        text: str,
        name: str,
        *,
        base: Loadable | None = None,
        find: Find = find_nothing,
        dialect: str | None = None,
    ) -> Build:
        text, find = bundles.opened(text, find)
        tape = code_tape(assembled(text, name, find, dialect), name)
        return Build(tape, tape.code, tape.code.warnings)

    def contents(self, text: str, name: str, find: Find, /) -> bundles.Contents:
        own, (main, find) = bundles.texts_in(text), bundles.opened(text, find)
        try:
            sources = find_files(main, name, find)
        except RunHereError:  # It is past a limit, as building it will say.
            return own
        named = {path: "\n".join(rows) for path, rows in sources.texts.items()}
        respelt = {path.lower() for path in named if path not in own}
        own = {path: each for path, each in own.items() if path.lower() not in respelt}
        return {bundles.MAIN: main, **sources.files, **named, **own}

    def program_on(self, loadable: Loadable | None) -> Assembled:
        return loadable.code if isinstance(loadable, AssembledTape) else NO_SOURCE

    def program_in(self, _machine: Machine, /, *known: Assembled) -> Assembled:
        """No source can be typed in on the Spectrum."""
        return known[0]

    def lines_lost(self, before: Assembled, after: Assembled) -> int:
        return sum(pair.old is not None for pair in changed(before.rows, after.rows))

    def lines_moved(self, before: Assembled, after: Assembled) -> Mapping[int, int | None]:
        pairs = paired(before.rows, after.rows)
        return {
            old + 1: None if new is None else new + 1 for old, new, _ in pairs if old is not None
        }

    def ending(self, machine: Machine, program: Assembled) -> Ending | None:
        return ending_of(machine, program)

    def stepper(self, machine: Machine, program: Assembled, reach: StepScope) -> Stepper:
        return InstructionStepper(machine, program, reach)


ASSEMBLY_LANGUAGE: Language[Assembled] = Assembly()
