"""Switching on. The ROM's own start-up runs once for each engine, and is then remembered."""

from functools import cache

from runhere.machine.machine import Machine, State

_booted: dict[str, State] = {}


def switch_on(machine: Machine) -> None:
    """Bring a machine to the copyright message. The first one of its engine must be new."""
    if machine.engine_name not in _booted:
        machine.settle()
        _booted[machine.engine_name] = machine.save()._replace(frames=0)
    machine.restore(_booted[machine.engine_name])
    machine.sound.clear()


def new_machine(engine: str = "compiled") -> Machine:
    machine = Machine(engine)
    switch_on(machine)
    return machine


@cache
def spare_machine() -> Machine:
    """For work that nobody watches. One serves for all, since loading begins by switching it on."""
    return new_machine()
