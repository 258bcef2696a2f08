import pytest

from runhere import Spectrum


@pytest.fixture
def edited(tapes, tmp_path):
    """Runs one of our listings with one piece of its text replaced, as a learner might."""

    def run(name, old, new=""):
        source = (tapes / name).read_text(encoding="utf-8")
        assert source.count(old) == 1
        (tmp_path / name).write_text(source.replace(old, new), encoding="utf-8")
        return Spectrum.open(tmp_path / name)

    return run
