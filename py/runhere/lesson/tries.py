"""A lesson's tries: keys to press, and what the screen should then say."""

from dataclasses import dataclass
from typing import NamedTuple

from runhere.basic.reports import HARMLESS_REPORTS
from runhere.formats import Snapshot, Tape
from runhere.machine.files.loading import load, load_the_rest
from runhere.machine.machine import Machine
from runhere.machine.screen import Screen
from runhere.machine.script import type_text

STILL_BUSY = "the program was still busy after a minute"


@dataclass(frozen=True)
class Try:
    name: str
    keys: str = ""
    expect: tuple[str, ...] = ()
    seed: int = 0
    frames: int | None = None  # to run after the keys, for a program that never waits
    report: str | None = None  # its code, or any more of how the Spectrum prints it
    picture: str | None = None  # the fingerprint of how the screen must look
    queue: bool = True  # keys wait until they are read; or else act only while they are down
    clear: bool = False  # the program starts on a clear screen
    printed_only: bool = False  # `expect` and `absent` see only what the program printed


class Fault(NamedTuple):
    message: str  # a whole clause, which needs neither of the others
    expected: str  # these two are short, to be shown side by side
    happened: str


def faults(machine: Machine, program: Tape | Snapshot, name: str, attempt: Try) -> list[Fault]:
    """Play a try from the start, and say all that is wrong. The machine is left where it ended."""
    load(machine, program, name, attempt.seed, attempt.clear)
    load_the_rest(machine)
    found = []
    if not type_text(machine, attempt.keys):
        found.append("the program stopped reading keys before they had all been typed")
    if attempt.frames is not None:
        machine.run(attempt.frames)
    elif not machine.settle():
        found.append(STILL_BUSY)
    screen = Screen(machine).text
    found += [
        f'the screen does not show "{text}"' for text in attempt.expect if not _shows(screen, text)
    ]
    found += _report_faults(machine, attempt.report)
    return [Fault(message, "", message) for message in found]


def _shows(screen: str, text: str) -> bool:
    """PRINT runs on from one row to the next, so the text may too."""
    return text in screen or text in screen.replace("\n", "")


def _report_faults(machine: Machine, expected: str | None) -> list[str]:
    report = machine.report
    if expected is None:
        failed = report and report.code not in HARMLESS_REPORTS
        return [f'the program stopped with "{report}"'] if failed else []
    if report is None:
        return [f'the program did not stop with report "{expected}"']
    forms = (report.code, report.message, f"{report.code} {report.message}", str(report))
    return [] if expected in forms else [f'the program stopped with "{report}", not "{expected}"']
