"""`check --update`: writing the pictures that tries are to match."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from runhere.author.checks.trials import picture_names, play_trials, read_trials
from runhere.author.course.attachments import Attachments
from runhere.author.course.files import suffix
from runhere.author.course.folder import Folder
from runhere.author.course.pictures import fingerprint
from runhere.author.workers import Workers
from runhere.errors import RunHereError
from runhere.machine.files.disk import write_file


def update_pictures(folder: Folder, workers: Workers) -> Iterator[Path]:
    """Gives each file that it writes. Whatever is wrong is left for the check that follows."""
    trials = [each for each in read_trials(folder, workers).values() if picture_names(each)]
    play_trials({each.entry: picture_names(each) for each in trials}, trials, workers)
    done = set()  # if two tries name one file, the second must match the first
    for trial in trials:
        for index, name in picture_names(trial).items():
            played = trial.judged.get(index)
            if not played or played.faults or (trial.mending and not trial.solution):
                continue  # a screen that is known to be wrong must not become the right one
            try:
                file = Attachments(folder).place(name, trial.entry.folder)
            except RunHereError:
                continue
            data = played.screen.png if suffix(file) == ".png" else played.scr
            if file not in done and not _looks_like(file, data, folder):
                file.parent.mkdir(parents=True, exist_ok=True)
                write_file(file, data)
                yield file
            done.add(file)


def _looks_like(file: Path, data: bytes, folder: Folder) -> bool:
    with suppress(RunHereError):
        return fingerprint(folder.files.read(file), file.name) == fingerprint(data, file.name)
    return False
