"""The settings that other tools put at the top of a Markdown file, between `---` or `+++` rows."""

import re
import tomllib
from itertools import takewhile
from typing import NamedTuple

import yaml

from runhere.diagnostics import Diagnostic, DiagnosticError, Severity

# Each key that can hide a page, with the value that does so. `published` is Jekyll's.
_HIDES = {"draft": True, "published": False}
_FLAGS = dict.fromkeys(("true", "yes", "on", "1"), True)
_FLAGS |= dict.fromkeys(("false", "no", "off", "0"), False)

_PREAMBLE = re.compile(
    r"(?:[^\S\n]*+(?:<!--(?>.*?-->)[^\S\n]*+)?\n)+", re.DOTALL
)  # nothing to show
_OPENING = re.compile(r"-{3,}|\+{3}")
_SETTING = re.compile(r"[a-z_][\w-]*\s*(:(\s|$)|=)")
_HIDING_SETTING = re.compile(rf"\s*({'|'.join(_HIDES)})\s*[:=]", re.IGNORECASE)
_UNREAD = "front matter is left out, but for `draft`; settings go in a .toml file"


class FrontMatter(NamedTuple):
    """What a page's front matter says, and how many rows from the top it takes up."""

    length: int = 0
    is_draft: bool = False
    warning: Diagnostic | None = None


def read_front_matter(rows: list[str], name: str) -> FrontMatter:
    """Prose between two rules is not front matter. Settings that cannot be read are an error
    if they may say that the page is a draft."""
    preamble = _PREAMBLE.match("\n".join(rows))
    start = preamble[0].count("\n") if preamble else 0
    opening = rows[start].rstrip()
    if not _OPENING.fullmatch(opening):
        return FrontMatter()

    def problem(message: str, severity: Severity = "error") -> Diagnostic:
        return Diagnostic(name, start + 1, 1, rows[start], message, severity)

    closings = ("+++",) if opening == "+++" else (opening, "---", "...")
    end = next((at for at in range(start + 1, len(rows)) if rows[at].rstrip() in closings), None)
    body = rows[start + 1 : end]
    if end is None:
        if any(map(_HIDING_SETTING.match, takewhile(str.strip, body))):
            raise DiagnosticError([problem(f"end this front matter with a row of {opening}")])
        return FrontMatter()

    first = next((row for row in body if row.strip()), None)
    may_hide = any(map(_HIDING_SETTING.match, body))
    is_settings = first is None or _SETTING.match(first) or may_hide
    settings = _parse("\n".join(body), is_toml=opening == "+++") if first else {}
    if settings is None and may_hide:
        form = 'name = "value"' if opening == "+++" else 'name: "value"'
        raise DiagnosticError([problem(f"this front matter cannot be read: write each as {form}")])
    if settings is None and is_settings:
        return FrontMatter(end + 1, warning=problem(_UNREAD, "warning"))
    # "Note: ..." after a rule and an empty row is valid YAML, but it is meant as a paragraph.
    if settings is None or not (is_settings or body[0].strip()):
        return FrontMatter()

    is_draft = False
    for key in settings.keys() & _HIDES:
        flag = _FLAGS.get(str(settings[key]).lower())
        if flag is None and key == "draft":  # `published` may be a date
            raise DiagnosticError([problem("in this front matter, draft must be true or false")])
        is_draft |= flag == _HIDES[key]
    return FrontMatter(
        end + 1, is_draft, problem(_UNREAD, "warning") if settings.keys() - _HIDES else None
    )


def _parse(text: str, *, is_toml: bool) -> dict[str, object] | None:
    """The settings by their names in lower case, or None if the text is not a table of them."""
    try:
        value = tomllib.loads(text) if is_toml else yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, ValueError, RecursionError):
        return None
    return {key.lower(): each for key, each in value.items()} if isinstance(value, dict) else None
