r"""Checking snippets as `check` does a lesson, wherever they were written.

asked = for_block('10 PRINT "Hi"\n', {"expect": "Hi"}, ["language-basic"])
[verdict] = check_snippets([asked], workers)
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from runhere.course.checks.failures import beside_screen
from runhere.course.checks.steps import Outcome, Play, ProgramFile, Source, play, read
from runhere.course.model import Shot, Snippet
from runhere.course.settings.schema import MAX_ERRORS
from runhere.course.workers import Workers
from runhere.diagnostics import Diagnostic, DiagnosticError, Diagnostics
from runhere.errors import RunHereError
from runhere.grading.model import Try, default_try
from runhere.machine.tapes import as_listing
from runhere.player.attributes import read_keys, snippet_name

Attributes = Mapping[str, str]  # by name. One with no value has "".

IF_MEANT = "If it is meant to, add the attribute `broken`."


class Expectations(NamedTuple):
    """What a snippet's attributes say of how it runs."""

    keys: str
    expect: str
    broken: bool


class SnippetCheck(NamedTuple):
    """A program to be checked, and what is expected of it."""

    file: ProgramFile
    expected: Expectations
    snippet: Snippet | None = None  # if it is a code block, and not a file


@dataclass
class Verdict:
    """What is wrong with a snippet, by its own rows, and its first screen if it has one."""

    diagnostics: Diagnostics = field(default_factory=Diagnostics)
    first: Shot | None = None
    graphics: bytes = b""  # its UDGs


def read_expectations(attributes: Attributes) -> Expectations:
    """Raises RunHereError for an attribute with a bad value."""
    keys = read_keys(*_key_attributes(attributes)).at_start
    if "expect" in attributes and not attributes["expect"].strip():
        raise RunHereError('expect is empty: give text that the program prints, as expect="Hello"')
    if attributes.get("broken", "").lower() not in ("", "broken", "true"):
        raise RunHereError("broken takes no value: write it alone, or leave it out")
    return Expectations(keys, attributes.get("expect", ""), "broken" in attributes)


def for_block(text: str, attributes: Attributes, classes: Iterable[str] = ()) -> SnippetCheck:
    """The check of a code block. Raises RunHereError for an attribute with a bad value."""
    name = snippet_name(text, attributes.get("language", ""), classes)
    if not text.strip():
        raise RunHereError("its code block is empty")
    snippet = Snippet(name, text, *_key_attributes(attributes))
    file = ProgramFile(text.encode(), name, None)
    return SnippetCheck(file, read_expectations(attributes), snippet)


def for_file(name: str, data: bytes, attributes: Attributes) -> SnippetCheck:
    """The check of the file that `src` names. Raises RunHereError as `for_block` does."""
    return SnippetCheck(ProgramFile(data, name, None), read_expectations(attributes))


def check_snippets(checks: Sequence[SnippetCheck], workers: Workers) -> list[Verdict]:
    """Read and play each snippet, and give a verdict for each."""
    verdicts = [Verdict() for _ in checks]
    sources = workers.map(read, [check.file for check in checks], "Reading snippets")
    playable = []
    for check, verdict, source in zip(checks, verdicts, sources, strict=True):
        if isinstance(source, Source):
            repeats = () if check.expected.broken else source.build.repeats[:MAX_ERRORS]
            verdict.diagnostics.extend(repeats or source.build.warnings)
            playable.append((check, verdict, source))
        elif not (check.expected.broken and isinstance(source, DiagnosticError)):
            verdict.diagnostics.add_error(check.file.name, source)

    outcomes = workers.map(
        play, [_job(check, source) for check, _, source in playable], "Checking snippets"
    )
    for (check, verdict, source), outcome in zip(playable, outcomes, strict=True):
        name = check.file.name
        if isinstance(outcome, RunHereError):
            verdict.diagnostics.add_error(name, outcome)
            continue
        verdict.first, verdict.graphics = outcome.first, outcome.graphics
        verdict.diagnostics.extend(Diagnostic.about(name, it, "warning") for it in outcome.notes)
        if error := _judge(check.expected, source, outcome):
            verdict.diagnostics.extend([error])
    return verdicts


def _key_attributes(attributes: Attributes) -> tuple[str, str, str]:
    return attributes.get("buttons", ""), attributes.get("pad", ""), attributes.get("keys", "")


def _job(check: SnippetCheck, source: Source) -> Play:
    loadable = source.build.loadable
    tries = (_try_of(check.expected),) if any(check.expected) else ()
    return Play(as_listing(loadable) if check.snippet else loadable, check.file.name, tries)


def _try_of(expected: Expectations) -> Try:
    if expected.expect:
        return Try("", expected.keys, (expected.expect,))
    return replace(default_try(""), keys=expected.keys)


def _judge(expected: Expectations, source: Source, outcome: Outcome) -> Diagnostic | None:
    # A snippet cannot give `frames`, so one that never waits is judged as it stands after a minute.
    excused = ("busy",) if expected.expect else ("busy", "scroll")
    mismatches = [
        each for played in outcome.tries for each in played.mismatches if each.kind not in excused
    ]
    if expected.broken:
        cause = "it is marked `broken`, but it runs with no error"
        cause += " and prints what is expected" if expected.expect else ""
        return None if mismatches or outcome.stopped else source.at_line(None, cause)
    if stop := outcome.stopped:
        return source.at_line(stop.line, f"{stop.message}\n  {IF_MEANT}")
    if mismatches:
        played = outcome.tries[0]._replace(mismatches=mismatches)
        return source.at_line(None, "\n  ".join(beside_screen(_try_of(expected), played)))
    return None
