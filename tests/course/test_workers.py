from pathlib import Path

import pytest

from runhere.course import workers
from runhere.course.checks import steps
from runhere.course.pages import site_files
from runhere.course.reading.folder import Folder
from runhere.course.workers import Workers
from runhere.errors import ResourceError, RunHereError
from support.courses import checked_course


@pytest.fixture
def played(write, monkeypatch):
    """Checks `c`, and gives the files that had to be played."""
    write({f"c/{name}.bas": f"10 PRINT {name}" for name in "123"})
    names, load = [], steps.load

    def noting(machine, program, name, **more):
        names.append(Path(name).stem)
        return load(machine, program, name, **more)

    def check():
        names.clear()
        with Workers(Path("c")) as remembering:
            assert len(checked_course(Folder(Path("c")), remembering).lessons) == 3
        return "".join(names)

    monkeypatch.setattr(steps, "load", noting)
    return check


def test_only_what_has_changed_is_played_again(played, write, monkeypatch):
    assert (played(), played()) == ("123", "")
    write({"c/1.bas": "10 PRINT 4", "c/2.toml": 'title = "Two"', "c/3.toml": '[[try]]\nname="a"'})
    assert (played(), played()) == ("13", "")
    monkeypatch.setattr(workers, "_code", lambda: "another release")
    assert played() == "123"


def test_a_damaged_or_unwritable_cache_only_costs_time(played, empty_cache, monkeypatch):
    played()
    for file in (empty_cache / "memos").iterdir():
        file.write_bytes(file.read_bytes()[:-1] + b"?")
    assert (played(), played()) == ("123", "")
    monkeypatch.setenv("RUNHERE_CACHE", "c/1.bas")
    assert (played(), played()) == ("123", "123")


def test_a_failure_for_lack_of_memory_is_not_remembered(played, empty_cache, monkeypatch):
    def refuse():
        raise ResourceError("there is no memory for another Spectrum")

    with monkeypatch.context() as out_of_tape:
        out_of_tape.setattr(steps, "spare_machine", refuse)
        with pytest.raises(RunHereError, match="no memory"):
            played()
    assert played() == "123"


def test_several_processes_build_what_one_does(write, monkeypatch):
    write({f"c/s/{n}.{kind}": f"10 PRINT {n}" for n in range(4) for kind in ("bas", "md")})
    write({"c/course.toml": 'version = 2\n[words]\ncontents = "Obsah"'})

    def site(using):
        return dict(site_files(checked_course(Folder(Path("c")), using), "hash", using))

    monkeypatch.setattr(workers, "WORTH_SHARING", 2)
    monkeypatch.setattr(workers, "_cores", lambda: 2)
    with Workers(Path("c")) as several:
        assert site(several) == site(Workers())
        assert several._pool


def test_a_snapshot_that_differs_only_in_its_memory_is_played_again(runhere, write):
    write({"c/a.toml": '[[try]]\nname = "it"\nexpect = ["AAA"]'})
    for text, status in (("AAA", 0), ("BBB", 1)):
        write({"a.bas": f'10 PRINT "{text}": PAUSE 0'})
        runhere("run", "a.bas", "--frames", 20, "--save", "c/a.z80")
        assert runhere("check", "c").status == status
