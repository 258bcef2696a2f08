"""`runhere words`: print the pages' own words, to be translated."""

from argparse import ArgumentParser

from runhere.console import print_result
from runhere.course.settings.translation import words_table

DESCRIPTION = "Paste any of them at the end of course.toml, and change them there."
EXAMPLE = "> words.txt"


def add_arguments(parser: ArgumentParser) -> None:
    """The command takes no arguments."""


def run() -> None:
    """Print the table of words as TOML."""
    print_result(words_table(), end="")
