"""What a program's file name says about it."""

ASSEMBLY = ".asm"


def is_assembly(name: str) -> bool:
    return name.lower().endswith(ASSEMBLY)


def stem(name: str) -> str:
    file = name.replace("\\", "/").rpartition("/")[2]
    return file.rpartition(".")[0] or file


# The version of its drafts and of its share links, by the extension of a language's files
FORMATS: dict[str, int | str] = {".bas": 1, ASSEMBLY: "asm1"}


def extension_of(name: str) -> str:
    """Of a program's text. That of a tape or a snapshot is its BASIC."""
    return ASSEMBLY if is_assembly(name) else ".bas"


def format_of(name: str) -> int | str:
    return FORMATS[extension_of(name)]
