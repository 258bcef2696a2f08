import base64
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runhere.errors import RunHereError
from runhere.player.document.links import fragment_of, listing_in
from runhere.rows import MAX_SOURCE


@given(st.text())
def test_any_text_survives_a_link(text):
    fragment = fragment_of(text)
    assert listing_in(fragment) == text
    assert fragment.removeprefix("listing=1.").replace("-", "").replace("_", "").isalnum()


def test_a_link_that_is_cut_off_anywhere_says_so():
    fragment = fragment_of('10 PRINT "hello"\n20 GO TO 10\n')
    for length in range(len("listing="), len(fragment)):
        with pytest.raises(RunHereError, match="cut off"):
            listing_in(fragment[:length])


def test_other_fragments_are_not_links():
    assert listing_in("listing-title") is None


def test_a_later_version_is_refused_as_such():
    with pytest.raises(RunHereError, match="later version"):
        listing_in("listing=2.abcd")


def test_expansion_has_a_limit():
    assert len(listing_in(fragment_of("a" * MAX_SOURCE))) == MAX_SOURCE
    bomb = base64.urlsafe_b64encode(zlib.compress(bytes(50_000_000))).decode()
    with pytest.raises(RunHereError, match="larger than the limit"):
        listing_in("listing=1." + bomb)
    with pytest.raises(RunHereError, match="at most"):
        fragment_of("a" * (MAX_SOURCE + 1))


@given(st.integers(0, 60), st.text(max_size=5), st.integers(0, 3))
def test_a_damaged_link_gives_the_listing_or_our_error(place, noise, lost):
    whole = fragment_of("10 PRINT 1\n20 PRINT 2\n30 STOP\n")
    try:
        found = listing_in(whole[:place] + noise + whole[place + lost :])
    except RunHereError:
        return
    assert found in (None, "10 PRINT 1\n20 PRINT 2\n30 STOP\n")
