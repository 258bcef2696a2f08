"""The public face of the machine: a Spectrum that a script can type at and read."""

from __future__ import annotations

from os import PathLike, fspath
from typing import Any

from runhere.basic.reports import Report
from runhere.errors import RunHereError
from runhere.formats import Tape
from runhere.machine import interpreter
from runhere.machine.files import write_file
from runhere.machine.loading import load, load_the_rest
from runhere.machine.memory import Memory
from runhere.machine.power import new_machine
from runhere.machine.programs import read_file, read_program
from runhere.machine.screen import Screen
from runhere.machine.script import type_text


class Spectrum:
    """A ZX Spectrum 48K. `Spectrum()` is one just switched on; `Spectrum.open` loads a program."""

    def __init__(self, *, engine: str = "compiled") -> None:
        self._machine = new_machine(engine)
        self._machine.frames = 0

    @classmethod
    def open(
        cls,
        path: str | PathLike[str],
        *,
        engine: str = "compiled",
        seed: int = 0,
        wait: bool = True,
    ) -> Spectrum:
        """Load a listing or tape and run it until it waits; a snapshot stays as it was saved.

        With `wait=False` the program has only just begun, which suits one that never waits.
        """
        name = fspath(path)
        program = read_program(read_file(path), name)
        spectrum = cls(engine=engine)
        load(spectrum._machine, program, name, seed)
        load_the_rest(spectrum._machine)
        if wait and isinstance(program, Tape):
            spectrum._machine.settle()
        return spectrum

    def type(self, text: str, *, wait: bool = True) -> None:
        """Type, and return once the program waits, or with `wait=False` once the last key is up."""
        type_text(self._machine, text)
        if wait:
            self._machine.settle()

    def run(self, frames: int | None = None) -> None:
        """Run that many frames, of which a second has 50.08; or else until the program waits."""
        if frames is None:
            self._machine.settle()
        elif frames < 0:
            raise RunHereError(f"cannot run {frames} frames")
        else:
            self._machine.run(frames)

    def save(self, path: str | PathLike[str]) -> None:
        """Write the screen (.png .scr), the state (.z80 .szx), the sound (.wav) or SAVE's .tap."""
        from runhere.machine.saving import writer_for

        write_file(path, writer_for(fspath(path))(self._machine))

    @property
    def screen(self) -> Screen:
        return Screen(self._machine)

    @property
    def memory(self) -> Memory:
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
