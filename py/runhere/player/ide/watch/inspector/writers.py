"""What wrote this? The remembered past is run again, to find the last change to some memory."""

from array import array
from collections.abc import Iterator
from typing import NamedTuple

from runhere.hardware.changes import BY_INTERRUPT, FROM_OUTSIDE
from runhere.hardware.ula import NOWHERE, ROM_END
from runhere.languages.protocol import StepScope, in_hex
from runhere.machine.machine import Machine
from runhere.messages import translate
from runhere.player.emulator.emulator import Emulator
from runhere.player.ide.watch.inspector.choices import Choice


class Answer(NamedTuple):
    """What to tell the learner, and whether the machine has gone back to show it."""

    message: str
    has_moved: bool = True


class LastChange:
    """The `Search` for changes to a choice. It leaves the last in the tracer's `changes`."""

    def __init__(self, machine: Machine, choice: Choice) -> None:
        self._machine, self._choice, self._changes = machine, choice, machine.tracer.changes
        self._changes.addresses[: len(choice.addresses)] = array("H", choice.addresses)
        self._changes.mask = choice.mask
        self._at_start = self._at_next_start = self._read()  # of the stretch that is being run
        self.was_set = False  # It last changed between two stretches, as an assignment makes it.

    def _read(self) -> bytes:
        return bytes(self._machine.memory[address] for address in self._choice.addresses)

    def replay(self, until: int, *, is_first: bool) -> Iterator[int]:
        machine, changes, count = self._machine, self._changes, len(self._choice.addresses)
        if is_first:
            self._at_start, self._at_next_start = self._read(), self._at_start
            changes.values[:count] = self._at_start
        frame_start = machine.frames * machine.model.t_per_frame
        changes.count, changes.when, changes.began = count, NOWHERE, machine.ula.t
        try:
            machine.run_frame_until(until, noting=True)
        finally:
            changes.count = 0
        if changes.when != NOWHERE:
            yield frame_start + changes.when

    def was_set_afterwards(self) -> bool:
        """Whether the stretch that has been run ended with other bits than the next began with."""
        ends = zip(self._read(), self._at_next_start, strict=True)
        self.was_set = any((end ^ start) & self._choice.mask for end, start in ends)
        return self.was_set


def what_wrote(emulator: Emulator, choice: Choice) -> Answer:
    """Go back to the start of the step that last changed a choice, if that is remembered."""
    machine, search = emulator.machine, LastChange(emulator.machine, choice)
    if not emulator.go_back(search, gives_up=search.was_set_afterwards):
        nothing = "wrote_forgotten" if emulator.history.frames[0] else "wrote_nothing"
        name = "wrote_outside" if search.was_set else nothing
        return Answer(translate(name, chosen=choice.name), has_moved=False)
    found = machine.tracer.changes
    change = translate("wrote_change", address=in_hex(found.address), old=found.old, new=found.new)
    name = _go_to_step(emulator, found.writer)
    return Answer(translate(name, chosen=choice.name, change=change, writer=in_hex(found.writer)))


def _go_to_step(emulator: Emulator, writer: int) -> str:
    """Go from the instruction that wrote to the program's own step, and name the message."""
    machine, (language, program) = emulator.machine, emulator.followed
    if writer == FROM_OUTSIDE and machine.ula.t < machine.model.interrupt_length:
        # A try pokes between frames. Within a frame it was LOAD, which has a step of its own.
        return "wrote_outside"
    if emulator.reach.machine_code:
        return "wrote_by_interrupt" if writer == BY_INTERRUPT else "wrote_step"
    if machine.report or emulator.ending:
        return "wrote_elsewhere"
    in_rom, clock = writer < ROM_END, machine.clock
    is_interrupt = writer == BY_INTERRUPT or (in_rom and machine.tracer.in_interrupt())
    stepper = language.stepper(machine, program, StepScope())
    stepper.begin("into")
    has_step = emulator.go_back(stepper, or_stay=True)
    emulator.set_reach(emulator.reach)  # so that the learner's own stepper is made again
    if is_interrupt and (machine.cpu.im != 2 or writer == BY_INTERRUPT):
        return "wrote_by_interrupt"
    if not has_step:
        return "wrote_elsewhere"
    if machine.at_statement:
        return "wrote_step" if in_rom else "wrote_by_code"
    return "wrote_step" if machine.clock == clock else "wrote_by_rom"
