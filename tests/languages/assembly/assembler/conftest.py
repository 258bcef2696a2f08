import pytest

from support.sjasmplus import Sjasmplus


@pytest.fixture(scope="session")
def sjasmplus(outside):
    return Sjasmplus(outside)
