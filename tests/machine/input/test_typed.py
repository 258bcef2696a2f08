import pytest

from runhere.errors import RunHereError
from runhere.machine.input.typed import MAX_TYPED, literal, pieces, presses


def test_text_names_keys_and_chords():
    assert presses("a\r\n{enter}{ Symbol + p }{BREAK}") == [
        ("A",), ("ENTER",), ("ENTER",), ("SYMBOL", "P"), ("CAPS", "SPACE"),
    ]  # fmt: skip


def test_literal_text_names_no_keys():
    assert pieces(literal("{UP}")) == ["{{", "U", "P", "}"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ab{", r"character 3: a \{ begins"),
        ("{UP}{F1}", r"character 5: no key is called \{F1\}"),
        ("{}", "no key is called"),
        ("café", "character 4: the Spectrum has no 'é'"),
        ("\t", r"has no '\\t'"),
        pytest.param("a" * (MAX_TYPED + 1), "too many", id="long"),
    ],
)
def test_what_cannot_be_typed_is_named_with_its_place(text, cause):
    with pytest.raises(RunHereError, match=cause):
        presses(text)
