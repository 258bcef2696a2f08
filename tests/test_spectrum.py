import doctest
from pathlib import Path
from random import Random

import pytest

from runhere import RunHereError, Spectrum
from runhere.hardware.rom48 import rom
from runhere.machine.engine.memory import write
from runhere.machine.machine import WAIT_LIMIT
from runhere.machine.rom48 import interpreter
from support.listings import run
from support.running import assemble


def test_the_examples_in_the_docs_are_right(tapes, monkeypatch):
    monkeypatch.chdir(tapes.parent)
    result = doctest.testfile("docs/reference/api.md", False, encoding="utf-8")
    assert result.attempted
    assert not result.failed


def test_a_new_spectrum_takes_commands():
    zx = Spectrum()
    assert (zx.frames, zx.waiting, zx.report) == (0, True, None)
    assert "© 1982 Sinclair Research Ltd" in zx.screen.text
    zx.type("la=6*7\n")
    assert (zx.variables, str(zx.report)) == ({"a": 42}, "0 OK, 0:1")


def test_variables_are_python_values(tmp_path):
    zx = run('10 LET Long=.25: LET a$="£": DIM b(2,1): DIM c$(2,2): FOR i=3 TO 9: STOP', tmp_path)
    assert zx.variables == {"long": 0.25, "a$": "£", "b()": [[0], [0]], "c$()": ["  "] * 2, "i": 3}


def test_a_report_lasts_until_the_program_runs_again(tmp_path):
    zx = run("10 LET a=0: STOP: INPUT a: PRINT 1/a", tmp_path)
    assert str(zx.report) == "9 STOP statement, 10:2"
    zx.type("c\n")
    assert zx.report is None
    zx.type("0\n")
    assert str(zx.report) == "6 Number too big, 10:4"


def test_memory_is_peek_and_poke():
    memory = Spectrum().memory
    memory[0], memory[65535] = 1, 2
    assert (memory[0], memory[-1:], len(bytes(memory))) == (0xF3, b"\2", 65536)


@pytest.mark.parametrize("start", ["", "RANDOMIZE: "])
def test_a_seed_repeats_and_others_differ(tmp_path, start):
    (tmp_path / "dice.bas").write_text(f"10 {start}LET a=RND")
    seeds = (0, 0, 1, 2, 256, 65535)
    drawn = [Spectrum.open(tmp_path / "dice.bas", seed=seed).variables["a"] for seed in seeds]
    assert drawn[0] == drawn[1]
    assert len(set(drawn)) == len(seeds) - 1


def test_the_python_engine_gives_the_same_results(tmp_path):
    (tmp_path / "a.bas").write_text("10 INPUT a: PRINT a*RND: BEEP .01,a")
    results = []
    for engine in ("compiled", "python"):
        zx = Spectrum.open(tmp_path / "a.bas", engine=engine, seed=9)
        zx.type("7\n")
        zx.save(tmp_path / "a.wav")
        sound = (tmp_path / "a.wav").read_bytes()
        results.append((zx.memory[:], zx.frames, zx.report, zx.screen.png(), sound))
    assert results[0] == results[1]


