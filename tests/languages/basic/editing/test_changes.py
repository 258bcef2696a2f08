import pytest

from runhere.languages.basic.editing.changes import Changes, changes, merge, new_keywords
from support.listings import program


def test_changes_name_the_lines_to_replace_add_and_delete():
    before = program("10 CLS\n20 STOP\n40 NEW")
    found = changes(before, program("10 cls\n20 COPY\n30 CLS\n50 CLS"))
    assert found == Changes(replaced=(20,), added=(30, 50), deleted=(40,))
    assert found.sentence == "Replace line 20. Add lines 30, 50. Delete line 40."
    assert changes(before, before).sentence == ""


def test_new_keywords_are_those_outside_strings_comments_and_hidden_numbers():
    current = program(r'10 READ a: PRINT "\{251}";255: READ b: REM \{226}')
    assert new_keywords(program("10 PRINT"), current) == ["READ", "REM"]
    assert new_keywords(None, current) == ["READ", "PRINT", "REM"]


@pytest.mark.parametrize(
    ("text", "pasted", "merged"),
    [
        ("10 a\n30 c\n", "40 d\n20 b\n5 z", "5 z\n10 a\n20 b\n30 c\n40 d\n"),
        ("10 a\n20 b", "\r\n0010\xa0x\r\n\r\n", "0010\xa0x\n20 b"),
        ("10 a\n20 b\n", "10\n15 \n", "20 b\n"),
        ("10 a\n", "20 b\n20 c", "10 a\n20 c\n"),
        ("10 a\n20 b\n10 c", "10 x", "10 x\n20 b"),
        ("Auto 9\n9 a\n\n# c\n30 c\nodd", "1 z\n20 b", "Auto 9\n1 z\n9 a\n20 b\n\n# c\n30 c\nodd"),
        ("10 a:\\\n b\n30 c", "20 x:\\\n y", "10 a:\\\n b\n20 x:\\\n y\n30 c"),
        ("10 a:\\\n b\n30 c", "10 x", "10 x\n30 c"),
        ("", "10 a", "10 a\n"),
    ],
)
def test_pasted_lines_merge_by_number(text, pasted, merged):
    assert merge(text, pasted) == merged


@pytest.mark.parametrize("pasted", ["", "PRINT", "10 CLS\nprose", "10,20,30", "3+4", "65535 a"])
def test_a_paste_that_is_not_whole_lines_does_not_merge(pasted):
    assert merge("10 STOP\n", pasted) is None
