"""Z80 assembly, as the player's language."""

from collections.abc import Mapping

from runhere.assembly.assembled import Assembled
from runhere.assembly.changes import changed, paired
from runhere.lesson.endings import Ending, ending_of
from runhere.machine.files.programs import CodeTape, Loadable
from runhere.machine.machine import Machine
from runhere.player.languages.assembly import markup, watching
from runhere.player.languages.assembly.editing import SourceEditing
from runhere.player.languages.assembly.stepping import Instructions
from runhere.player.languages.protocol import Editing, Listing, Reach, Stepper, Watching

NO_SOURCE = Assembled()


class Assembly:
    name = "assembly"

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.editing: Editing[Assembled] = SourceEditing(files)
        self.listing: Listing[Assembled] = markup
        self.watching: Watching[Assembled] = watching

    def program_on(self, loadable: Loadable | None) -> Assembled:
        return loadable.code if isinstance(loadable, CodeTape) else NO_SOURCE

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

    def stepper(self, machine: Machine, program: Assembled, reach: Reach) -> Stepper:
        return Instructions(machine, program, reach)
