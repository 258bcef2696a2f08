"""What each command does. Those that build sites import late, so that `run` starts quickly."""

import json
import shlex
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path

from runhere.cli.targets import check_junit_target, check_scorm_target, check_target
from runhere.console import print_message, print_result
from runhere.course.sources import read_source
from runhere.disk import Inputs, read_file, write_file
from runhere.errors import RunHereError, counted
from runhere.formats import Tape
from runhere.languages.basic.lint.runtime_hints import suggestion
from runhere.languages.basic.listing.rom_check import check_line
from runhere.languages.endings import ending_on
from runhere.languages.file_names import is_assembly
from runhere.languages.program import open_program
from runhere.machine.loading import load, load_the_rest
from runhere.machine.power import new_machine
from runhere.machine.rom48 import interpreter
from runhere.machine.saving import writer_for
from runhere.machine.screen import Screen
from runhere.machine.script import type_text
from runhere.messages import translate


def run(
    program: str,
    keys: str,
    frames: int | None,
    save: list[str],
    as_json: bool,
    seed: int,
    engine: str,
) -> None:
    """Plays as a lesson's try does, so that what it prints can be copied into one."""
    for name in save:
        check_target(name)
    inputs = Inputs(program)
    source = read_source(read_file(program), program, find=inputs.find)
    for name in save:
        inputs.protect(name)
    print_message(*source.warnings)
    machine = new_machine(engine)
    print_message(*load(machine, source.program, program, seed))
    load_the_rest(machine)
    if not type_text(machine, keys):
        print_message(f"{program} stopped reading keys before they had all been typed.")
    if frames is not None:
        machine.run(frames)
    elif not machine.settle():
        print_message(f"{program} is still busy after a minute. If it never waits, give --frames.")
    if machine.ula.paged:
        print_message(f"{program}: {translate('needs_128k')}")
    if machine.starved:
        print_message(f"{program} is waiting for more tape than the file holds.")
    if (ending := ending_on(machine, source.program)) and not ending.in_basic:
        print_message(f"{program}: {ending}")
    if machine.report and (fix := suggestion(machine.report, interpreter.program(machine.memory))):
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


def tap(listing: str, output: str, dialect: str | None) -> None:
    data, inputs = read_file(listing), Inputs(listing)
    check_target(output, *((".tap", ".bin") if is_assembly(listing) else (".tap",)))
    if is_assembly(listing) and output.lower().endswith(".bin"):
        made = _bare_bytes(data, listing, inputs)
    else:
        source = read_source(data, listing, dialect, inputs.find)
        if open_program(listing, data).text is None:
            raise RunHereError(f"{listing} is a tape or snapshot already, not a listing")
        print_message(*source.warnings)
        made = source.data
    inputs.protect(output)
    write_file(output, made)


def _bare_bytes(data: bytes, listing: str, inputs: Inputs) -> bytes:
    """They may be for any address, since no loader has to put them there."""
    from runhere.languages.assembly.tape import assembled  # noqa: PLC0415

    code = assembled(data, listing, inputs.find)
    print_message(*(each.warning() for each in code.warnings))
    return code.code


def list_(program: str, code: range | None) -> None:
    from runhere.cli.extracts import bytes_at  # noqa: PLC0415
    from runhere.languages.assembly.assembler.disassembler import source_of  # noqa: PLC0415
    from runhere.languages.basic.listing.lister import listing  # noqa: PLC0415

    source = read_source(read_file(program), program, find=Inputs(program).find)
    print_message(*source.warnings)
    if isinstance(source.program, Tape):
        print_message(*source.program.warnings)
    if code:
        print_result(source_of(bytes_at(source, code), code.start), end="")
        return
    if not source.basic:
        raise RunHereError(f"{program} holds no BASIC program to list")
    print_result(listing(source.basic, check_line), end="")


def new(folder: Path) -> None:
    from runhere.course import template  # noqa: PLC0415

    template.write(folder)
    print_result(f"Wrote a course in {folder}. To see it: runhere serve {shlex.quote(str(folder))}")


def check(folder: Path, as_json: bool, junit: str | None, update: bool) -> None:
    from runhere.course.building import check  # noqa: PLC0415

    if junit is not None:
        check_junit_target(junit)
    report = check(folder, update)
    if junit is not None:
        write_file(junit, report.junit())
    if as_json:
        print_result(report.json())
    report.raise_errors()
    if not as_json:
        print_result(*report.rows())


def site(folder: Path, output: Path, scorm: str | None, verbose: bool) -> None:
    from runhere.course.building import build  # noqa: PLC0415
    from runhere.course.publish.offline import with_offline  # noqa: PLC0415
    from runhere.course.publish.output import publish  # noqa: PLC0415
    from runhere.course.publish.scorm import package  # noqa: PLC0415

    if scorm is not None:
        check_scorm_target(scorm)
    course, files, checked = build(folder)
    inventory = checked.inventory()
    if scorm is not None:
        write_file(scorm, package(course, files))
    publish(with_offline(files).items(), output)
    if verbose:
        print_result(*inventory.details())
    print_result(f"Built {counted(len(course.lessons), 'lesson')} in {output}")
    if scorm is not None:
        print_result(f"Wrote a SCORM 1.2 package to {scorm}")
    print_result(inventory.summary())


def serve(folder: Path, port: int) -> None:
    from runhere.course.publish.server import serve  # noqa: PLC0415

    serve(folder, port)


def words() -> None:
    from runhere.course.settings.translation import words_table  # noqa: PLC0415

    print_result(words_table(), end="")


COMMANDS: dict[str, Callable[..., None]] = {
    command.__name__.rstrip("_"): command
    for command in (run, tap, list_, new, check, site, serve, words)
}
