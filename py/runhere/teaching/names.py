"""Which exercise a learner's file is for, as far as its path can tell."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from runhere.disk import folded
from runhere.languages.file_names import extension_of

_PROGRAM = re.compile(r"(.+?)(?:\.(?:bas|asm|tap|tzx|sna|z80|szx)(?:\.txt)?|\.txt)", re.S)
_COPY = re.compile(r"(?: ?\([0-9]+\)|[- ][0-9]+|(?: -)? copy)$")  # as a second download is named


def is_program(path: PurePosixPath) -> bool:
    """Whether a file is named as a listing, a tape or a snapshot may be."""
    return bool(_PROGRAM.fullmatch(folded(path.name)))


def language_named(path: PurePosixPath) -> str | None:
    """The extension of the language that a file's name gives. A bare `.txt` gives none."""
    name = folded(path.name).removesuffix(".txt")
    return extension_of(name) if _PROGRAM.fullmatch(name) else None


class LessonNames:
    """Tells which exercise a learner's file is named after."""

    def __init__(self, file_names: Mapping[str, str]) -> None:
        """`file_names` has the name of each lesson's program, by the lesson's own."""
        self._languages = {name: extension_of(file) for name, file in file_names.items()}
        self._by_stem: dict[str, list[str]] = {}
        for name in file_names:
            self._by_stem.setdefault(folded(name).rpartition("/")[2], []).append(name)

    def fitting(self, path: PurePosixPath) -> list[str]:
        """The lessons that it could be for. Among namesakes, its folders or language decide."""
        if not (found := _PROGRAM.fullmatch(folded(path.name))):
            return []
        stem = found[1] if found[1] in self._by_stem else _COPY.sub("", found[1])
        lessons, whole = self._by_stem.get(stem, []), folded(f"/{path.parent}/{stem}")
        lessons = [it for it in lessons if self._languages[it] == language_named(path)] or lessons
        within = [name for name in lessons if whole.endswith(f"/{folded(name)}")]
        return [max(within, key=len)] if within else lessons
