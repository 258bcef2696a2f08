"""Which exercise a learner's file is for, as far as its path can tell."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from runhere.disk import folded

_PROGRAM = re.compile(r"(.+?)(?:\.(?:bas|asm|tap|tzx|sna|z80|szx)(?:\.txt)?|\.txt)", re.S)
_COPY = re.compile(r"(?: ?\([0-9]+\)|[- ][0-9]+|(?: -)? copy)$")  # as a second download is named


def is_program(path: PurePosixPath) -> bool:
    """Whether a file is named as a listing, a tape or a snapshot may be."""
    return bool(_PROGRAM.fullmatch(folded(path.name)))


class LessonNames:
    """Tells which exercise a learner's file is named after."""

    def __init__(self, names: Sequence[str]) -> None:
        self._by_stem: dict[str, list[str]] = {}
        for name in names:
            self._by_stem.setdefault(folded(name).rpartition("/")[2], []).append(name)

    def fitting(self, path: PurePosixPath) -> list[str]:
        """The lessons that it could be for. Its folders decide between those of one name."""
        if not (found := _PROGRAM.fullmatch(folded(path.name))):
            return []
        stem = found[1] if found[1] in self._by_stem else _COPY.sub("", found[1])
        lessons, whole = self._by_stem.get(stem, []), folded(f"/{path.parent}/{stem}")
        within = [name for name in lessons if whole.endswith(f"/{folded(name)}")]
        return [max(within, key=len)] if within else lessons
