"""A course's `[words]`: the table that a translator starts from, and what is wrong with theirs."""

import json
from collections.abc import Iterator
from string import Formatter
from typing import Any

from runhere.course.settings.schema import COURSE
from runhere.course.settings.toml_file import suggestion
from runhere.messages import ENGLISH, PARTS

LONGEST_QUOTED = 60  # characters of the author's own, in a message


def words_table() -> str:
    """Every word of ours, as TOML. JSON's strings are TOML's too."""
    rows = ["[words]"]
    for part in PARTS:
        rows += ["", f"# {part.TITLE}"]
        rows += [f"{name} = {_quoted(text)}" for name, text in part.WORDS.items()]
    return "\n".join(rows) + "\n"


def word_errors(table: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """The name of each entry of `[words]` that cannot be used, and why."""
    for name, text in table.items():
        if fault := _fault(name, text):
            yield name, fault


def placeholders(text: str) -> list[str]:
    """Each as it is written, in its braces. Raises ValueError for a brace that has no partner."""
    found = (
        f"{{{field}{'!' + conversion if conversion else ''}{spec and ':' + spec}}}"
        for _, field, spec, conversion in Formatter().parse(text)
        if field is not None
    )
    return list(dict.fromkeys(found))


def _fault(name: str, text: object) -> str:
    if name not in ENGLISH and name in COURSE:
        return f"{name} belongs above [words]"
    if name not in ENGLISH:
        ending = suggestion(name, ENGLISH) or "; `runhere words` lists those that it has"
        return f"the page has no word {_quoted(name[:LONGEST_QUOTED])}{ending}"
    if not isinstance(text, str):
        return f'"{name}" must be text, in quotes'
    if not text.strip():
        return f'"{name}" is empty; leave it out to keep the English'
    try:
        theirs, ours = placeholders(text), placeholders(ENGLISH[name])
    except ValueError:
        return f'"{name}" has a brace with no partner; for a brace itself, write {{{{ or }}}}'
    for written in theirs:
        if written not in ours:
            allowed = f"only {', '.join(ours)}" if ours else "no placeholder"
            return f'"{name}" cannot hold {_quoted(written[:LONGEST_QUOTED])}: it takes {allowed}'
    return ""


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
