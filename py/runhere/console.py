"""All that the commands write: results on standard output, and the rest on standard error."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def prepare_streams() -> None:
    """Make files and pipes UTF-8. A terminal that lacks £ or ▚ gets a question mark."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed before we began
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def flush_results() -> None:
    """Flush standard output. argparse does not, so a failure to write its help shows here."""
    sys.stdout.flush()


def drop_unwritable() -> None:
    """Give up a stream that cannot be written, or Python would complain again as it exits."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def as_text(message: object) -> str:
    """A message with each control code made a space, so that it cannot drive the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else " " for char in str(message))


def print_result(*results: object, end: str = "\n") -> None:
    """Write to standard output."""
    for result in results:
        print(as_text(result), end=end, flush=True)


def print_message(*messages: object) -> None:
    """Write errors, warnings and notes to standard error."""
    for message in messages:
        print(as_text(message), file=sys.stderr, flush=True)


def progress(items: Iterable[T], doing: str, unit: str) -> Iterator[T]:
    """The items, with a bar if there is a terminal to show it."""
    if not sys.stderr.isatty():
        yield from items
        return
    from tqdm import tqdm  # type: ignore[import-untyped]  # noqa: PLC0415

    with tqdm(items, doing, unit=f" {unit}", leave=False) as bar:
        yield from bar
