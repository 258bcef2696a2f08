"""A machine to a `Snapshot` and back."""

from runhere.formats.snapshot import Snapshot
from runhere.hardware.beeper import LEVELS
from runhere.hardware.rom48 import rom
from runhere.hardware.ula import ROM_END
from runhere.hardware.z80 import DEFERS_INTERRUPT, ORDINARY
from runhere.machine.engine.memory import write
from runhere.machine.machine import Machine
from runhere.machine.rom48.reports import parse_report
from runhere.machine.screen import Screen

HALT = 0x76

_WORDS = ("af", "bc", "de", "hl", "af_", "bc_", "de_", "hl_", "ix", "iy", "sp", "memptr")
_REGISTERS = (*_WORDS, "i", "r", "im")
_SWITCHES = ("iff1", "iff2", "halted")


def take(machine: Machine) -> Snapshot:
    """Return a snapshot of a machine's registers, RAM and ULA."""
    cpu, ula = machine.cpu, machine.ula
    return Snapshot(
        **{name: getattr(cpu, name) for name in _REGISTERS},
        **{name: bool(getattr(cpu, name)) for name in _SWITCHES},
        pc=cpu.pc - cpu.halted & 0xFFFF,
        after_ei=cpu.last == DEFERS_INTERRUPT,
        flags_changed=bool(cpu.q),
        border=ula.beam.border,
        port_fe=ula.latch,
        tstates=ula.t,
        ram=machine.memory[ROM_END:],
    )


def put(machine: Machine, snapshot: Snapshot) -> None:
    """Set a machine to the state in a snapshot."""
    cpu, ula = machine.cpu, machine.ula
    for name in (*_REGISTERS, *_SWITCHES):
        setattr(cpu, name, getattr(snapshot, name))
    cpu.pc = snapshot.pc + snapshot.halted & 0xFFFF
    cpu.last = DEFERS_INTERRUPT if snapshot.after_ei else ORDINARY
    cpu.q = cpu.f if snapshot.flags_changed else 0
    ula.t, ula.latch, ula.beam.border = snapshot.tstates, snapshot.port_fe, snapshot.border
    ula.beeper.level = LEVELS[snapshot.port_fe >> 3 & 3]
    write(machine.memory, ROM_END, snapshot.ram)
    if cpu.halted and machine.memory[snapshot.pc] != HALT:
        cpu.pc = snapshot.pc  # some writers give the address after the HALT
    machine.computer.repaint()
    machine.activity.forget()
    machine.keyboard.clear()
    # No file says how its program stopped, but the report may still be on the screen.
    if machine.memory[rom.TV_FLAG] & rom.MESSAGE_SHOWN:
        *_, above, bottom = Screen(machine).text.split("\n")
        if shown := parse_report(bottom) or parse_report(above + bottom):
            machine.report = shown
