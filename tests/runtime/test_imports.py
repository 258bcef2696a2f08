import pytest

from runhere.runtime.imports import named_in


@pytest.mark.parametrize(
    ("source", "names"),
    [
        ("import os.path as p, re", {"os.path", "re"}),
        ("def late():\n from html import parser", {"html", "html.parser"}),
        ("from . import c\nfrom ..d import e", {"a.b", "a.b.c", "a.d", "a.d.e"}),
        ("for c in 'UTF-16', 'windows-1252': pass", {"encodings.utf_16", "encodings.cp1252"}),
        ("x = 'no-such-codec', 'two words', '\\0', 5", set()),
        ("def main():\n import argparse\nif __name__ == '__main__':\n import doctest", set()),
    ],
)
def test_the_modules_that_a_source_names(source, names):
    assert named_in(source.encode(), "a/b/__init__.py") == names
