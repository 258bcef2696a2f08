"""The public face of the machine: a Spectrum that a script can type at and read."""

from __future__ import annotations

from os import PathLike
from typing import Any

from runhere.disk import Inputs, read_file, write_file
from runhere.errors import RunHereError
from runhere.formats import Tape
from runhere.languages.program import open_program
from runhere.machine.arguments import check_number, check_path, check_text
from runhere.machine.engine.memory import Memory
from runhere.machine.loading import load, load_the_rest
from runhere.machine.power import new_machine
from runhere.machine.rom48 import interpreter
from runhere.machine.rom48.reports import Report
from runhere.machine.saving import writer_for
from runhere.machine.screen import Screen
from runhere.machine.script import type_text


class Spectrum:
    """A ZX Spectrum 48K. `Spectrum()` is one just switched on; `Spectrum.open` loads a program."""

    def __init__(self, *, engine: str = "compiled") -> None:
        self._machine = new_machine(check_text(engine, "an engine's name"))
        self._warnings: tuple[str, ...] = ()
        self._inputs: Inputs | None = None

    @classmethod
    def open(
        cls,
        path: str | PathLike[str],
        *,
        engine: str = "compiled",
        seed: int = 0,
        wait: bool = True,
    ) -> Spectrum:
        """Load source or a tape and run it until it waits; a snapshot stays as it was saved.

        With `wait=False` the program has only just begun, which suits one that never waits.
        """
        name = check_path(path)
        inputs = Inputs(name)
        build = open_program(name, read_file(name)).build(inputs.find)
        program = build.loadable
        spectrum = cls(engine=engine)
        if isinstance(program, Tape):  # a state may be saved again, as a game in progress is
            spectrum._inputs = inputs
        machine = spectrum._machine
        notes = load(machine, program, name, seed)
        spectrum._warnings = (*(str(each) for each in build.warnings), *notes)
        load_the_rest(machine)
        if wait and isinstance(program, Tape):
            machine.settle()
        if machine.out_of_tape:
            raise RunHereError(f"{name}: the program tries to LOAD more, but the tape has ended")
        return spectrum

    def type(self, text: str, *, wait: bool = True) -> None:
        """Type, and return once the program waits, or with `wait=False` once the last key is up."""
        type_text(self._machine, check_text(text, "what is typed"))
        if wait:
            self._machine.settle()

    def run(self, frames: int | None = None) -> None:
        """Run that many frames, of which a second has 50.08; or else until the program waits."""
        if frames is None:
            self._machine.settle()
        else:
            self._machine.run(check_number(frames, "a count of frames"))

    def save(self, path: str | PathLike[str]) -> None:
        """Write the screen (.png .scr), the state (.z80 .szx), the sound (.wav) or SAVE's .tap."""
        name = check_path(path)
        if self._inputs:
            self._inputs.protect(name)
        write_file(name, writer_for(name)(self._machine))

    @property
    def warnings(self) -> tuple[str, ...]:
        """What `open` had to guess or leave out, as `runhere run` would tell it."""
        return self._warnings

    @property
    def screen(self) -> Screen:
        """The screen, which has `text` and `png()`."""
        return Screen(self._machine)

    @property
    def memory(self) -> Memory:
        """The 64K of memory. Index it as PEEK and POKE would, or slice it for bytes."""
        return self._machine.memory

    @property
    def variables(self) -> dict[str, Any]:
        """BASIC's variables, by lower-case names such as `n`, `a$`, `b()` and `a$()`."""
        return interpreter.values(self.memory)

    @property
    def report(self) -> Report | None:
        """How the program stopped, or None while it runs."""
        return self._machine.report

    @property
    def frames(self) -> int:
        """Frames run since the program was loaded."""
        return self._machine.frames

    @property
    def waiting(self) -> bool:
        """Whether the program waits for a key or has stopped."""
        return self._machine.waiting
