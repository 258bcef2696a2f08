"""The slow steps behind a page's blocks: reading a listing, and capturing a program's output."""

from io import BytesIO
from pathlib import Path
from typing import Literal, NamedTuple

from runhere.course.checks.steps import ProgramFile, early_stop, read
from runhere.course.exhibits import Listing
from runhere.course.model import Shot
from runhere.course.prose.graphics import CHARACTER, graphics_in
from runhere.course.reading.files import PROGRAMS, suffix, text_rows
from runhere.diagnostics import DiagnosticError
from runhere.errors import RunHereError
from runhere.formats.media import wav
from runhere.hardware.beeper import SAMPLE_RATE
from runhere.hardware.monitor import HEIGHT, WIDTH
from runhere.hardware.screen_layout import COLUMNS
from runhere.languages.basic.listing.lister import listing
from runhere.languages.file_names import ASSEMBLY
from runhere.machine.loading import load, set_up
from runhere.machine.machine import Machine
from runhere.machine.power import spare_machine
from runhere.machine.rom48.display import ROWS
from runhere.machine.screen import Screen
from runhere.machine.script import type_text
from runhere.rows import read_rows

CELL = 8  # pixels
_ASSEMBLY_FILES = (ASSEMBLY, ".inc", ".s", ".a80", ".z80s")
_SOUND_BYTES = 60 * SAMPLE_RATE * 2

Output = Literal["screen", "sound", "graphics"]


class Capture(NamedTuple):
    """A program to be run, and which of its outputs is wanted."""

    file: ProgramFile
    wanted: Output
    keys: str = ""
    frames: int | None = None  # to run after the keys, or else until it waits
    seed: int = 0
    may_fail: bool = False


class Crop(NamedTuple):
    """The character cells of a screen from one corner to another, as PRINT AT counts them."""

    top: int
    left: int
    bottom: int
    right: int


def read_listing(file: ProgramFile) -> Listing:
    """A step for `Workers`: any text, or the BASIC in a tape. It may have mistakes."""
    extension = suffix(Path(file.name))
    if extension in _ASSEMBLY_FILES:
        return Listing(ASSEMBLY, "\n".join(read_rows(file.data, file.name)))
    if extension not in PROGRAMS:
        return Listing("", "\n".join(text_rows(file.data, file.name)))
    try:
        source = read(file)
    except DiagnosticError:
        return Listing(".bas", "\n".join(read_rows(file.data, file.name)))
    if not source.basic:
        raise RunHereError(f"{file.name} holds no BASIC program to show")
    has_graphics = CHARACTER.search(listing(source.basic))
    graphics = graphics_in(_run(Capture(file, "graphics", may_fail=True))) if has_graphics else b""
    return Listing(".bas", source.written, source.lines, graphics)


def capture(job: Capture) -> Shot | bytes:
    """A step for `Workers`: the screen, the sound as a WAV file, or the bytes of the UDGs."""
    machine = _run(job)
    if job.wanted == "screen":
        return Shot(Screen(machine).png(), Screen(machine).text)
    return graphics_in(machine) if job.wanted == "graphics" else _sound(machine, job)


def _run(job: Capture) -> Machine:
    machine, program = spare_machine(), read(job.file).build.loadable
    load(machine, program, job.file.name, job.seed)
    set_up(machine, True, (), has_keys=bool(job.keys))
    if not type_text(machine, job.keys):
        raise RunHereError("the program does not read all of these keys")
    if job.frames is None:
        machine.settle()
    else:
        machine.run(job.frames)
    if not job.may_fail and (stop := early_stop(machine, program)):
        raise RunHereError(f"{stop.message}\n  If it is meant to, add the word broken.")
    return machine


def _sound(machine: Machine, job: Capture) -> bytes:
    if not machine.sounded:
        raise RunHereError('the program makes no sound. If it waits for a key, give keys="…"')
    if job.frames is None and not machine.waiting:
        raise RunHereError("the program never stops or waits, so give a length, such as frames=250")
    frames = list(machine.sound)
    audible = [at for at, frame in enumerate(frames) if frame.strip(b"\0")] or [0]
    samples = b"".join(frames[audible[0] : audible[-1] + 1])
    if len(samples) > _SOUND_BYTES:
        raise RunHereError("the sound is over the limit of a minute: give fewer frames")
    return wav(samples, SAMPLE_RATE)


def cropped(shot: Shot, crop: Crop) -> Shot:
    """A part of a screen, without its border."""
    from PIL import Image  # noqa: PLC0415 (it is slow to import)

    left, top = (WIDTH - COLUMNS * CELL) // 2, (HEIGHT - ROWS * CELL) // 2
    corners = (crop.left, crop.top, crop.right + 1, crop.bottom + 1)
    x, y, far_x, far_y = (each * CELL for each in corners)
    out = BytesIO()
    Image.open(BytesIO(shot.png)).crop((left + x, top + y, left + far_x, top + far_y)).save(
        out, "PNG"
    )
    rows = shot.text.split("\n")[crop.top : crop.bottom + 1]
    return Shot(out.getvalue(), "\n".join(row[crop.left : crop.right + 1] for row in rows))
