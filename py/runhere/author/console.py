"""What the commands say beside their results, on standard error."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def as_text(message: object) -> str:
    """A file's name or text may hold control codes, which must not drive the terminal."""
    return "".join(char if char.isprintable() or char == "\n" else " " for char in str(message))


def tell(*messages: object) -> None:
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


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
