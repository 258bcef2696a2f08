import pytest

from runhere.errors import RunHereError
from runhere.hardware.keyboard.presses import Timed
from runhere.machine.key_text import MAX_TYPED, escape_braces, presses, split_keys


def test_text_names_keys_and_chords():
    assert presses("a\r\n{enter}{ Symbol + p }{BREAK}") == [
        ("A",), ("ENTER",), ("ENTER",), ("SYMBOL", "P"), ("CAPS", "SPACE"),
    ]  # fmt: skip


def test_text_waits_and_holds():
    text = "{wait 50}{HOLD P 25}{ Hold 5 1 }{hold caps lock 2}{HOLD SYMBOL + p 3}{HOLD + 4}"
    assert presses(text) == [
        Timed((), 50), Timed(("P",), 25), Timed(("5",), 1),
        Timed(("CAPS", "2"), 2), Timed(("SYMBOL", "P"), 3), Timed(("SYMBOL", "K"), 4),
    ]  # fmt: skip


def test_literal_text_names_no_keys():
    assert split_keys(escape_braces("{UP}")) == ["{{", "U", "P", "}"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ab{", r"character 3: a \{ begins"),
        ("{UP}{F1}", r"character 5: no key is called \{F1\}"),
        ("{}", "no key is called"),
        *((text, "must be written like") for text in ("{WAIT}", "{WAIT 0}", "{WAIT -1}")),
        *((text, "must be written like") for text in ("{WAIT 1.5}", "{HOLD 25}", "{HOLD p}")),
        ("a{HOLD fire 2}", r"character 2: no key is called \{fire\}"),
        ("{HOLD [ 2}", "takes several presses"),
        ("{HOLD é 2}", "has no 'é'"),
        ("{WAIT 99999}{HOLD a 2}", "character 13: waits and holds may come to 100,000 frames"),
        ("café", "character 4: the Spectrum has no 'é'"),
        ("\t", r"has no '\\t'"),
        pytest.param("a" * (MAX_TYPED + 1), "too many", id="long"),
    ],
)
def test_what_cannot_be_typed_is_named_with_its_place(text, cause):
    with pytest.raises(RunHereError, match=cause):
        presses(text)
