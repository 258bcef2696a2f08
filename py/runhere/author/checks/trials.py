"""Each lesson's programs, read and played, and what follows from how they played."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from runhere.author.checks.failures import failure
from runhere.author.checks.playing import Outcome, Play, Played, Written, play, read
from runhere.author.course.attachments import Attachments
from runhere.author.course.entries import Entry
from runhere.author.course.files import suffix
from runhere.author.course.folder import Folder
from runhere.author.course.pictures import fingerprint
from runhere.author.sources import Source
from runhere.author.workers import Workers
from runhere.basic.problems import ListingError
from runhere.basic.program import Program
from runhere.errors import RunHereError
from runhere.lesson.tries import Try
from runhere.machine.files.programs import with_basic


@dataclass
class Trial:
    entry: Entry
    clear: bool
    tries: dict[int, Try] = field(default_factory=dict)  # by their place in the file
    source: Source | None = None
    refused: Written | None = None  # in place of that, a listing that is wrong on purpose
    solution: Program | None = None
    previous: bytes = b""
    own: Outcome | None = None
    judged: dict[int, Played] = field(default_factory=dict)  # the solution's, if there is one
    failures: dict[int, str] = field(default_factory=dict)

    @property
    def mending(self) -> bool:
        return "solution" in self.entry.values or self.entry.values.get("broken", False)


def read_trials(folder: Folder, workers: Workers) -> dict[Entry, Trial]:
    lessons = [entry for entry in folder.chosen if entry.program and not entry.is_match]
    trials, files = {}, {}
    for entry in lessons:
        clear = folder.version > 1 and any(suffix(file) == ".bas" for file in entry.files)
        trials[entry] = Trial(entry, clear, _tries(entry, clear, folder.version))
        for role, (file, owner) in _programs(entry).items():
            with entry.noting_errors():
                dialect = owner.values.get("dialect")
                files[entry, role] = Written(folder.files.read(file), str(file), dialect)
    sources = workers.map(read, list(files.values()), "Reading")
    for ((entry, role), written), source in zip(files.items(), sources, strict=True):
        _take(trials[entry], role, written, source)
    for entry in lessons:
        if entry.previous and not entry.previous.program:
            entry.fault(("previous",), "this holds no BASIC program to compare with")
    return trials


def expect_pictures(trial: Trial, folder: Folder) -> None:
    """Give each try the picture that it names."""
    for index, name in picture_names(trial).items():
        with trial.entry.noting_errors(("try", index, "picture")):
            file = Attachments(folder).place(name, trial.entry.folder)
            if not folder.files.exists(file):
                raise RunHereError(f"there is no {file}: `runhere check --update` writes it")
            wanted = fingerprint(folder.files.read(file), str(file))
            trial.tries[index] = replace(trial.tries[index], picture=wanted)


def picture_names(trial: Trial) -> dict[int, str]:
    tables = {index: trial.entry.values["try"][index] for index in trial.tries}
    return {index: table["picture"] for index, table in tables.items() if "picture" in table}


def play_trials(
    pictured: dict[Entry, Collection[int]], trials: list[Trial], workers: Workers
) -> None:
    """`pictured` has the tries whose screens are wanted. An exercise shows them all."""
    jobs: list[tuple[Trial, bool, Play]] = []
    for trial in trials:
        tries, name = tuple(trial.tries.values()), str(trial.entry.program)
        wanted = trial.tries if trial.solution else pictured.get(trial.entry, ())
        places = tuple(place for place, index in enumerate(trial.tries) if index in wanted)
        if trial.source:
            own = Play(
                trial.source.program, name, trial.clear, tries, () if trial.solution else places
            )
            jobs.append((trial, False, own))
        if trial.solution:  # as the page builds it, over the rest of the lesson's tape
            tape = with_basic(trial.source.program if trial.source else None, trial.solution, name)
            jobs.append((trial, True, Play(tape, name, trial.clear, tries, places)))
    outcomes = workers.map(play, [job for _, _, job in jobs], "Checking")
    for (trial, solves, _), outcome in zip(jobs, outcomes, strict=True):
        if isinstance(outcome, RunHereError):
            trial.entry.errors.append(f"{trial.entry.solution}: " * solves + str(outcome))
            continue
        if not solves:
            trial.own = outcome
        if solves or "solution" not in trial.entry.values:
            trial.judged = dict(zip(trial.tries, outcome.tries, strict=True))


def judge(trial: Trial) -> None:
    entry, own = trial.entry, trial.own
    if entry.settings and (trial.solution or not trial.mending):
        for index, played in trial.judged.items():
            if played.faults:
                place = entry.settings.document.place(("try", index))
                told = failure(trial.tries[index], played, entry.solution)
                trial.failures[index] = f"{place}: {told}"
    if not own:
        return
    entry.warnings += own.notes
    passes = not any(played.faults for played in own.tries)
    if not trial.mending:
        if own.stopped and not trial.tries:
            entry.warnings.append(f"{entry.program}: warning: {own.stopped}")
    elif entry.errors:
        pass  # a try may be missing, so nothing can be said of them all
    elif entry.solution and passes:
        message = (
            "the starter passes every try, so there is nothing to solve: add one that it fails"
        )
        entry.fault(("solution",), message)
    elif passes and (trial.tries or not own.stopped):
        how = "passes every try" if trial.tries else "runs with no error, and no try says otherwise"
        entry.fault(("broken",), f"this listing is not broken: it {how}")


def _programs(entry: Entry) -> dict[str, tuple[Path, Entry]]:
    """The files that a lesson needs, each with the lesson whose dialect it is in."""
    files = {"own": (entry.program, entry), "solution": (entry.solution, entry)}
    if previous := entry.previous:
        files["previous"] = previous.program, previous if previous.name else entry
    return {role: (file, owner) for role, (file, owner) in files.items() if file}


def _take(trial: Trial, role: str, file: Written, source: Source | RunHereError) -> None:
    entry = trial.entry
    if isinstance(source, RunHereError):
        owner = {"own": entry, "previous": entry.previous}.get(role)
        if not (owner and isinstance(source, ListingError)):
            entry.errors.append(str(source))
        elif not owner.values.get("broken"):
            entry.errors.append(str(source))
            if owner is entry and entry.solution:
                entry.fault(("solution",), "if the starter is wrong on purpose, add broken = true")
        elif owner is entry:
            trial.refused = file
        else:
            entry.fault(("previous",), "this listing is broken, so it cannot be compared with")
        return
    entry.warnings += source.warnings
    if role == "own":
        trial.source = source
    elif not source.lines:
        entry.fault((role,), "this holds no BASIC program to compare with")
    elif role == "solution":
        trial.solution = source.basic
    else:
        trial.previous = source.lines


def _tries(entry: Entry, clear: bool, version: int) -> dict[int, Try]:
    """With what the course and the lesson say for them all."""
    tries = {}
    for index, attempt in entry.settings.tries.items() if entry.settings else ():
        queue = entry.values["try"][index].get("queue", entry.values.get("queue", True))
        tries[index] = replace(attempt, queue=queue, clear=clear, printed_only=version > 1)
    return tries
