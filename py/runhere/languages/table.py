"""Which language a program is in. A page fetches assembly's part only when it meets some."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from runhere.languages.basic import BASIC
from runhere.languages.file_names import ASSEMBLY, is_assembly
from runhere.languages.protocol import Language

# The version of its drafts and of its share links, by the extension of a language's files
FORMATS: dict[str, int | str] = {".bas": 1, ASSEMBLY: "asm1"}


def extension_of(name: str) -> str:
    """Of a program's text. That of a tape or a snapshot is its BASIC."""
    return ASSEMBLY if is_assembly(name) else ".bas"


def format_of(name: str) -> int | str:
    return FORMATS[extension_of(name)]


def language_of(name: str, files: Mapping[str, bytes]) -> Language[Any]:
    """`files` are those that a text may name."""
    if not is_assembly(name):
        return BASIC
    from runhere.languages.assembly import Assembly  # noqa: PLC0415

    return Assembly(files)


@cache
def machine_code() -> Language[Any]:
    """With an empty program, it can watch whatever is in memory."""
    return language_of(ASSEMBLY, {})
