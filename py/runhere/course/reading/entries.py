"""A lesson or a section as it is on disk: its files, its settings, and what is wrong with them."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from runhere.course.prose.outline import Markdown
from runhere.course.reading.files import LISTINGS, suffix
from runhere.course.settings.document import Key
from runhere.course.settings.schema import MAX_ERRORS, Settings
from runhere.diagnostics import Diagnostic, Diagnostics, Severity
from runhere.errors import RunHereError
from runhere.games.table import page_game


@dataclass(eq=False)
class Entry:
    """A lesson or a section as it is read from the folder, before any program is played."""

    name: str  # its address in the site, such as "loops/for". The course's own is empty.
    folder: Path  # that holds its files; a section's own
    program: Path | None = None
    prose: Path | None = None
    markdown: Markdown | None = None  # that file's text, if it could be read
    toml: Path | None = None
    settings: Settings | None = None  # from that file and the prose's front matter
    defaults: dict[str, Any] = field(default_factory=dict)  # those of its folders that suit it
    outside: tuple[str, ...] = ()  # the patterns of all the folders that hold it
    children: list[Entry] | None = None  # a section's
    previous: Entry | None = None  # these two have no name, if they are no lessons
    solution: Entry | None = None
    is_draft: bool = False  # its own prose says so, or that of a section which holds it
    diagnostics: Diagnostics = field(default_factory=Diagnostics)

    @property
    def stem(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def values(self) -> dict[str, Any]:
        own = self.settings.values if self.settings else {}
        return self.defaults | own if self.defaults else own

    @property
    def has_errors(self) -> bool:
        return bool(self.diagnostics.errors)

    @property
    def is_section(self) -> bool:
        return self.children is not None

    @property
    def is_page_game(self) -> bool:
        return bool(page_game(self.values.get("rules")))

    @property
    def is_broken(self) -> bool:
        return bool(self.values.get("broken"))

    @property
    def is_exercise(self) -> bool:
        return self.is_broken or "solution" in self.values

    @property
    def is_listing(self) -> bool:
        """What a learner runs in an exercise is a listing, whatever file it began as."""
        return self.is_exercise or bool(self.program and suffix(self.program) in LISTINGS)

    @property
    def files(self) -> list[Path]:
        return [file for file in (self.program, self.prose, self.toml) if file]

    def walk(self) -> Iterator[Entry]:
        """This entry and all that are below it, in the course's order."""
        yield self
        for child in self.children or ():
            yield from child.walk()

    def report(self, file: object, message: str, severity: Severity = "error") -> None:
        """Add a diagnostic about the whole of a file or a folder."""
        self.diagnostics.extend([Diagnostic.about(file, message, severity)])

    def report_setting(self, key: Key, message: str) -> None:
        """Add an error at one of its settings."""
        if not self.settings:  # so the setting comes from its folder
            self.report(self.program, f"{key[0]}: {message}")
        elif len(self.diagnostics.errors) < MAX_ERRORS:
            self.diagnostics.extend([self.settings.at(key, message)])

    @contextmanager
    def reading_setting(self, key: Key) -> Iterator[None]:
        """Go on past a RunHereError that this setting leads to, and report it there."""
        try:
            yield
        except RunHereError as error:
            self.report_setting(key, str(error))
