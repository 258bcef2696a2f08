"""`runhere new`: the course in `course/` beside this file, copied for an author to start from."""

from pathlib import Path

from runhere.cache import files_in
from runhere.course.reading.files import PROGRAMS, WatchedFiles, suffix
from runhere.errors import RunHereError

COURSE = Path(__file__).with_name("course")


def write(folder: Path) -> None:
    """Nothing of the author's is ever replaced."""
    targets = {folder / file.relative_to(COURSE): file for file in files_in(COURSE)}
    if folder.exists():
        ours = {target.name for target in targets}
        files, _ = WatchedFiles().within(folder)
        taken = [file for file in files if suffix(file) in PROGRAMS or file.name.lower() in ours]
        if taken := taken or [target for target in targets if target.exists()]:
            raise RunHereError(f"{taken[0]} is there already: give a new folder for the course")
    for target, file in targets.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(file.read_bytes())
