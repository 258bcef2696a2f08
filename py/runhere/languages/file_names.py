"""What a program's file name says about it."""

from runhere.errors import RunHereError
from runhere.languages.bundles import is_bundle

ASSEMBLY = ".asm"
ASSEMBLY_DIALECTS = PASMO, SJASMPLUS = ("pasmo", "sjasmplus")


def is_assembly(name: str) -> bool:
    """Whether a file's name says that it is assembly source."""
    return name.lower().endswith(ASSEMBLY)


def dialect_for(name: str, dialect: str | None) -> str | None:
    """A dialect, unless it is one of another language than a file's."""
    return dialect if (dialect in ASSEMBLY_DIALECTS) == is_assembly(name) else None


def check_dialect(name: str, dialect: str | None) -> None:
    """Raise RunHereError if a dialect is not one of a program's language."""
    if dialect and not dialect_for(name, dialect):
        raise RunHereError(f"{dialect} is a dialect of another language than that of {name}")


def naming_dialect(text: str, name: str, dialect: str | None) -> str:
    """A file's text with a row that names its dialect. The row is last, so no other one moves."""
    row = f"{';' if is_assembly(name) else '#'} dialect: {dialect}"
    return f"{text.rstrip()}\n{row}\n" if dialect and row not in text.split("\n") else text


def stem(name: str) -> str:
    """A file's name without its extension or its folders, whichever slash divides them."""
    file = name.replace("\\", "/").rpartition("/")[2]
    return file.rpartition(".")[0] or file


BUNDLE = "asm2"  # assembly of several files, as `bundles` joins them
# The extension of a language's files, by each version of its drafts and share links
FORMATS: dict[int | str, str] = {1: ".bas", "asm1": ASSEMBLY, BUNDLE: ASSEMBLY}


def extension_of(name: str) -> str:
    """The extension for a program's text. The text of a tape or a snapshot is its BASIC."""
    return ASSEMBLY if is_assembly(name) else ".bas"


def format_of(name: str, text: str = "") -> int | str:
    """The format version that is stored with a program's text, in a draft or a share link."""
    if not is_assembly(name):
        return 1
    return BUNDLE if is_bundle(text) else "asm1"
