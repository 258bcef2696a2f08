"""The slow steps of a check, which `Workers` shares out: reading a program, and playing it."""

import re
from functools import cache
from os.path import normpath
from pathlib import Path
from typing import NamedTuple

from runhere.course.model import Shot
from runhere.course.prose.excerpts import basic_lines
from runhere.course.prose.graphics import graphics_in
from runhere.course.reading.includes import Named, finder
from runhere.diagnostics import Diagnostic
from runhere.errors import RunHereError
from runhere.formats import Tape, tap
from runhere.grading.cases import Values
from runhere.grading.cheats import can_be_cheated
from runhere.grading.judge import Entrant, judge
from runhere.grading.model import Mismatch, Try
from runhere.grading.rules import Rule
from runhere.languages.assembly.assembler.assembled import Assembled
from runhere.languages.basic.lint.runtime_hints import suggestion
from runhere.languages.basic.listing.lister import listing
from runhere.languages.endings import ending_on
from runhere.languages.file_names import naming_dialect
from runhere.languages.program import Program, open_program
from runhere.languages.protocol import Build
from runhere.languages.run_notes import hardware_notes
from runhere.machine.loading import load, load_the_rest
from runhere.machine.machine import Machine
from runhere.machine.power import spare_machine, switch_on
from runhere.machine.rom48 import interpreter
from runhere.machine.rom48.program import BasicProgram
from runhere.machine.saving import WRITERS
from runhere.machine.screen import Screen
from runhere.machine.tapes import Loadable
from runhere.messages import translate
from runhere.rows import read_rows

GLIMPSE = 100  # frames after which a program that never waits has its picture taken
_NOTE = re.compile(r"\s*#(?![0-9]+\s*[;,])")  # and not the rest of a line, as in PRINT #0;


class ProgramFile(NamedTuple):
    """A program's file with all that decides how it is read."""

    data: bytes
    name: str
    dialect: str | None
    named: Named = ()

    def text_for_a_page(self) -> str:
        """Its source, which names any dialect itself, since a page has no settings to read."""
        text = "\n".join(read_rows(self.data, self.name))
        return naming_dialect(text, self.name, self.dialect)


class Source(NamedTuple):
    """A program that has been read and built."""

    program: Program
    build: Build
    data: bytes  # the tape or snapshot; for source, the tape that is made from it
    # Of a BASIC program. Every build needs these two, so they are remembered with the rest.
    lines: bytes = b""  # as they are stored
    written: str = ""

    @property
    def code(self) -> Assembled | None:
        """What the assembler made of it, if it is assembly."""
        return self.build.program if isinstance(self.build.program, Assembled) else None

    @property
    def basic(self) -> BasicProgram | None:
        """Its BASIC program, if it has any lines and is not assembly's loader."""
        found = self.build.program
        return found if isinstance(found, BasicProgram) and found.lines else None

    def at_line(self, line: int | str | None, message: str) -> Diagnostic:
        """An error at the row that gave a line of BASIC or assembly, as far as that is known."""
        if isinstance(line, str):  # FILE:ROW, with a path from this file's folder
            file, _, row = line.rpartition(":")
            path = normpath(Path(self.program.name).parent / file)
            return Diagnostic.about(path, message, row=int(row))
        found = line if self.code else (self.build.rows or {}).get(line or 0)
        return Diagnostic.about(self.program.name, message, row=found or 0)


class Play(NamedTuple):
    """A program to be started, and the tries to be played against it."""

    program: Loadable
    name: str
    tries: tuple[Try, ...]
    pictured: tuple[int, ...] = ()  # the tries whose screens are wanted as pictures
    solution: Loadable | None = None  # for tries that compare, if this is a starter
    rules: tuple[Rule, ...] | None = None  # given with a solution, to have the cheat tried


class Played(NamedTuple):
    """How one try ended."""

    mismatches: list[Mismatch]
    screen: Shot
    scr: bytes
    values: Values  # with which it ended so, if it varies


class EarlyStop(NamedTuple):
    """The error or the crash that a program comes to before any key is pressed."""

    message: str
    line: int | str | None = None


class Outcome(NamedTuple):
    """How a program started, and how each of its tries ended."""

    first: Shot
    notes: list[str]  # on how it was loaded
    stopped: EarlyStop | None
    tries: list[Played]
    graphics: bytes  # the UDGs that it defined, at its start or in a try
    can_be_cheated: bool


def read(file: ProgramFile) -> Source:
    """Raises RunHereError for a file that is no program, or has mistakes."""
    program = open_program(file.name, file.data)
    build = program.build(finder(file.named), file.dialect)
    source = Source(program, build, file.data)
    if program.text is not None and isinstance(build.loadable, Tape):
        source = source._replace(data=tap.write(build.loadable))
    if basic := source.basic:
        source = source._replace(lines=basic.to_bytes(), written=_written(basic, program.text))
    return source


def _written(program: BasicProgram, text: str | None) -> str:
    """A program as its author wrote it, unless that was with no text or with labels for numbers.

    Rows that begin with # are the author's own notes, so they are left out.
    """
    rows = [row for row in (text or "").split("\n") if not _NOTE.match(row)]
    if text and basic_lines(rows).keys() == {line.number for line in program.lines}:
        return "\n".join(rows).lstrip("\n")
    return listing(BasicProgram(program.lines))


def play(job: Play) -> Outcome:
    """Take the program's first screen, and then play each try from its start."""
    machine = spare_machine()
    screen = Screen(machine)
    notes = load(machine, job.program, job.name)
    load_the_rest(machine)
    machine.run_until(lambda: machine.waiting or machine.frames >= GLIMPSE)
    first = Shot(screen.png(), screen.text)
    if not machine.waiting and machine.settle():
        first = Shot(screen.png(), screen.text)
    notes += hardware_notes(machine)
    if machine.out_of_tape:
        raise RunHereError(f"{job.name}: the program waits for more tape than the file holds")
    stopped, graphics = early_stop(machine, job.program), graphics_in(machine)

    played = []
    for index, attempt in enumerate(job.tries):
        found = judge(machine, Entrant(job.program, job.name, job.solution), attempt)
        png = scr = b""
        if index in job.pictured:
            png, scr = screen.png(), WRITERS[".scr"](machine)
        played.append(Played(found.mismatches, Shot(png, screen.text), scr, found.values))
        graphics = graphics_in(machine, graphics)
    is_weak = job.rules is not None and can_be_cheated(machine, job.program, job.tries, job.rules)
    return Outcome(first, notes, stopped, played, graphics, is_weak)


def early_stop(machine: Machine, program: Loadable) -> EarlyStop | None:
    """The error or the crash that a program has come to, if any."""
    ending, report = ending_on(machine, program), machine.error
    if ending and ending.crashed:
        return EarlyStop(str(ending), ending.line)
    if machine.is_dead:
        return EarlyStop(translate("end_halted_why"))
    if not report:
        return None
    if ending:
        return EarlyStop(str(ending), ending.line)
    advice = suggestion(report, interpreter.program(machine.memory))
    return EarlyStop(f'the program stops with "{report}". {advice}'.strip(), report.line)


@cache
def blank_screen() -> Shot:
    """The screen of a Spectrum that has just been switched on."""
    machine = spare_machine()
    switch_on(machine)
    return Shot(Screen(machine).png(), Screen(machine).text)
