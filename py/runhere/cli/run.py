"""`runhere run`: run a program and print its screen."""

import json
from argparse import ArgumentParser
from dataclasses import asdict

from runhere.cli.arguments import (
    PROGRAM,
    accepted_by,
    add_dialect,
    program_named,
    whole_number,
)
from runhere.cli.targets import check_target
from runhere.console import print_message, print_result
from runhere.disk import Inputs, write_file
from runhere.languages.basic.lint.runtime_hints import suggestion
from runhere.languages.endings import ending_on
from runhere.languages.file_names import check_dialect
from runhere.languages.run_notes import notes_on
from runhere.machine.key_text import presses
from runhere.machine.loading import load, load_the_rest
from runhere.machine.power import new_machine
from runhere.machine.rom48 import interpreter
from runhere.machine.saving import writer_for
from runhere.machine.screen import Screen
from runhere.machine.script import type_text
from runhere.player.document.links import is_link
from runhere.rows import find_nothing

DESCRIPTION = (
    "It is loaded, given the keys, and run until it stops or waits for another key, or for a "
    "minute of Spectrum time."
)
EXAMPLE = "three.tap --keys 14253 --save won.png"


def add_arguments(parser: ArgumentParser) -> None:
    """Declare the command's arguments."""
    parser.add_argument("program", metavar="PROGRAM", help=PROGRAM)
    parser.add_argument(
        "--keys",
        metavar="TEXT",
        default="",
        type=accepted_by(presses),
        help="what to type; {ENTER}, {BREAK}, {UP} and the like name keys, and {{ is a brace",
    )
    parser.add_argument(
        "--frames",
        metavar="N",
        type=whole_number(10**9),
        help="run exactly N frames after the keys, 50 to a second: for a program that never waits",
    )
    parser.add_argument(
        "--save",
        metavar="FILE",
        action="append",
        default=[],
        type=accepted_by(writer_for),
        help="write the screen (.png .scr), the state (.z80 .szx), the sound (.wav) or what the "
        "program SAVEd (.tap); may be repeated",
    )
    parser.add_argument(
        "--json",
        dest="as_json",
        action="store_true",
        help="print screen, variables, report, frames and waiting as JSON",
    )
    parser.add_argument(
        "--seed",
        metavar="N",
        default=0,
        type=whole_number(0xFFFF),
        help="decides what RND gives: 0 to 65535 (default: 0)",
    )
    parser.add_argument(
        "--engine",
        choices=("compiled", "python"),
        default="compiled",
        help="python runs the same core uncompiled, and slowly (default: compiled)",
    )
    add_dialect(parser)


def run(
    program: str,
    keys: str,
    frames: int | None,
    save: list[str],
    as_json: bool,
    seed: int,
    engine: str,
    dialect: str | None,
) -> None:
    """Play as a lesson's try does, so that what it prints can be copied into one."""
    for name in save:
        check_target(name)
    opened = program_named(program)
    check_dialect(opened.name, dialect)
    inputs = Inputs(program)
    find = find_nothing if is_link(program) else inputs.find
    build, program = opened.build(find, dialect), opened.name
    for name in save:
        inputs.protect(name)
    print_message(*build.warnings)
    machine = new_machine(engine)
    print_message(*load(machine, build.loadable, program, seed))
    load_the_rest(machine)
    if not type_text(machine, keys):
        print_message(f"{program} stopped reading keys before they had all been typed.")
    if frames is not None:
        machine.run(frames)
    elif not machine.settle():
        print_message(f"{program} is still busy after a minute. If it never waits, give --frames.")
    print_message(*(f"{program}: {note}" for note in notes_on(machine, build.loadable)))
    if machine.out_of_tape:
        print_message(f"{program} is waiting for more tape than the file holds.")
    if (ending := ending_on(machine, build.loadable)) and ending.crashed:
        print_message(f"{program}: {ending}")
    if (
        machine.report
        and not ending
        and (fix := suggestion(machine.report, interpreter.program(machine.memory)))
    ):
        print_message(fix)

    screen = Screen(machine).text
    for name, data in [(name, writer_for(name)(machine)) for name in save]:
        write_file(name, data)
    if as_json:
        result = {
            "screen": screen.split("\n"),
            "variables": interpreter.values(machine.memory),
            "report": machine.report and asdict(machine.report),
            "frames": machine.frames,
            "waiting": machine.waiting,
        }
        print_result(json.dumps(result, indent=2))
    else:
        print_result(screen)
