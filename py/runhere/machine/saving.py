"""A machine's screen, sound, state or saved tape as a file's bytes, by the file's extension."""

from collections.abc import Callable

from runhere.errors import RunHereError
from runhere.formats import Tape, szx, tap, z80
from runhere.formats.media import wav
from runhere.formats.tape import Data
from runhere.hardware.beeper import SAMPLE_RATE
from runhere.hardware.screen_layout import BITMAP, SCREEN_END
from runhere.machine import snapshots
from runhere.machine.machine import MOST_SAVED_BLOCKS, Machine
from runhere.machine.screen import Screen


def saved_tape(blocks: tuple[Data, ...]) -> bytes:
    """The TAP file of what a program has written with SAVE. It is whole, or else refused."""
    if not blocks:
        raise RunHereError("there is no tape to write, since nothing has been through SAVE")
    if len(blocks) > MOST_SAVED_BLOCKS:
        limit = f"{MOST_SAVED_BLOCKS} blocks, of which each SAVE makes two"
        raise RunHereError(f"the program has saved more than a tape can hold: the limit is {limit}")
    return tap.write(Tape(blocks))


WRITERS: dict[str, Callable[[Machine], bytes]] = {
    ".png": lambda machine: Screen(machine).png(),
    ".scr": lambda machine: machine.memory[BITMAP:SCREEN_END],
    ".z80": lambda machine: z80.write(snapshots.take(machine)),
    ".szx": lambda machine: szx.write(snapshots.take(machine)),
    ".wav": lambda machine: wav(b"".join(machine.sound), SAMPLE_RATE),
    ".tap": lambda machine: saved_tape(machine.saved),
}


def writer_for(name: str) -> Callable[[Machine], bytes]:
    """Return the function that makes a file's bytes from a machine, by the name's extension."""
    for extension, writer in WRITERS.items():
        if name.lower().endswith(extension):
            return writer
    raise RunHereError(f"{name}: the name must end in one of {' '.join(WRITERS)}")
