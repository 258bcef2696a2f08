import pytest

from runhere.hardware.keyboard.matrix import WIRING
from runhere.machine.rom48 import interpreter

INPUT = "10 INPUT LINE a$: STOP"
PORTS = "10 LET k=IN 254: GO TO 10"


def answer(tab):
    tab.type("\n")
    tab.wait(10)
    return interpreter.values(tab.machine.memory)["a$"]


def keys_down(tab):
    tab.wait(0.2)
    matrix = int.from_bytes(bytes(tab.machine.ula.keys[:]), "little")
    return {name for name, bit in WIRING.items() if matrix & bit}


@pytest.mark.parametrize(
    ("key", "code", "modifiers", "typed"),
    [
        ("a", "KeyQ", {}, "a"),  # French
        ("z", "KeyY", {}, "z"),  # German
        ('"', "Digit2", {}, '"'),
        ("£", "Digit3", {}, "£"),
        ("@", "KeyQ", {"alt_graph": True}, "@"),
        ("[", "Digit8", {"ctrl": True, "alt": True}, "["),  # AltGr as Windows may report it
        ("|", "Digit7", {"alt": True}, "|"),  # a Mac's Option
        ("ф", "KeyA", {}, "a"),  # Russian
        ("é", "Digit2", {}, ""),
        ("Dead", "Equal", {}, ""),
        ("r", "KeyR", {"ctrl": True}, ""),
        ("d", "KeyD", {"alt": True}, ""),
        ("ArrowLeft", "ArrowLeft", {"alt": True}, ""),
        ("l", "KeyL", {"meta": True}, ""),
        ("x", "KeyX", {"repeat": True}, ""),
    ],
)
def test_the_character_on_the_key_is_the_one_that_arrives(play, key, code, modifiers, typed):
    play.open(INPUT)
    play.down(key, code, **modifiers)
    play.up(key, code)
    assert answer(play) == typed


def test_a_key_is_released_by_its_place_when_shift_comes_up_first(play):
    play.open(PORTS)
    play.down("Shift", "ShiftLeft")
    play.down('"', "Quote")
    assert keys_down(play) == {"SYMBOL", "P"}
    play.up("Shift", "ShiftLeft")
    play.up("'", "Quote")
    assert keys_down(play) == set()


@pytest.mark.parametrize("lose", [lambda tab: tab.send("blur"), lambda tab: tab.down("Meta")])
def test_no_key_stays_down_when_its_release_cannot_be_heard(play, lose):
    play.open(PORTS)
    play.down("q", "KeyQ")
    play.down("p", "KeyP")
    assert keys_down(play) == {"Q", "P"}
    lose(play)
    assert keys_down(play) == set()


def test_a_paste_with_a_character_that_the_spectrum_lacks_types_nothing_and_says_why(play):
    play.open(INPUT)
    play.send("paste_on_screen", text="caf€")
    assert "character 4" in play.text("notice")
    play.send("paste_on_screen", text="{ENTER}")
    assert play.text("notice") == ""
    assert answer(play) == "{ENTER}"


def test_the_authentic_layout_goes_by_place_and_has_both_shifts(play):
    play.open(INPUT)
    play.send("authentic", checked=True)
    for shift, key, code in (("ShiftRight", "P", "KeyP"), ("ShiftLeft", "A", "KeyQ")):
        play.down("Shift", shift)
        play.down(key, code)
        play.up(key, code)
        play.up("Shift", shift)
    assert answer(play) == '"Q'


def test_the_arrows_can_be_a_joystick(play):
    play.open("10 LET j=IN 31: GO TO 10")
    play.send("joystick", checked=True)
    play.down("ArrowUp", "ArrowUp")
    play.down("ArrowRight", "ArrowRight")
    assert keys_down(play) == set()
    assert interpreter.values(play.machine.memory)["j"] == 9
    play.send("blur")
    play.wait(0.2)
    assert interpreter.values(play.machine.memory)["j"] == 0


def test_a_shift_on_the_screen_works_held_or_tapped_first(play):
    play.open(INPUT)
    play.send("touch", finger="1", keys="{SYMBOL}")
    play.send("touch", finger="2", keys="{K}")
    play.send("lift", finger="2")
    play.send("lift", finger="1")
    play.send("tap", keys="{K}")
    play.send("tap", keys="{CAPS}")
    assert play.shown["key-CAPS"]["@aria-pressed"] == "true"
    play.send("tap", keys="{K}")
    for name in ("CAPS", "SYMBOL", "SYMBOL", "Y", "CAPS", "CAPS", "K"):
        play.send("tap", keys=f"{{{name}}}")
    assert answer(play) == "+kK[k"


def test_a_try_restarts_and_plays_at_a_pace_that_the_eye_can_follow(three):
    three.type("9")
    three.wait(2)
    three.send("play_try", number="0")
    boards = []
    for _ in range(60):
        three.wait(0.25)
        boards.append(sum(map(bool, interpreter.values(three.machine.memory).get("b()", []))))
    assert all(boards.count(marks) >= 2 for marks in range(6))
    assert "X WINS" in three.screen


def test_reset_ends_a_try(three):
    three.send("play_try", number="0")
    three.wait(4)
    three.send("reset")
    three.wait(10)
    assert interpreter.values(three.machine.memory)["b()"] == [0] * 9


def test_rewinding_ends_a_try(three):
    three.send("play_try", number="0")
    three.wait(5)
    three.send("rewind", value="-240")
    three.send("pause")
    three.wait(10)
    assert interpreter.values(three.machine.memory)["b()"] == [0] * 9
