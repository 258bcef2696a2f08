"""Checking the fences and files that a page runs as snippets, and making their elements."""

from dataclasses import replace
from pathlib import Path

from runhere.course.checks.blocks import RunProgram
from runhere.course.checks.exhibits import Requested
from runhere.course.checks.steps import ProgramFile
from runhere.course.exhibits import Picture, Runner
from runhere.course.model import Shot, Snippet, program_path
from runhere.course.reading.attachments import Attachments
from runhere.course.reading.files import LISTINGS, suffix
from runhere.course.reading.includes import finder
from runhere.course.snippets.checks import (
    SnippetCheck,
    Verdict,
    check_snippets,
    for_block,
    for_file,
)
from runhere.course.workers import Workers
from runhere.diagnostics import Diagnostic
from runhere.hardware.monitor import HEIGHT, WIDTH
from runhere.languages.bundles import bundled
from runhere.languages.table import language_of
from runhere.player.attributes import LANGUAGE_NAMES

_FOR_THE_CHECK = ("expect", "broken")  # the options that a page has no use for


def run_snippets(
    requests: list[Requested], attachments: Attachments, workers: Workers
) -> tuple[tuple[Snippet, Shot], ...]:
    """Give each its element, or its page its errors. Returns those that can have a head start."""
    checks: list[tuple[Requested, RunProgram, SnippetCheck]] = []
    for each in requests:
        # A program that cannot be predicted has been reported already.
        is_refused = each.mention.kind == "predict" and each.row not in each.prose.questions
        if isinstance(request := each.request, RunProgram) and not is_refused:
            with each.reporting():
                checks.append((each, request, _check_of(request)))
    verdicts = check_snippets([check for _, _, check in checks], workers)
    stored = {}
    for (each, request, check), verdict in zip(checks, verdicts, strict=True):
        each.page.diagnostics.extend(_placed(found, each, request) for found in verdict.diagnostics)
        if verdict.diagnostics.errors:
            continue
        with each.reporting():
            snippet = check.snippet or _published(request, attachments)
            each.fulfil(_runner(request, snippet, verdict, attachments))
            if verdict.first:
                stored[snippet] = verdict.first
    return tuple(stored.items())


def _check_of(request: RunProgram) -> SnippetCheck:
    file, options = request.file, request.options
    if request.is_fence:
        return for_block(_as_the_element_reads(file.data.decode()), options | _language(file))
    return for_file(file.name, file.data, options)._replace(file=file)


def _as_the_element_reads(text: str) -> str:
    rows = text.rstrip().split("\n")
    return "\n".join(rows[_empty_rows_above(text) :]) + "\n"


def _empty_rows_above(text: str) -> int:
    return next((at for at, row in enumerate(text.split("\n")) if row.strip(" \t")), 0)


def _language(file: ProgramFile) -> dict[str, str]:
    return {"language": LANGUAGE_NAMES[suffix(Path(file.name))]}


def _placed(found: Diagnostic, where: Requested, request: RunProgram) -> Diagnostic:
    """A fence's diagnostic at the Markdown file's own row. A file's stays, if it has a row."""
    fence = where.mention.place
    if not found.row:
        return fence.saying(found.message.removeprefix(f"{found.file}: "), found.severity)
    if not request.is_fence:
        return found
    row = fence.row + _empty_rows_above(where.mention.content) + found.row
    text = where.prose.text.split("\n")[row - 1]
    indent = max(len(text.rstrip()) - len(found.text.rstrip()), 0)  # in a list or a quotation
    return replace(
        found, file=fence.file, row=row, text=text, column=found.column and found.column + indent
    )


def _published(request: RunProgram, attachments: Attachments) -> Snippet:
    """Publish a file as the page can read it, with no settings and no other file to go by."""
    file, name = request.file, Path(request.file.name).name
    data = file.data
    if file.named:
        text = file.text_for_a_page()
        data = bundled(language_of(name).contents(text, name, finder(file.named))).encode()
    elif suffix(Path(name)) in LISTINGS:
        data = file.text_for_a_page().encode()
    path = program_path(name, data)
    attachments.published[path] = data
    buttons, pad, keys = (request.options.get(each, "") for each in ("buttons", "pad", "keys"))
    return Snippet(name, path, buttons, pad, keys, data)


def _runner(
    request: RunProgram, snippet: Snippet, verdict: Verdict, attachments: Attachments
) -> Runner:
    attributes = {name: it for name, it in request.options.items() if name not in _FOR_THE_CHECK}
    if verdict.first:
        attributes["stored"] = "" if request.is_fence else snippet.text
    if request.is_fence:
        return Runner(attributes | _language(request.file), graphics=verdict.graphics)
    picture = None
    if first := verdict.first:
        picture = Picture(attachments.publish("screen.png", first.png), WIDTH, HEIGHT, first.text)
    return Runner(attributes, snippet.text, picture)
