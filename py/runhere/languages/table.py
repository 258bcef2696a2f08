"""Which language a program is in."""

from typing import Any

from runhere.languages.basic.language import BASIC
from runhere.languages.file_names import ASSEMBLY, is_assembly
from runhere.languages.protocol import Language


def language_of(name: str) -> Language[Any]:
    """The language of a file's source, by its name. That of a tape or a snapshot is BASIC."""
    if not is_assembly(name):
        return BASIC
    from runhere.languages.assembly import language  # noqa: PLC0415 (its tables are slow to build)

    return language.ASSEMBLY_LANGUAGE


def machine_code() -> Language[Any]:
    """The language that, given an empty program, can watch whatever is in memory."""
    return language_of(ASSEMBLY)
