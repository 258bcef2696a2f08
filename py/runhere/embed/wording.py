"""The element's language and words, from a file that is written as a course.toml is."""

from pathlib import Path

from runhere.course.model import Course
from runhere.course.settings.schema import COURSE, Settings
from runhere.course.settings.toml_file import TomlFile
from runhere.course.settings.translation import word_errors
from runhere.disk import read_file


def read_wording(path: Path | None) -> Course:
    """A course with no lessons, in the file's `language` and `[words]`, or else in English."""
    if not path:
        return Course(name="", title="")
    document = TomlFile(path, read_file(path))
    settings = Settings(document, COURSE)
    words = settings.values.get("words", {})
    found = settings.diagnostics
    found.extend(document.at(("words", name), message) for name, message in word_errors(words))
    found.raise_errors()
    return Course(name="", title="", language=settings.values.get("language", "en"), words=words)
