"""A Z80 on 64K of plain RAM, with no contention, and a record of each bus cycle."""

from collections import defaultdict
from typing import NamedTuple

from runhere.hardware.z80 import Z80


class Cycle(NamedTuple):
    t: int  # at which it began
    kind: str
    address: int
    value: int | None = None


class FlatBus:
    def __init__(self, memory, port_value=lambda port: 0xFF):
        self.memory, self.port_value = defaultdict(int, memory), port_value
        self.t, self.cycles = 0, []
        self.vector = 0xFF

    def record(self, kind, t_states, address, value=None):
        self.cycles.append(Cycle(self.t, kind, address, value))
        self.t += t_states
        return value

    def peek(self, address):
        return self.memory[address]

    def fetch(self, address):
        return self.record("fetch", 4, address, self.memory[address])

    def read(self, address):
        return self.record("read", 3, address, self.memory[address])

    def write(self, address, value):
        self.memory[address] = self.record("write", 3, address, value)

    def idle(self, address, t_states):
        for _ in range(t_states):
            self.record("idle", 1, address)

    def port_in(self, port):
        return self.record("in", 4, port, self.port_value(port))

    def port_out(self, port, value):
        self.record("out", 4, port, value)

    def acknowledge(self):
        return self.record("acknowledge", 7, 0, self.vector)


def z80(bus, **registers):
    cpu = Z80(bus)
    for name, value in registers.items():
        getattr(cpu, name)  # a misspelt register must not pass unseen
        setattr(cpu, name, value)
    return cpu
