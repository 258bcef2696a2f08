"""Playing a folder's lessons: each one's first screen, and whether its tries still hold."""

from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from textwrap import wrap
from typing import NamedTuple

from runhere.author.console import progress, tell
from runhere.author.course.folder import MAX_LESSONS, Entry, Folder
from runhere.author.course.model import Course, Lesson
from runhere.author.sources import Source
from runhere.basic.program import Program
from runhere.basic.reports import HARMLESS_REPORTS
from runhere.basic.suggestions import suggestion
from runhere.core.timing import COLUMNS
from runhere.errors import RunHereError
from runhere.lesson.tries import STILL_BUSY, Try, faults
from runhere.machine.files.loading import load, load_the_rest
from runhere.machine.power import spare_machine
from runhere.machine.rom48 import interpreter
from runhere.machine.screen import Screen

GLIMPSE = 100  # frames after which a program that never waits has its picture taken
BESIDE = 40  # columns for what was expected, which with the screen fill a terminal's 80


class Outcome(NamedTuple):
    picture: bytes = b""
    screen: str = ""
    notes: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()  # one for each try, empty if it passed


def checked_course(folder: Folder) -> Course:
    """Tells of anything doubtful, and raises one error with all that is wrong."""
    entries = progress(folder.entries, "Checking", "lessons")
    lessons = tuple(_lesson(entry, folder) for entry in entries)
    tell(*dict.fromkeys(folder.warnings))  # several lessons may name the same previous file
    if folder.errors:
        raise RunHereError("\n".join(dict.fromkeys(folder.errors)))
    return Course(folder.title, lessons)


def _lesson(entry: Entry, folder: Folder) -> Lesson:
    settings, values = entry.settings, entry.values
    by_index = settings.tries if settings else {}
    tries = tuple(by_index.values())
    outcome = Outcome()
    if source := folder.source(entry):
        with folder.noting_errors():
            outcome = _play(source, tries)
    folder.warnings += outcome.notes
    for index, failure in zip(by_index, outcome.failures, strict=False):
        if failure and settings:
            folder.errors.append(f"{settings.document.place(('try', index))}: {failure}")
    return Lesson(
        name=entry.name,
        title=values.get("title", entry.name),
        summary=values.get("summary", ""),
        rules=values.get("rules"),
        buttons=values.get("buttons", ""),
        tries=tries,
        file_name=entry.name + _extension(source) if source else "",
        data=source.data if source else b"",
        program=source.basic if source else None,
        previous=_previous(entry, folder),
        previous_name=entry.previous.name if entry.previous else "",
        picture=outcome.picture,
        screen=outcome.screen,
    )


def _extension(source: Source) -> str:
    return Path(source.name).suffix.lower().replace(".bas", ".tap")


def _previous(entry: Entry, folder: Folder) -> Program | None:
    if not (entry.previous and entry.settings):
        return None
    source = folder.source(entry.previous)
    basic = source.basic if source else None
    if not basic and (source or entry.previous.values.get("rules") == "match"):
        message = "this holds no BASIC program to compare with"
        folder.errors.append(entry.settings.document.at(("previous",), message))
    return basic


@lru_cache(MAX_LESSONS)  # `serve` plays again only what has changed
def _play(source: Source, tries: tuple[Try, ...]) -> Outcome:
    machine = spare_machine()
    notes = load(machine, source.program, source.name)
    load_the_rest(machine)
    machine.run_until(lambda: machine.waiting or machine.frames >= GLIMPSE)
    screen = Screen(machine)
    picture, text = screen.png(), screen.text
    if not machine.waiting and machine.settle():
        picture, text = screen.png(), screen.text
    if machine.starved:
        raise RunHereError(f"{source.name}: the program waits for more tape than the file holds")
    if not tries and machine.report and machine.report.code not in HARMLESS_REPORTS:
        warning = f'{source.name}: warning: the program stops with "{machine.report}"'
        mend = suggestion(machine.report, interpreter.program(machine.memory))
        notes.append(f"{warning}. {mend}" if mend else warning)

    failures = []
    for attempt in tries:
        found = [each.message for each in faults(machine, source.program, source.name, attempt)]
        failures.append(_failure(attempt, found, screen.text) if found else "")
    return Outcome(picture, text, tuple(notes), tuple(failures))


def _failure(attempt: Try, found: list[str], screen: str) -> str:
    """The faults, and then the real screen beside what was expected."""
    edge = f"+{'-' * COLUMNS}+"
    left = [edge, *(f"|{row}|" for row in screen.split("\n")), edge]
    right = []
    for heading, texts in (
        ("Typed:", [attempt.keys.replace("\n", "{ENTER}")]),
        ("Expected:", attempt.expect),
        ("Expected report:", [attempt.report or ""]),
    ):
        if rows := [row for text in texts for row in wrap(text, BESIDE)]:
            right += [heading, *(f"  {row}" for row in rows), ""]
    pairs = zip_longest(left, right, fillvalue="")
    advice = {STILL_BUSY: f"{STILL_BUSY}; if it never waits, give `frames`"}
    found = [advice.get(fault, fault) for fault in found]
    rows = [*found, *(f"{ours:{len(edge)}}  {wanted}".rstrip() for ours, wanted in pairs)]
    return "\n  ".join([f'the try "{attempt.name}" failed', *rows])
