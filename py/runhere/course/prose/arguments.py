"""What follows a block's name: what it is about, and then options such as `keys="14"`."""

import re
from collections.abc import Collection
from typing import NamedTuple

from runhere.course.settings.toml_file import suggestion
from runhere.errors import RunHereError
from runhere.rows import plain

FLAGS = ("open", "broken")  # the options that have no value

QUOTED = r""""[^"]*"|'[^']*'"""
_WORD = re.compile(rf"(?:([A-Za-z]+)=)?({QUOTED}|[^\s\"]+|(?<==))|(\")")


class Arguments(NamedTuple):
    """A block's words and options, without their quotes."""

    words: list[str]
    options: dict[str, str]

    @property
    def subject(self) -> str:
        """The words as one name, which may have spaces in it."""
        return " ".join(self.words)

    def number(self, name: str, allowed: range) -> int | None:
        """The value of an option that is a whole number, or None if it is not given."""
        if (value := self.options.get(name)) is None:
            return None
        if not (re.fullmatch("[0-9]{1,9}", value) and int(value) in allowed):
            raise RunHereError(f"{name} must be a number from {allowed[0]} to {allowed[-1]:,}")
        return int(value)


def read_arguments(text: str, known: Collection[str] = ()) -> Arguments:
    """Raises RunHereError for an option that is not among the `known`, or is given twice."""
    found = Arguments([], {})
    for name, value, stray_quote in _WORD.findall(plain(text)):
        if stray_quote:
            raise RunHereError('a " on this row is never closed')
        if not name and value.lower() in FLAGS and value.lower() in known:
            name, value = value, ""
        value, name = value[1:-1] if re.fullmatch(QUOTED, value) else value, name.lower()
        if not name:
            found.words.append(value)
        elif name not in known:
            others = f"; there are {', '.join(known)}" if known else "; this block has none"
            raise RunHereError(
                f'no option is called "{name[:40]}"{suggestion(name, known) or others}'
            )
        elif name in found.options:
            raise RunHereError(f"{name} is given twice")
        else:
            found.options[name] = value
    return found
