"""Switching on. The ROM's own start-up runs once, and is then remembered for either engine."""

from functools import cache

from runhere.machine.machine import Machine, State

_booted: list[State] = []


def switch_on(machine: Machine) -> None:
    """Bring a machine to the copyright message. The first one must be new."""
    if not _booted:
        machine.settle()
        machine.frames = 0
        _booted.append(machine.save())
    machine.restore(_booted[0])
    machine.sound.clear()


def new_machine(engine: str = "compiled") -> Machine:
    machine = Machine(engine)
    switch_on(machine)
    return machine


@cache
def spare_machine() -> Machine:
    """For work that nobody watches. One serves for all, since loading begins by switching it on.

    It is for the page and the commands, which work on one thread. `Spectrum` must not use it.
    """
    return new_machine()
