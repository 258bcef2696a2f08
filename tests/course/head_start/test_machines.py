import zlib

import pytest

from runhere import Spectrum
from runhere.course.head_start.machines import Loading, store, switched_on
from runhere.formats import tap
from runhere.formats.tape import Tape
from runhere.hardware.rom48 import rom
from runhere.hardware.rom48.marks import Mark
from runhere.machine.power import new_machine
from runhere.machine.screen import Screen
from support.listings import read_program
from support.running import settled


def tape(listing, code_at=None):
    """The program, and perhaps four bytes of CODE after it."""
    blocks = read_program(listing.encode(), "a.bas").blocks if listing else ()
    if code_at:
        saver = settled(f'10 SAVE "c" CODE {code_at},4')
        saver.keyboard.type([("Y",)])
        assert saver.settle()
        blocks += saver.saved
    return tap.write(Tape(blocks))


def played(stored):
    """As a page would, with the module alone. Gives the machine, and any mark that holds it."""
    difference, machine = zlib.decompress(stored.difference), new_machine()
    core = bytes(one ^ other for one, other in zip(difference, switched_on(), strict=False))
    machine.restore(machine.save()._replace(core=core))
    return machine, [machine.computer.run_frame() for _ in range(50)][-1]


def test_a_program_is_stored_with_the_parts_that_it_loads():
    stored = store(Loading(tape('10 LOAD "" CODE: PRINT "in"', 40000), "a.tap", True, False, {}))
    machine, mark = played(stored)
    assert (mark, stored.deck["position"], len(stored.random_places)) == (0, 4, 4)
    assert "in" in Screen(machine).text
    assert not machine.keyboard.queued


def test_one_that_throws_its_dice_first_is_stored_before_that():
    stored = store(Loading(tape('10 LET r=RND: LOAD "" CODE', 40000), "a.tap", True, True, {}))
    assert (played(stored)[1], stored.deck["position"], len(stored.random_places)) == (
        Mark.LOAD,
        2,
        4,
    )


def test_chance_never_alters_what_was_loaded(tmp_path):
    over_the_seed = store(Loading(tape("", rom.SEED - 2), "a.tap", True, True, {}))
    assert len(over_the_seed.random_places) == 2
    assert "a.tap has no BASIC program" in over_the_seed.notes[0]
    (tmp_path / "a.bas").write_text("10 PAUSE 0")
    Spectrum.open(tmp_path / "a.bas").save(tmp_path / "a.szx")
    assert (
        store(Loading((tmp_path / "a.szx").read_bytes(), "a.szx", True, True, {})).random_places
        == []
    )


@pytest.mark.parametrize("files", [{}, {"a.toml": "broken = true", "a.bas": "10 PRNT"}])
def test_a_lesson_has_a_head_start_unless_it_cannot_load(built, files):
    site = built({"a.bas": "10 PRINT 1"} | files)
    assert ("core.bin" in site["a/embed.html"]) == (not files)
    assert any(path.endswith("machine.bin") for path in site) == (not files)
