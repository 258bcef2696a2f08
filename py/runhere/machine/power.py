"""Switching on. The ROM's own start-up runs once, and is then remembered for either engine."""

from functools import cache

from runhere.hardware.model import Model
from runhere.hardware.spectrum48 import SPECTRUM_48K
from runhere.machine.machine import Machine, State

_booted: dict[Model, State] = {}


def switch_on(machine: Machine) -> None:
    """Bring a machine to the copyright message. The first of each model must be new."""
    if machine.model not in _booted:
        # Unlike `settle`, this leaves the sound log empty, so all new machines are identical.
        machine.run_until(lambda: machine.waiting)
        machine.frames = 0
        _booted[machine.model] = machine.save()
    machine.restore(_booted[machine.model])
    machine.sound.clear()


def new_machine(engine: str = "compiled", model: Model = SPECTRUM_48K) -> Machine:
    """Return a machine that is switched on and shows the copyright message."""
    machine = Machine(engine, model)
    switch_on(machine)
    return machine


@cache
def spare_machine() -> Machine:
    """Return a shared machine for background work. Loading resets it, so one serves for all.

    It is for the page and the commands, which work on one thread. `Spectrum` must not use it.
    """
    return new_machine()
