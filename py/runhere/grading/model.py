"""A try as data: it goes to the page as JSON, and to other processes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from runhere.machine.key_text import poked_labels, with_addresses
from runhere.machine.machine import WAIT_LIMIT, Spans
from runhere.messages import translate

LabelledSpans = tuple[
    tuple[int | str, tuple[int, ...]], ...
]  # as `Spans`, but a start may be a label

OUTPUTS = ("text", "picture", "sound")  # what a try can compare, beside variables and the like


class Cell(NamedTuple):
    """What a try asks of one character square. A field that is None may be anything."""

    row: int
    column: int
    character: str | None = None
    ink: int | None = None
    paper: int | None = None
    bright: bool | None = None
    flash: bool | None = None


class Varied(NamedTuple):
    """A name whose value varies in a try: from `low` to `high`, or else among some `choices`."""

    name: str
    low: int = 0
    high: int = 0
    choices: tuple[str, ...] = ()


class Note(NamedTuple):
    """A note, as BEEP takes it."""

    length: float  # seconds
    pitch: float  # semitones above middle C


@dataclass(frozen=True)
class Try:
    """One test of a program: the keys to press, and all that must then be true."""

    name: str
    keys: str = ""
    expect: tuple[str, ...] = ()
    seed: int = 0
    frames: int | None = None  # to run after the keys, for a program that never waits
    report: str | None = None  # its code, or any more of how the Spectrum prints it
    absent: tuple[str, ...] = ()
    variables: tuple[tuple[str, Any], ...] = ()  # named as in `Spectrum.variables`
    memory: LabelledSpans = ()
    border: int | None = None
    cells: tuple[Cell, ...] = ()
    picture: str | None = None  # the fingerprint of how the screen must look
    sound: bool | None = None
    poke: LabelledSpans = ()
    queue: bool = True  # keys wait until they are read; or else act only while they are down
    registers: tuple[tuple[str, int], ...] = ()
    vary: tuple[Varied, ...] = ()  # `{=name}` stands for such a value until `grading.cases` sets it
    compare: tuple[str, ...] = ()  # what must be as the solution leaves it
    call: int | str | None = None  # a line or a label to call, in place of the whole program
    given: tuple[tuple[str, Any], ...] = ()  # registers or variables, each as a text or a list
    max_tstates: int | None = None
    preserves: tuple[str, ...] = ()
    notes: tuple[Note, ...] | None = None
    tolerance: Note = Note(0.1, 0.3)  # noqa: RUF009 (as a fraction of the length, and in semitones)
    private: bool = False  # no page has it

    def __post_init__(self) -> None:
        """Turn the lists of a try that came from JSON back into tuples."""
        vars(self).update({name: frozen(value) for name, value in vars(self).items()})
        vars(self)["cells"] = tuple(Cell(*cell) for cell in self.cells)
        vars(self)["vary"] = tuple(Varied(*each) for each in self.vary)
        vars(self)["notes"] = self.notes and tuple(Note(*each) for each in self.notes)
        vars(self)["tolerance"] = Note(*self.tolerance)

    @property
    def listens(self) -> bool:
        """Whether it needs all the sound that the program makes."""
        return self.notes is not None or "sound" in self.compare

    @property
    def labels_in_keys(self) -> LabelledSpans:
        """Each label that its keys poke, as a span of one byte."""
        return tuple((label, (0,)) for label in poked_labels(self.keys))

    def keys_for(self, names: Mapping[str, int]) -> str:
        """Its keys as they are typed into a program that has these labels."""
        return with_addresses(self.keys, lambda label: address_of(label, names))


def address_of(place: int | str, names: Mapping[str, int]) -> int | None:
    """An address, or that of a label, or None if the program has no such label."""
    return names.get(place, names.get(place.lower())) if isinstance(place, str) else place


def resolved(spans: LabelledSpans, names: Mapping[str, int]) -> Spans:
    """The runs of bytes at their addresses, without any whose label the program lacks."""
    starts = ((address_of(place, names), values) for place, values in spans)
    return tuple((start, values) for start, values in starts if start is not None)


def frozen(value: Any) -> Any:
    """The same value with every list made a tuple."""
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


class Mismatch(NamedTuple):
    """One way in which a program did not do what a try asked."""

    message: str  # a whole clause, which needs neither of the others
    expected: str  # this and `happened` are short, to be shown side by side
    happened: str
    kind: str = ""  # the key of the try that it is about, or "busy"

    @classmethod
    def of(cls, message: str, expected: str, happened: str, kind: str, /, **values: object) -> Self:
        """Make a mismatch from the names of three messages, and the values that fill them in."""
        texts = [translate(each, **values) for each in (message, expected, happened)]
        return cls._make([*texts, kind])


def default_try(name: str) -> Try:
    """The try of an exercise that has none: to run for a minute, or to its end, with no error."""
    return Try(name, frames=WAIT_LIMIT)
