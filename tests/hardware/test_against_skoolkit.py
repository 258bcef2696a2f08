"""Random instructions on contended memory, beside SkoolKit's simulator."""

from random import Random

import pytest
from skoolkit import CCMIOSimulator, simutils

from runhere.hardware.alu import YX
from runhere.hardware.screen_layout import LINES
from runhere.hardware.spectrum48 import SPECTRUM_48K
from runhere.hardware.ula import Ula
from runhere.hardware.z80 import Z80

PREFIXES = ("", "CB", "ED", "DD", "FD", "DD CB", "FD CB")
ROUNDS = 30  # of each opcode
OTIR_AND_OTDR = (b"\xed\xb3", b"\xed\xbb")
PREFIXED_SCF_AND_CCF = (b"\xdd\x37", b"\xdd\x3f", b"\xfd\x37", b"\xfd\x3f")

# Where SkoolKit keeps each register: in one place, or in that and the next.
WHOLE = {"sp": "SP", "pc": "PC", "memptr": "MEMPTR", "i": "I", "r": "R", "im": "IM", "iff1": "IFF"}
HALVES = {"af": "A", "bc": "B", "de": "D", "hl": "H", "ix": "IXh", "iy": "IYh"}
HALVES |= {"af_": "xA", "bc_": "xB", "de_": "xD", "hl_": "xH"}


class TappedUla(Ula):
    """SkoolKit has no keyboard or floating bus, so it is told what each port gave."""

    def port_in(self, port):
        self.gave = super().port_in(port)
        return self.gave

    def read_port(self, *_):
        return self.gave


def in_skoolkit_form(cpu):
    registers = {simutils.T: cpu.bus.t, simutils.HALT: cpu.halted}
    for name, theirs in WHOLE.items():
        registers[getattr(simutils, theirs)] = getattr(cpu, name)
    for name, theirs in HALVES.items():
        registers |= enumerate(divmod(getattr(cpu, name), 256), getattr(simutils, theirs))
    registers[simutils.PC] -= cpu.halted
    return registers


def scramble(cpu, random):
    """Half of all addresses are contended, and many are where that begins or ends."""

    def address():
        edge = random.choice((0x4000, 0x8000)) + random.randint(-4, 3)
        anywhere = random.randrange(0xFFF0)
        return random.choice((edge, random.randrange(0x4000, 0x8000), anywhere))

    for name in (*HALVES, "sp", "pc", "memptr"):
        setattr(cpu, name, address())
    cpu.i, cpu.r, cpu.f = address() >> 8, random.randrange(256), random.randrange(256)
    cpu.iff1 = cpu.iff2 = random.random() < 0.5
    cpu.halted = False
    cpu.bus.t = SPECTRUM_48K.first_pixel + random.randrange(-30, LINES * SPECTRUM_48K.t_per_line)


@pytest.mark.parametrize("prefix", PREFIXES)
def test_registers_memory_and_time_agree(prefix):
    random, ula = Random(prefix), TappedUla(SPECTRUM_48K)
    cpu = Z80(ula)
    ula.memory[:] = random.randbytes(0x10000)
    simulator = simutils.from_memory(CCMIOSimulator, list(ula.memory))
    simulator.set_tracer(ula)
    lead = bytes.fromhex(prefix)
    for opcode in [*range(256)] * ROUNDS:
        scramble(cpu, random)
        code = lead + random.randbytes(len(lead) // 2) + bytes([opcode])
        if code in OTIR_AND_OTDR and cpu.bc >> 8 in (0x40, 0x80):
            # To repeat, SkoolKit idles on BC as it was before B fell. Fuse's cases have it after.
            cpu.bc += 0x100
        if code in PREFIXED_SCF_AND_CCF:
            cpu.f &= ~YX  # SkoolKit has no Q for the prefix to clear, which lets these two through
        for address, byte in enumerate(code, cpu.pc):
            ula.memory[address] = simulator.memory[address] = byte
        for place, value in in_skoolkit_form(cpu).items():
            simulator.registers[place] = value
        cpu.q = cpu.f  # SkoolKit's SCF and CCF always act as after an instruction that set flags
        cpu.step()
        while simulator.registers[simutils.T] < ula.t:  # it steps over an idle prefix on its own
            simulator.run()
        ours = in_skoolkit_form(cpu)
        assert ours == {place: simulator.registers[place] for place in ours}, code.hex()
        assert ula.memory == bytes(simulator.memory), code.hex()
