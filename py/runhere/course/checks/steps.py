"""Playing a program for `check`: its first screen, and its tries. These are steps for `Workers`."""

from functools import cache
from typing import NamedTuple

from runhere.course.model import Shot
from runhere.course.reading.includes import Named, finder
from runhere.course.sources import Source, read_source
from runhere.errors import RunHereError
from runhere.grading.judge import Mismatch, Try, faults
from runhere.languages.basic.lint.runtime_hints import suggestion
from runhere.languages.endings import ending_on
from runhere.machine.loading import load, load_the_rest
from runhere.machine.machine import Machine
from runhere.machine.power import spare_machine, switch_on
from runhere.machine.rom48 import interpreter
from runhere.machine.rom48.reports import HARMLESS_REPORTS
from runhere.machine.saving import WRITERS
from runhere.machine.screen import Screen
from runhere.machine.tapes import Loadable
from runhere.messages import translate

GLIMPSE = 100  # frames after which a program that never waits has its picture taken


class Written(NamedTuple):
    data: bytes
    name: str
    dialect: str | None
    named: Named = ()


class Play(NamedTuple):
    program: Loadable
    name: str
    tries: tuple[Try, ...]
    pictured: tuple[int, ...] = ()  # the tries whose screens are wanted as pictures


class Played(NamedTuple):
    faults: list[Mismatch]
    screen: Shot
    scr: bytes


class EarlyStop(NamedTuple):
    """The error or the crash that a program comes to before any key is pressed."""

    message: str
    line: int | str | None = None


class Outcome(NamedTuple):
    first: Shot
    notes: list[str]  # on how it was loaded
    stopped: EarlyStop | None
    tries: list[Played]


def read(file: Written) -> Source:
    return read_source(file.data, file.name, file.dialect, finder(file.named))


def play(job: Play) -> Outcome:
    machine = spare_machine()
    screen = Screen(machine)
    notes = load(machine, job.program, job.name)
    load_the_rest(machine)
    machine.run_until(lambda: machine.waiting or machine.frames >= GLIMPSE)
    first = Shot(screen.png(), screen.text)
    if not machine.waiting and machine.settle():
        first = Shot(screen.png(), screen.text)
    if machine.ula.paged:
        notes.append(f"{job.name}: warning: {translate('needs_128k')}")
    if machine.starved:
        raise RunHereError(f"{job.name}: the program waits for more tape than the file holds")
    stopped = _stop(machine, job.program)

    played = []
    for index, attempt in enumerate(job.tries):
        found = faults(machine, job.program, job.name, attempt)
        png = scr = b""
        if index in job.pictured:
            png, scr = screen.png(), WRITERS[".scr"](machine)
        played.append(Played(found, Shot(png, screen.text), scr))
    return Outcome(first, notes, stopped, played)


def _stop(machine: Machine, program: Loadable) -> EarlyStop | None:
    ending, report = ending_on(machine, program), machine.report
    if ending and ending.crashed:
        return EarlyStop(str(ending), ending.line)
    if machine.is_dead:
        return EarlyStop(translate("end_halted_why"))
    if not report or report.code in HARMLESS_REPORTS:
        return None
    advice = suggestion(report, interpreter.program(machine.memory))
    message = f'the program stops with "{report}". {advice}'.strip()
    return EarlyStop(message, ending.line if ending else report.line)


@cache
def blank_screen() -> Shot:
    machine = spare_machine()
    switch_on(machine)
    return Shot(Screen(machine).png(), Screen(machine).text)
