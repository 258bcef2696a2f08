"""A lesson's machine once it has loaded, stored as its difference from one just switched on."""

import zlib
from functools import cache
from typing import NamedTuple

from runhere.course.model import asset_path
from runhere.hardware.rom48 import rom
from runhere.languages.program import open_program
from runhere.machine.key_text import presses
from runhere.machine.loading import load, load_the_rest
from runhere.machine.machine import WAIT_LIMIT, Machine
from runhere.machine.power import new_machine, spare_machine
from runhere.machine.tapes import as_listing

SEEDED = (rom.SEED, rom.SEED + 1, rom.FRAMES, rom.FRAMES + 1)  # what `load` puts its seed in
OTHER_SEED = 0x4141


class Loading(NamedTuple):
    """A lesson's program, with all that a worker process needs to load it."""

    data: bytes
    name: str
    is_listing: bool
    queue: bool
    files: dict[str, bytes]
    keys: str = ""  # that are typed when it starts
    dialect: str | None = None


class StoredMachine(NamedTuple):
    """A machine with a lesson loaded, which a page can run before Python arrives."""

    difference: bytes  # XORed with `switched_on`, and deflated
    random_places: list[int]  # in the core's memory: each start gives them any value
    deck: dict[str, int]
    notes: list[str]  # on how it was loaded

    @property
    def path(self) -> str:
        return asset_path("machine.bin", self.difference)


@cache
def switched_on() -> bytes:
    """All of the core's memory, with the ROM and its marks."""
    engine = new_machine().engine
    return engine.image(0, engine.size)


def store(job: Loading) -> StoredMachine | None:
    """A step for `Workers`. The machine is taken after all the parts that the program loads at
    once, unless it has used its random numbers by then, which must differ at each start."""
    machine = spare_machine()
    program = open_program(job.name, job.data).build(job.files.get, job.dialect).loadable
    if job.is_listing:
        program = as_listing(program)
    memory = machine.engine.field(machine.ula, "memory").address

    def loaded(seed: int, whole: bool) -> tuple[bytes, list[str]]:
        notes = load(machine, program, job.name, seed)
        if whole:
            _load_whole(machine)
        if not job.queue:
            machine.reset_keyboard(queue=False)
        if job.keys:
            machine.keyboard.patience = WAIT_LIMIT
            machine.keyboard.type(presses(job.keys))
        return machine.engine.save(), notes

    for whole in (True, False):
        (other, _), (core, notes) = loaded(OTHER_SEED, whole), loaded(0, whole)
        places = [memory + at for at in SEEDED if other[memory + at] != core[memory + at]]
        only_seeded = _without(places, other) == _without(places, core)
        if only_seeded and not (machine.saved or machine.deck.played_this_frame):
            difference = zlib.compress(_xor(core, switched_on()))
            return StoredMachine(difference, places, machine.deck.place, notes)
    return None


def _load_whole(machine: Machine) -> None:
    load_the_rest(machine)
    machine.run_until(lambda: not (machine.deck.playing or machine.deck.played_this_frame))


def _without(places: list[int], core: bytes) -> bytearray:
    rest = bytearray(core)
    for place in places:
        rest[place] = 0
    return rest


def _xor(data: bytes, mask: bytes) -> bytes:
    return (int.from_bytes(data) ^ int.from_bytes(mask[: len(data)])).to_bytes(len(data))
