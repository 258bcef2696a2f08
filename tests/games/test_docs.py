import doctest


def test_the_examples_in_the_docs_are_right(tapes):
    result = doctest.testfile(str(tapes.parent / "docs/games.md"), False, encoding="utf-8")
    assert result.attempted
    assert not result.failed
