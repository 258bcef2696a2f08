"""The bytes that a program has at some addresses, for `list --code`."""

from runhere.console import print_message
from runhere.course.sources import Source
from runhere.formats import Tape
from runhere.formats.tape import Kind
from runhere.machine.loading import load, load_the_rest
from runhere.machine.power import new_machine
from runhere.machine.tapes import files_on


def bytes_at(source: Source, addresses: range) -> bytes:
    """From a CODE file that holds them all, since a program may change itself once it runs."""
    tape = source.program if isinstance(source.program, Tape) else Tape(())
    files = [(header.param1, data) for header, data in files_on(tape, Kind.CODE)]
    for start, data in files:
        if start <= addresses.start and addresses.stop <= start + len(data):
            return data[addresses.start - start : addresses.stop - start]
    machine = new_machine()
    load(machine, source.program, source.name)
    load_the_rest(machine)
    if tape.blocks:
        if not files:  # BASIC may POKE them there
            machine.settle()
        held = ", ".join(f"{start}-{start + len(data) - 1}" for start, data in files[:5])
        print_message(
            f"{source.name}: note: no CODE file holds all of that, so it is read from memory"
            + f". There is CODE at {held}" * bool(files)
        )
    return machine.memory[addresses.start : addresses.stop]