def test_saving_replaces_what_a_link_points_at_and_leaves_nothing_else(tmp_path):
    (tmp_path / "link.scr").symlink_to("real.scr")
    zx = Spectrum()
    zx.save(tmp_path / "link.scr")
    assert (tmp_path / "real.scr").read_bytes() == zx.memory[16384:23296]
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("Spectrum(engine='fast')", "no engine 'fast'"),
        ("Spectrum(engine=[])", "is a string, not"),
        ("Spectrum.open(None)", "string or a Path, not None"),
        ("Spectrum.open(3)", "string or a Path"),
        ("Spectrum.open(b'10 CLS')", "string or a Path"),
        ("Spectrum.open('a\\0.tap')", "string or a Path"),
        ("Spectrum.open('absent.tap')", "absent.tap: No such file"),
        ("Spectrum.open('.')", r"\.: "),
        *((f"Spectrum.open(three, seed={bad})", "0 to 65535") for bad in (-1, 65536, 1.0, None)),
        ("zx.type(14253)", "is a string, not 14253"),
        ("zx.type('1é')", "character 2"),
        *((f"zx.run({bad!r})", "whole number from 0 up") for bad in (-1, 1.5, "5")),
        ("zx.save(None)", "string or a Path"),
        ("zx.save('a.gif')", "must end in one of .png"),
        ("zx.save('absent/a.png')", "cannot be written"),
        ("zx.save('a.tap')", "nothing has been through SAVE"),
        *((f"zx.memory[{bad!r}]", "an address is") for bad in (-1, 65536, 1.0, "a")),
        ("zx.memory['a':]", "cannot be cut"),
        ("zx.memory[30000] = 256", "a byte is a whole number from 0 to 255"),
        ("zx.memory[30000:30002] = b'ab'", "an address is"),
    ],
)
def test_a_wrong_argument_is_named_and_changes_nothing(call, cause, tapes, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    zx = Spectrum()
    with pytest.raises(RunHereError, match=cause):
        exec(call, {"Spectrum": Spectrum, "zx": zx, "three": tapes / "three.tap"})
    assert (zx.frames, zx.waiting, list(Path().iterdir())) == (0, True, [])


# Programs that misbehave


def assert_responds(zx, folder):
    assert [len(row) for row in zx.screen.text.split("\n")] == [32] * 24
    assert isinstance(zx.variables, dict)
    assert len(interpreter.program(zx.memory).to_bytes()) <= 0x10001
    assert len(interpreter.returns(zx.memory)) <= 0x10000 // 3
    for name in ("a.png", "a.wav", "a.z80", "a.szx"):
        zx.save(folder / name)
    assert Spectrum.open(folder / "a.szx").memory[:] == zx.memory[:]


@pytest.mark.parametrize(
    ("listing", "report", "variables"),
    [
        ("10 LET a=1: NEW", None, {}),
        ("10 LET a=1: RANDOMIZE USR 0", None, {}),
        ("10 LET a=1: POKE 40000,243: POKE 40001,118: RANDOMIZE USR 40000", None, {"a": 1}),
        ("10 DIM a(7900)\n20 GO SUB 20", "4", {"a()": [0] * 7900}),
        ('10 LET a$="x"\n20 LET a$=a$+a$: GO TO 20', "4", {"a$": "x" * 16384}),
        ("10 POKE 23610,100", "?", {}),
    ],
    ids=["NEW", "reset", "DI HALT", "GO SUB", "string", "ERR_NR"],
)
def test_a_program_that_ends_badly_is_told_truly(tmp_path, listing, report, variables):
    zx = run(listing, tmp_path)
    assert (zx.waiting, zx.report and zx.report.code, zx.variables) == (True, report, variables)
    assert_responds(zx, tmp_path)


def test_typing_at_a_program_that_never_reads_gives_up(tmp_path):
    (tmp_path / "a.bas").write_text("10 GO TO 10")
    zx = Spectrum.open(tmp_path / "a.bas", wait=False)
    zx.type("a" * 20_000, wait=False)
    assert (zx.frames, zx.waiting, zx.report) == (WAIT_LIMIT, False, None)
    zx.type("{BREAK}")
    assert zx.report.code == "L"


@pytest.mark.parametrize("seed", range(6))
def test_random_system_variables_or_code_leave_everything_responsive(tmp_path, seed):
    zx = run("10 PAUSE 0: RANDOMIZE USR 32768", tmp_path)
    chance = Random(seed)
    write(zx.memory, 0x8000, assemble("EI") + chance.randbytes(0x7000))
    zx.type("x", wait=False)
    write(zx.memory, rom.KSTATE, chance.randbytes(200))
    assert_responds(zx, tmp_path)
    before = zx.frames
    zx.run(frames=300)
    assert zx.frames == before + 300
    assert_responds(zx, tmp_path)


def test_a_program_that_begins_with_input_waits_once_its_prompt_is_whole(tmp_path):
    (tmp_path / "a.bas").write_text('10 INPUT "Your name? ";n$')
    zx = Spectrum.open(tmp_path / "a.bas")
    text, picture = zx.screen.text, zx.screen.png()
    zx.run(frames=1)
    assert 'Your name? "L"' in text
    assert picture == zx.screen.png()
