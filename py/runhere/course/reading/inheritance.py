"""What a folder's settings pass down to its pages: `[defaults]`, `chain` and `outside`."""

from typing import Any

from runhere.course.reading.entries import Entry
from runhere.course.reading.files import LISTINGS, suffix
from runhere.languages.file_names import ASSEMBLY, dialect_for

Chain = dict[str, list[Entry]]  # the listings so far, by their extension


def inherit(
    section: Entry, defaults: dict[str, Any] | None = None, chain: Chain | None = None
) -> None:
    """Give all that is in a section what it and those above it say. Lessons must be in order."""
    values = section.values
    defaults = (defaults or {}) | values.get("defaults", {})
    section.outside += tuple(values.get("outside", ()))
    section.defaults = _suited_to(section, defaults)
    if "chain" in values:
        chain = {} if values["chain"] else None
    for child in section.children or ():
        child.outside = section.outside
        if child.is_section:
            inherit(child, defaults, chain)
            continue
        child.defaults = _suited_to(child, defaults)
        if chain is not None and child.program and suffix(child.program) in LISTINGS:
            _link(child, chain.setdefault(suffix(child.program), []))


def _suited_to(page: Entry, defaults: dict[str, Any]) -> dict[str, Any]:
    if not page.program:  # its blocks may still show listings
        return {key: value for key, value in defaults.items() if key == "dialect"}
    # A game's panel reads BASIC's variables.
    unsuited = ["rules"] if suffix(page.program) == ASSEMBLY else []
    if not dialect_for(page.program.name, defaults.get("dialect")):
        unsuited.append("dialect")
    return {key: value for key, value in defaults.items() if key not in unsuited}


def _link(lesson: Entry, earlier: list[Entry]) -> None:
    """A finished lesson passes over drafts, so that `serve` shows it as `site` will build it."""
    if "previous" not in lesson.values and lesson.values.get("chain", True):
        usable = (each for each in reversed(earlier) if lesson.is_draft or not each.is_draft)
        lesson.previous = next(usable, None)
    earlier.append(lesson)
