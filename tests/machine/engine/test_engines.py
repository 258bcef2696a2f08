import subprocess
import sys
from array import array
from random import Random

import pytest
import wasmtime

from runhere.errors import RunHereError
from runhere.hardware.computer import FRAME_DONE, MARKS, STOP, Computer
from runhere.hardware.rom48.system import System
from runhere.hardware.spectrum48 import SPECTRUM_48K
from runhere.machine.engine import desktop, engines
from runhere.machine.engine.engines import ENGINES
from runhere.machine.loading import load
from runhere.machine.machine import Machine
from runhere.machine.resources import rom_image
from support.listings import read_program

BASIC = """10 BORDER 2: FLASH 1: PRINT AT 3,4;SQR 2;INKEY$: BEEP .02,20
20 PLOT 9,9: DRAW 30,20: GO TO 10"""


def new_engine(name, root=System):
    return engines.new_engine(name, root(SPECTRUM_48K))


def shake(computer, seed):
    """Random code soon halts or loops, so each frame starts from somewhere new."""
    random, cpu, ula = Random(seed), computer.cpu, computer.ula
    ula.memory[:] = random.randbytes(0x10000).replace(b"\x76", random.choice((b"\x76", b"\xed")))
    for name in ("af", "bc", "de", "hl", "ix", "iy", "sp", "pc"):
        setattr(cpu, name, random.choice((random.randrange(0x10000), 0xFFFF, 0x4000)))
    cpu.i, cpu.im, cpu.halted = random.randrange(256), random.randrange(3), False
    cpu.iff1 = cpu.iff2 = random.random() < 0.5
    ula.keys[:], ula.joystick = bytes(key & 31 for key in random.randbytes(8)), seed & 31
    ula.ear.playing, ula.ear.count, ula.ear.passed = seed & 1, 20, 0
    ula.ear.edges[:20] = array("i", sorted(random.sample(range(69888), 20)))
    computer.marks[random.randrange(0x10000)] = random.randrange(1, MARKS) | STOP * (seed & 1)


def frame(engine):
    return [*iter(engine.computer.run, FRAME_DONE)], engine.save()


def picture(engine):
    engine.computer.draw()
    return bytes(engine.computer.monitor.pixels)


def compare_on_random_code(seeds):
    compiled, plain = both = new_engine("compiled"), new_engine("python")
    for seed in seeds:
        for engine in both:
            shake(engine.computer, seed)
        assert frame(compiled) == frame(plain), seed
        if seed % 16 == 0:
            assert picture(compiled) == picture(plain), seed


def test_the_engines_agree_on_random_bytes_run_as_code():
    compare_on_random_code(range(120))


def test_the_compiled_core_runs_random_bytes_for_thousands_of_frames_and_stays_in_bounds():
    engine = new_engine("compiled")
    computer = engine.computer
    for seed in range(2000):
        shake(computer, seed)
        rom_and_marks = bytes(computer.ula.memory[:0x4000]), bytes(computer.marks)
        frame(engine)
        assert (computer.ula.memory[:0x4000], computer.marks) == rom_and_marks
        assert 0 <= computer.ula.t < 64


def test_the_engines_agree_as_the_rom_starts():
    compiled, plain = both = new_engine("compiled"), new_engine("python")
    for engine in both:
        engine.computer.ula.memory[:0x4000] = rom_image(SPECTRUM_48K)
    for number in range(90):
        # The first 80 frames go round the two loops of the RAM test, so a sample covers them.
        if number % 8 == 0 or number >= 78:
            assert frame(compiled) == frame(plain)
        else:
            plain.restore(frame(compiled)[1])
    assert plain.computer.cpu.iff1
    assert picture(compiled) == picture(plain)


def test_a_state_from_one_engine_runs_basic_alike_on_the_other():
    machine, plain = Machine(), new_engine("python")
    load(machine, read_program(BASIC.encode(), "test.bas"), "test.bas")
    plain.restore(machine.engine.save())
    plain.computer.marks[:] = machine.computer.marks
    heard = False
    for _ in range(40):
        assert frame(machine.engine) == frame(plain)
        heard |= not plain.computer.ula.beeper.silent
    assert heard
    assert plain.computer.ula.beam.border == 2


@pytest.mark.parametrize("name", ENGINES)
def test_a_restored_state_goes_on_as_it_did_before(name):
    engine = new_engine(name)
    shake(engine.computer, 4)
    saved, after = engine.save(), frame(engine)
    assert after[1] != saved
    engine.restore(saved)
    assert frame(engine) == after


@pytest.mark.parametrize("name", ENGINES)
def test_restoring_leaves_the_marks_and_the_monitor_alone(name):
    engine = new_engine(name)
    computer, saved = engine.computer, engine.save()
    computer.marks[0] = computer.monitor.shown[0] = computer.ula.beam.border = 5
    engine.restore(saved)
    assert (computer.marks[0], computer.monitor.shown[0], computer.ula.beam.border) == (5, 5, 0)


def test_an_attribute_is_saved_though_it_comes_last_or_is_called_marks():
    class Extended(Computer):
        def __init__(self, model):
            super().__init__(model)
            self.ula.marks = self.added = 0

    engine = new_engine("python", Extended)
    computer, saved = engine.computer, engine.save()
    computer.ula.marks = computer.cpu.pc = computer.added = 5
    engine.restore(saved)
    assert (computer.ula.marks, computer.cpu.pc, computer.added) == (0, 0, 0)


def test_two_compiled_engines_share_nothing():
    one, other = new_engine("compiled"), new_engine("compiled")
    untouched = other.save()
    shake(one.computer, 1)
    frame(one)
    assert other.save() == untouched


def test_an_unknown_engine_is_refused():
    with pytest.raises(RunHereError, match="no engine 'jit': choose compiled or python"):
        new_engine("jit")


@pytest.mark.parametrize("capped", [False, True])
def test_a_trap_is_an_exception_and_is_then_over(monkeypatch, capped):
    expected = frame(new_engine("compiled"))
    monkeypatch.setattr(desktop, "_address_space_is_capped", lambda: capped)
    engine = new_engine("compiled")
    saved = engine.save()
    engine.computer.cpu.pc = -1
    with pytest.raises(wasmtime.Trap, match="out of bounds"):
        engine.computer.run()
    engine.restore(saved)
    assert frame(engine) == expected


@pytest.mark.skipif(sys.platform != "linux", reason="other systems do not enforce the cap")
def test_many_spectrums_fit_under_a_cap_on_address_space():
    script = """
import resource, runhere
resource.setrlimit(resource.RLIMIT_AS, (500 << 20, 500 << 20))
print(*{zx.screen.text.strip() for zx in [runhere.Spectrum() for _ in range(20)]})
"""
    said = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script])
    assert said.decode() == "© 1982 Sinclair Research Ltd\n"


def test_native_code_that_this_processor_cannot_load_is_compiled_afresh(monkeypatch):
    monkeypatch.setattr(desktop, "cached_bytes", lambda *_: b"for another processor")
    _, module = desktop._native.__wrapped__(System, SPECTRUM_48K, compact=False)
    assert "run" in [export.name for export in module.exports]
