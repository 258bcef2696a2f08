"""What the commands say beside their results, on standard error."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def tell(*messages: object) -> None:
    """A file's name or text may hold control codes, which must not drive the terminal."""
    for message in messages:
        shown = (char if char.isprintable() or char == "\n" else " " for char in str(message))
        print("".join(shown), file=sys.stderr, flush=True)


def progress(items: Iterable[T], doing: str, unit: str) -> Iterator[T]:
    """The items, with a bar if there is a terminal to show it."""
    from tqdm import tqdm  # type: ignore[import-untyped]  # noqa: PLC0415

    with tqdm(items, doing, unit=f" {unit}", leave=False, disable=None) as bar:
        yield from bar


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
