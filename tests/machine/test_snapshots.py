import zlib
from dataclasses import replace

import pytest
from skoolkit.snapshot import Snapshot as SkoolKitSnapshot

from runhere import RunHereError, Spectrum
from runhere.machine import snapshots
from runhere.machine.saving import writer_for
from support.running import CALL_IT, running

IM_2 = """LD HL,{tick}; LD ($90FF),HL; LD A,$90; LD I,A; IM 2
    again: HALT; LD A,R; LD ($4000),A; JR {again}
    tick: INC DE; LD ($4001),DE; EI; RET"""
MOMENTS = {
    "PAUSE": ("10 PAUSE 30: PRINT RND: GO TO 10", ""),
    "BEEP": ("10 BEEP .7,0: PRINT PEEK 23672: GO TO 10", ""),
    "IM 2": (CALL_IT, IM_2),
    "busy": ("10 PLOT RND*255,RND*175: GO TO 10", ""),
    "report": ("10 PRINT 1/0", ""),
}
each_format = pytest.mark.parametrize("name", ["state.szx", "state.z80"])


def reopened(machine, path):
    path.write_bytes(writer_for(path.name)(machine))
    return Spectrum.open(path)


@each_format
@pytest.mark.parametrize("frames", [0, 20, 21, 22])
@pytest.mark.parametrize("moment", MOMENTS)
def test_a_saved_state_resumes_identically(tmp_path, name, moment, frames):
    machine = running(*MOMENTS[moment])
    machine.run(frames)
    zx = reopened(machine, tmp_path / name)
    assert (zx.report, zx.frames) == (machine.report, 0)
    machine.run(60)
    zx.run(frames=60)
    assert snapshots.take(zx._machine) == snapshots.take(machine)


def test_szx_keeps_even_the_state_that_no_program_can_see(tmp_path):
    machine = running(*MOMENTS["BEEP"])
    machine.run(9)
    assert snapshots.take(reopened(machine, tmp_path / "a.szx")._machine) == snapshots.take(machine)


@each_format
def test_a_snapshot_of_a_busy_program_does_not_claim_to_wait(tmp_path, name):
    zx = reopened(running("10 FOR i=1 TO 99: NEXT i: INPUT a"), tmp_path / name)
    assert not zx.waiting
    zx.run()
    assert (zx.waiting, zx.variables) == (True, {"i": 100})


@each_format
def test_skoolkit_reads_what_we_write(tmp_path, name):
    machine = running(*MOMENTS["busy"])
    machine.run(10)
    (tmp_path / name).write_bytes(writer_for(name)(machine))
    theirs, ours = SkoolKitSnapshot.get(str(tmp_path / name)), snapshots.take(machine)
    assert bytes(theirs.ram()) == ours.ram
    for field in ("bc", "de", "hl", "ix", "iy", "sp", "pc", "i", "r", "im", "border", "tstates"):
        assert getattr(theirs, field) == getattr(ours, field), field
    assert (theirs.a << 8 | theirs.f, theirs.hl2) == (ours.af, ours.hl_)


def test_a_halted_state_may_give_the_address_of_its_halt_or_the_next():
    machine = running(CALL_IT, "HALT; DI; HALT")
    assert machine.run_until(lambda: machine.cpu.halted)
    state = snapshots.take(machine)
    for pc in (0x8000, 0x8001):
        snapshots.put(machine, replace(state, pc=pc))
        assert snapshots.take(machine) == state


EMPTY = zlib.crc32(bytes(0x3FFE) + b"\x34\x12" + bytes(0x8000))
PATTERNS = ["pattern.sna", "pattern-v1.z80", "pattern-v2.z80", "pattern-v3.z80", "pattern.szx"]


@pytest.mark.parametrize(
    ("name", "pc", "sp", "crc"),
    [
        *((f"generated/{name}", 0xA000, 0xFF00, 0x2F2DD785) for name in PATTERNS),
        ("libspectrum/random.szx", 0xFFFF, 0xFF46, 0x7D69E57C),
        ("libspectrum/empty.z80", 0x1234, 0x8000, EMPTY),
        ("libspectrum/empty.szx", 0, 0, EMPTY),
    ],
)
def test_outside_snapshots_open_as_they_were_saved(outside, name, pc, sp, crc):
    zx = Spectrum.open(outside / "data/formats" / name)
    state = snapshots.take(zx._machine)
    assert (state.pc, state.sp, zlib.crc32(state.ram)) == (pc, sp, crc)


def test_a_plus_3_is_refused(outside):
    with pytest.raises(RunHereError, match=r"Spectrum \+3"):
        Spectrum.open(outside / "data/formats/libspectrum/plus3.z80")
