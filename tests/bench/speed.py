"""Frames a second on the desktop: ours, and SkoolKit's C simulator with contention.

    for name, tape in workloads().items():
        print(name, measure(tape))

Each workload starts itself, never ends and waits for no key, so a page can load it too.
"""

from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time
from typing import NamedTuple

from skoolkit import CCMIOSimulator
from skoolkit.simutils import PC, T, from_memory
from skoolkit.z80 import Assembler

from runhere import Spectrum
from runhere.hardware.spectrum48 import SPECTRUM_48K
from support.listings import tape_of_listing

MASK_INT = 0x38
WARM_UP = 50  # frames, by which the machine code has been poked in and called
ORIGIN = 0x8000

BUSY_BASIC = """
10 DIM a(50)
20 FOR i=1 TO 50
30 LET a(i)=SQR i*SIN (i/8)+RND
40 LET a$=STR$ INT (100*a(i))+"     "
50 PRINT AT i-20*INT (i/20),0;i;TAB 5;a$( TO 5)
60 PLOT 100+3*i,88+10*a(i)
70 NEXT i
80 GO TO 20
"""

# Changes every byte of the screen in turn, and flips the speaker and the border after each 32.
SCREEN_AND_SOUND = """
again:  LD HL,$4000
row:    LD B,32
byte:   LD A,(HL)
        ADD A,L
        OR 1
        XOR (HL)
        LD (HL),A
        INC HL
        DJNZ {byte}
        LD A,E
        ADD A,$11
        AND $17
        LD E,A
        OUT ($FE),A
        LD A,H
        CP $5B
        JR NZ,{row}
        LD HL,$4020
        PUSH DE
        LD DE,$4000
        LD BC,$0800
        LDIR
        POP DE
        JR {again}
"""


class Speeds(NamedTuple):
    """In frames a second. SkoolKit makes neither picture nor sound."""

    ours: float
    ours_drawing: float
    skoolkit: float


def assemble(source):
    """Machine code for ORIGIN. A `{label}` must come after its `label:`."""
    code, labels = [], {}
    for line in source.strip().splitlines():
        label, _, instruction = line.rpartition(":")
        labels[label or "here"] = address = ORIGIN + len(code)
        code += Assembler().assemble(instruction.strip().format(**labels), address)
    return code


def workloads():
    """TAP files, by name."""
    code = assemble(SCREEN_AND_SOUND)
    loader = f"""
10 FOR a={ORIGIN} TO {ORIGIN + len(code) - 1}: READ b: POKE a,b: NEXT a
20 RANDOMIZE USR {ORIGIN}
30 DATA {",".join(map(str, code))}
"""
    listings = {"busy BASIC": BUSY_BASIC, "machine code": loader}
    return {name: tape_of_listing(text, "bench.bas") for name, text in listings.items()}


def started(tape):
    with TemporaryDirectory() as folder:
        path = Path(folder, "bench.tap")
        path.write_bytes(tape)
        spectrum = Spectrum.open(path, wait=False)
    spectrum.run(frames=WARM_UP)
    return spectrum


def simulator_of(spectrum):
    """SkoolKit's simulator in the same state."""
    cpu, ula = spectrum._machine.cpu, spectrum._machine.ula
    names = ("a", "f", "bc", "de", "hl", "ix", "iy", "sp", "pc", "i", "r")
    registers = {name.upper(): getattr(cpu, name) for name in names}
    registers |= {"^A": cpu.af_ >> 8, "^F": cpu.af_ & 0xFF}
    registers |= {"^BC": cpu.bc_, "^DE": cpu.de_, "^HL": cpu.hl_}
    state = {"im": cpu.im, "iff": cpu.iff1, "tstates": ula.t}
    return from_memory(CCMIOSimulator, list(spectrum.memory[:]), registers, state)


def measure(tape, frames=250, rounds=80):
    """The best of several rounds, taken in turn and in processor time, as other work may run."""
    spectrum = started(tape)
    simulator = simulator_of(spectrum)

    def ours():
        spectrum.run(frames=frames)

    def ours_drawing():
        draw = spectrum._machine.computer.draw
        for _ in range(frames):
            spectrum.run(frames=1)
            draw()

    def skoolkit():
        registers = simulator.registers
        end = registers[T] + frames * SPECTRUM_48K.t_per_frame
        while registers[T] < end:
            simulator.run(registers[PC], MASK_INT, True)

    def seconds(run):
        start = process_time()
        run()
        return process_time() - start

    times = [[seconds(run) for run in (ours, ours_drawing, skoolkit)] for _ in range(rounds)]
    if spectrum.report:
        raise RuntimeError(f"the workload stopped: {spectrum.report}")
    return Speeds(*(frames / min(each) for each in zip(*times, strict=True)))
