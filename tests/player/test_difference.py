from hypothesis import given
from hypothesis import strategies as st

from runhere.player.difference import difference

TEXTS = st.text("ab", max_size=8)


@given(TEXTS, TEXTS)
def test_the_difference_makes_the_new_text_and_is_no_wider_than_it_must_be(old, new):
    start, old_end, new_end = difference(old, new)
    removed, added = old[start:old_end], new[start:new_end]
    assert old[:start] + added + old[old_end:] == new
    assert not (removed and added) or (removed[0] != added[0] and removed[-1] != added[-1])
