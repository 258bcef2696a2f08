import pytest

from support.listings import tape_of_listing


@pytest.mark.parametrize("name", ["three", "three-board", "battle"])
def test_the_committed_tape_is_what_its_listing_builds(tapes, name):
    built = tape_of_listing((tapes / f"{name}.bas").read_bytes(), f"{name}.bas")
    assert (tapes / f"{name}.tap").read_bytes() == built, (
        f"Run: runhere tap tapes/{name}.bas -o tapes/{name}.tap"
    )
