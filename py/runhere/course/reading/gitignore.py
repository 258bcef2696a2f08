"""What git would ignore in a course's folder, on a system where case does not count."""

from contextlib import suppress
from os.path import lexists
from pathlib import Path

from pathspec import GitIgnoreSpec

from runhere.course.reading.files import WatchedFiles
from runhere.disk import folded
from runhere.rows import read_rows

FILE = ".gitignore"

Rules = list[tuple[str, GitIgnoreSpec]]  # each file's, with the way from its folder to another


class GitIgnore:
    """The `.gitignore` files in a course's folder, and above it as far as its repository's top."""

    def __init__(self, top: Path, files: WatchedFiles) -> None:
        self._files, real = files, top.resolve()
        folders = [real, *real.parents]
        depth = next((at for at, each in enumerate(folders) if lexists(each / ".git")), 0)
        sources = [(folder, folder / FILE) for folder in folders[1 : depth + 1]]
        sources.append((folders[depth], folders[depth] / ".git/info/exclude"))
        outer: Rules = []
        for folder, file in sources:
            way = "".join(f"{folded(part)}/" for part in real.relative_to(folder).parts)
            if spec := self._read(file):
                outer.append((way, _sparing(spec, way)))
        self._rules: dict[Path, Rules | None] = {top: self._own(top) + outer}

    def ignores(self, path: Path) -> bool:
        """The path must be below the course's folder, with no `..` after that."""
        rules = self._rules_in(path.parent)
        if not rules:
            return rules is None
        name = folded(path.name) + ("/" if path.is_dir() else "")
        verdicts = (spec.check_file(way + name).include for way, spec in rules)
        return next((each for each in verdicts if each is not None), False)

    def _rules_in(self, folder: Path) -> Rules | None:
        """The nearest file's rules come first. None means that the folder itself is ignored."""
        if folder not in self._rules:
            self._rules[folder] = None
            if not self.ignores(folder):
                above = self._rules_in(folder.parent) or []
                inherited = [(f"{way}{folded(folder.name)}/", spec) for way, spec in above]
                self._rules[folder] = self._own(folder) + inherited
        return self._rules[folder]

    def _own(self, folder: Path) -> Rules:
        spec = self._read(folder / FILE)
        return [("", spec)] if spec else []

    def _read(self, file: Path) -> GitIgnoreSpec | None:
        if not self._files.exists(file):
            return None
        spec = GitIgnoreSpec([])
        for row in read_rows(self._files.read(file), str(file)):
            with suppress(ValueError):  # git, too, passes over a row that is no pattern
                spec += GitIgnoreSpec.from_lines([folded(row)])
        return spec


def _sparing(spec: GitIgnoreSpec, course: str) -> GitIgnoreSpec:
    """A course that is itself ignored, such as a generated one, was still asked for by name."""
    if not (course and spec.match_file(course)):
        return spec
    return GitIgnoreSpec([each for each in spec.patterns if not each.match_file(course)])
