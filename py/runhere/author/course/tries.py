"""What a `[[try]]` may say."""

from typing import Any

from runhere.author.course import values
from runhere.author.course.values import Schema
from runhere.basic.source import plain
from runhere.lesson.tries import Try
from runhere.machine.files.loading import SEEDS

MAX_FRAMES = 100_000  # over half an hour

TRY: Schema = {
    "name": values.words,
    "keys": values.typable,
    "expect": values.texts,
    "seed": values.within(SEEDS),
    "frames": values.within(range(MAX_FRAMES + 1)),
    "report": values.words,
}


def try_from(table: dict[str, Any]) -> Try:
    """The table has passed `TRY`."""
    # As in a listing, a web page's quotes and spaces stand for those that were typed.
    table["expect"] = tuple(map(plain, table.get("expect", ())))
    return Try(**table)
