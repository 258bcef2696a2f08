"""Getting a program started as its owner would: switch on, type LOAD "", and play the tape."""

from collections.abc import Iterator

from runhere.errors import RunHereError, counted
from runhere.formats import Snapshot, Tape
from runhere.formats.tape import HEADER_FLAG, Block, Data, Generalised, Header, Kind, Recording
from runhere.hardware.charset import TOKENS
from runhere.hardware.rom48 import rom
from runhere.machine import snapshots
from runhere.machine.arguments import check_number
from runhere.machine.deck import Deck
from runhere.machine.engine.memory import set_word, word
from runhere.machine.key_text import presses
from runhere.machine.machine import TAPE_LIMIT, WAIT_LIMIT, Machine, Spans
from runhere.machine.power import switch_on
from runhere.machine.rom48 import display, interpreter
from runhere.machine.rom48.reports import without_place
from runhere.machine.tapes import CodeTape, ListingTape, files_before

SEEDS = range(0x10000)
QUIET_FRAMES = 250  # with no tape wanted for this long, loading is over
# Limits on the tape played for one command. The largest file takes 6.5 minutes, and 0.8 million
# pulses.
MOST_MINUTES, MOST_PULSES = 10, 2_000_000
MOST_CODE_FILES = 100  # on a tape with no BASIC program

_LOAD, _CODE, _RUN, _CONTINUE = 'j""', "{CAPS+SYMBOL}i", "r", "c"


def load(machine: Machine, program: Tape | Snapshot, name: str, seed: int = 0) -> list[str]:
    """Leave the machine at the first statement or instruction, and give any notes for its user.

    An instant load is the same every time, and so would RND be: `seed` stands in for chance.
    A listing starts as after CLS, without its name on the screen.
    """
    check_number(seed, "a seed", SEEDS[-1])
    switch_on(machine)
    notes: list[str] = []
    if isinstance(program, Snapshot):
        snapshots.put(machine, program)
    else:
        set_word(machine.memory, rom.SEED, seed)
        set_word(machine.memory, rom.FRAMES, word(machine.memory, rom.FRAMES) + seed & 0xFFFF)
        machine.deck, notes = deck_for(program), list(program.warnings)
        if not any(map(_may_be_header, program.blocks)):
            raise RunHereError(f'{name}: the tape has no header, so LOAD "" would find nothing')
        if code := _only_code(program, name):
            notes += _load_code(machine, code, name)
        elif not _command(machine, _LOAD, name):
            _command(machine, _RUN, name)
        elif isinstance(program, CodeTape):
            _enter(machine, program, name)
        elif isinstance(program, ListingTape) and machine.computer.in_frame:
            display.clear_screen(machine.memory)
            machine.computer.repaint()
    machine.frames, machine.computer.sounded = 0, False
    machine.sound.clear()
    return notes


def run_again(machine: Machine, name: str) -> None:
    """Start a snapshot's program again, if the snapshot was taken after that had stopped.

    A loader would wait for its tape, so only its call of the machine code is repeated.
    """
    report, lines = machine.report, interpreter.program(machine.memory).lines
    if not (report and lines):
        return
    if any(line.number == report.line and _is_loader(line.body) for line in lines):
        set_word(machine.memory, rom.OLDPPC, report.line)
        machine.memory[rom.OSPPC] = report.statement
        _command(machine, _CONTINUE, name)
    else:
        _command(machine, _RUN, name)
    machine.frames, machine.computer.sounded = 0, False
    machine.sound.clear()


def _is_loader(body: bytes) -> bool:
    after_load = body.partition(bytes([TOKENS["LOAD"]]))[2]
    return bytes([TOKENS["RANDOMIZE"], TOKENS["USR"]]) in after_load


def deck_for(program: Tape | Snapshot | None) -> Deck:
    """Return a deck that holds a program's tape, or an empty one for a snapshot.

    Files that come before the program come again after it, as if the tape were wound back.
    """
    blocks = program.blocks if isinstance(program, Tape) else ()
    return Deck(blocks + files_before(blocks))


