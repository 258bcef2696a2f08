"""What a program's file name says about it."""

ASSEMBLY = ".asm"


def is_assembly(name: str) -> bool:
    return name.lower().endswith(ASSEMBLY)


def stem(name: str) -> str:
    file = name.replace("\\", "/").rpartition("/")[2]
    return file.rpartition(".")[0] or file
