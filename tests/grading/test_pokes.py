"""`{POKE 40000 1}` among typed keys."""

import pytest

from runhere import RunHereError, Spectrum
from runhere.course.pages import site_files
from runhere.machine.screen import Screen
from runhere.player.attributes import read_keys
from support.tab import Tab

# It prints how often it went round before the poke came, so any change of moment shows.
COUNTER = """10 LET n=0: PAUSE 0
20 LET n=n+1: IF PEEK 40000=0 THEN GO TO 20
30 PRINT "n=";n;" ";PEEK 40000;" ";PEEK 40001
"""
KEYS = "a{WAIT 50}{POKE 40000 7}{poke 0x9c41, 0xff}"
CODE = " org 32768\nloop: ld a,(flag)\n or a\n jr z,loop\n ret\nflag: db 0\n"


def a_try(keys, more=""):
    return f'[[try]]\nname = "it"\nkeys = "{keys}"\n{more}'


def printed(keys, engine="compiled"):
    zx = Spectrum.open("a.bas", engine=engine)
    zx.type(keys)
    return zx.screen.text.split("\n")[0].strip()


def test_a_poke_waits_its_turn_and_a_run_of_them_acts_at_once(write):
    write({"a.bas": COUNTER})
    early, late = printed(KEYS).split(), printed(KEYS.replace("50", "100")).split()
    assert early[1:] == late[1:] == ["7", "255"]
    assert 50 < int(early[0][2:]) < int(late[0][2:])


def test_a_program_that_was_waiting_gets_to_see_a_poke(write):
    write({"a.bas": '10 IF INKEY$="" AND PEEK 40000=0 THEN GO TO 10\n20 BEEP .1,0: PRINT "seen"'})
    assert printed("{POKE 40000 1}") == "seen"


def test_a_poke_to_the_screen_is_seen():
    zx = Spectrum()
    before = zx.screen.png()
    zx.type("{POKE 22528 16}", wait=False)
    assert (zx.memory[22528], zx.screen.png() != before) == (16, True)


@pytest.mark.parametrize("queue", ["true", "false"])
def test_the_page_pokes_at_the_moment_that_check_does_even_after_rewinding(course, queue):
    keys = "{WAIT 20}" + KEYS
    lesson = {"a.bas": COUNTER, "a.toml": a_try(keys, f"queue = {queue}")}
    checked = course(lesson | {"course.toml": "version = 2", "a.md": "::: screen it\n:::"})
    wanted = checked.lessons[0].shots[0].text.split("\n")[0].strip()
    assert wanted.endswith(" 7 255")
    tab = Tab("a/index.html", (), dict(site_files(checked, "hash")))
    tab.send("play_try", number=0)
    tab.wait(4)
    assert wanted in tab.screen
    history = tab.workspace.emulator.history
    first, last = history.frames
    history.seek(first + 30)
    assert tab.machine.memory[40000] == 0
    poked = []
    for frame in range(first + 30, last):  # each is replayed from the last state before it
        history.seek(frame)
        poked.append(tab.machine.memory[40000])
    assert (poked == sorted(poked), poked[-1]) == (True, 7)
    assert wanted in Screen(tab.machine).text


def test_a_try_in_assembly_pokes_a_label(book, faults):
    lesson = {"a.asm": CODE, "a.toml": a_try("{WAIT 5}{POKE Flag 9}", "registers = { a = 9 }")}
    assert book(lesson).lessons[0].tries
    with pytest.raises(RunHereError, match="flog"):
        book({"a.toml": a_try("{POKE flog 9}")})
    found = faults({"a.toml": "", "b.bas": COUNTER, "b.toml": a_try("{POKE flag 9}")})
    assert "keys has 'flag', which is not an address: only assembly has labels" in found[0]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("{POKE 16383 1}", "16383 is in the ROM"),
        ("{POKE 65536 1}", "past the last address"),
        ("{POKE 40000 256}", "256 is not a byte"),
        ("{POKE 40000}", "must be written like {POKE 40000 1}"),
        ("{POKE flag 1}", "only a lesson's try can poke a label"),
    ],
)
def test_a_wrong_poke_is_refused(keys, cause):
    with pytest.raises(RunHereError, match=cause.replace("{", r"\{")):
        Spectrum().type(keys)


@pytest.mark.parametrize("attributes", [("{POKE 40000 1}", ""), ("", "fire={POKE 40000 1}")])
def test_a_button_or_a_pad_cannot_poke(attributes):
    with pytest.raises(RunHereError, match="a POKE is not a key to press"):
        read_keys(*attributes, "")