def load_the_rest(machine: Machine) -> None:
    """Run on through any further parts that the program loads straight away."""
    loaded, sound, quiet = machine.save(), machine.sound.copy(), 0
    left = TAPE_LIMIT
    while left and not machine.deck.ended and quiet <= QUIET_FRAMES:
        position = machine.deck.position
        frames = machine.run_batch(min(left, QUIET_FRAMES + 1 - quiet))
        left, quiet = left - frames, 0 if machine.deck.playing else quiet + frames
        if machine.deck.position != position:
            loaded, quiet = machine.save(), 0
    machine.restore(loaded)
    machine.frames, machine.sound = 0, sound


def set_up(machine: Machine, queue: bool, pokes: Spans, has_keys: bool) -> None:
    """Make a program that has just been loaded ready for a script's keys."""
    load_the_rest(machine)
    if not (queue and machine.keyboard.queued):
        machine.reset_keyboard(queue=queue)
    machine.poke(pokes, again_at_read=has_keys)


def _enter(machine: Machine, tape: CodeTape, name: str) -> None:
    if not machine.run_to(tape.entry):
        raise RunHereError(f"{name}: the loader never reaches the code: {machine.report}")
    machine.exit_tracer.begin(tape.spans, tape.instructions)
    machine.computer.repaint()


def _may_be_header(block: Block) -> bool:
    if isinstance(block, Data):
        return block.data[:1] == bytes([HEADER_FLAG])
    return isinstance(block, Recording | Generalised)  # only playing these would tell


def _only_code(tape: Tape, name: str) -> list[Header]:
    """The CODE files of a tape that has no BASIC program to load them."""
    headers = [each.header for each in tape.blocks if isinstance(each, Data) and each.header]
    if any(header.kind == Kind.PROGRAM for header in headers):
        return []
    code = [header for header in headers if header.kind == Kind.CODE]
    if headers and not code:
        raise RunHereError(f"{name}: the tape holds only arrays, and no program to use them")
    if len(code) > MOST_CODE_FILES:
        cause = f"no program, and over {MOST_CODE_FILES} CODE files"
        raise RunHereError(f"{name}: the tape holds {cause}")
    return code


def _load_code(machine: Machine, headers: list[Header], name: str) -> Iterator[str]:
    for header in headers:
        took_over = _command(machine, _LOAD + _CODE, name)
        yield (
            f'{name} has no BASIC program, so {header} was loaded with LOAD "" CODE: '
            f"{counted(header.length, 'byte')} at {header.param1}."
        )
        if took_over:
            return  # the rest of the tape is the program's own business
        machine.settle()


def _command(machine: Machine, keys: str, name: str) -> bool:
    """Type a command, and run until it starts a program (True) or ends with "0 OK" (False)."""
    keyboard, deck, began = machine.keyboard, machine.deck, False

    def at_statement() -> bool:
        nonlocal began
        if not began:
            keyboard.clear()  # a hand would be off ENTER long before a real tape had loaded
            machine.lift_keys()
            began = True
        return machine.statement[0] > 0 or word(machine.memory, rom.PPC) == 0

    keyboard.type(presses(keys + "\n"))
    quiet, last_pulse = 0, deck.runs_in_all + MOST_PULSES
    left = MOST_MINUTES * WAIT_LIMIT
    while left:
        position = deck.position
        frames = machine.run_batch(min(left, QUIET_FRAMES + 1 - quiet), at_statement)
        left -= frames
        if machine.computer.in_frame:  # `at_statement` has stopped it
            return True
        if began and machine.report:
            if machine.report.code != "0":
                stopped = without_place(machine.report)
                raise RunHereError(f'{name}: block {deck.position} does not load: "{stopped}"')
            return False
        if machine.out_of_tape:
            raise RunHereError(f'{name}: the tape ends before LOAD "" has found a whole program')
        quiet = 0 if deck.playing or deck.position != position else quiet + frames
        if quiet > QUIET_FRAMES:
            return True  # it loaded over the stack, and so took over without BASIC
        if deck.runs_in_all > last_pulse:
            raise RunHereError(f"{name}: nothing has loaded after {MOST_PULSES:,} pulses of tape")
    raise RunHereError(f"{name}: nothing has loaded after {MOST_MINUTES} minutes of tape")
