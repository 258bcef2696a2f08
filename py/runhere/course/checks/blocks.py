"""What each block that shows a program asks for, read from its arguments and checked."""

import re
from pathlib import Path
from typing import NamedTuple

from runhere.course.checks.captures import Capture, Crop, Output
from runhere.course.checks.predictions import Predict
from runhere.course.checks.programs import program_file
from runhere.course.checks.steps import ProgramFile
from runhere.course.prose.arguments import Arguments, read_arguments
from runhere.course.prose.excerpts import NUMBERS
from runhere.course.prose.graphics import LETTERS
from runhere.course.reading.attachments import Attachments
from runhere.course.reading.entries import Entry
from runhere.course.reading.files import PROGRAMS, suffix
from runhere.course.reading.folder import Folder
from runhere.course.settings.schema import try_key
from runhere.course.settings.toml_file import suggestion
from runhere.course.settings.values import typable
from runhere.errors import RunHereError
from runhere.hardware.screen_layout import COLUMNS
from runhere.machine.key_text import MAX_FRAMES
from runhere.machine.loading import SEEDS
from runhere.machine.rom48.display import ROWS

ZOOMS = range(1, 17)
RUN_OPTIONS = ("keys", "buttons", "pad", "open", "id", "expect", "broken")
_PLAY_OPTIONS = ("keys", "frames", "seed", "broken")


class ShowListing(NamedTuple):
    """`listing FILE RANGE`"""

    file: ProgramFile
    wanted: str


class ShowChanges(NamedTuple):
    """`changes OLD NEW`"""

    old: ProgramFile
    new: ProgramFile


class ShowScreen(NamedTuple):
    """`screen`, after one of the lesson's tries or after a run of its own."""

    source: int | Capture
    crop: Crop | None
    zoom: int | None


class ShowOutput(NamedTuple):
    """`sound`, or `graphics` with any letters that it names."""

    source: Capture
    letters: str = ""


class AskPrediction(NamedTuple):
    """`predict FILE`"""

    source: Predict


class RunProgram(NamedTuple):
    """`run FILE`, or a fence, which has its text in place of a file."""

    file: ProgramFile
    options: dict[str, str]
    is_fence: bool = False


Request = ShowListing | ShowChanges | ShowScreen | ShowOutput | AskPrediction | RunProgram


class BlockReader:
    """Reads the arguments of one page's blocks. Each method raises RunHereError for a mistake."""

    def __init__(self, page: Entry, folder: Folder, attachments: Attachments) -> None:
        self._page, self._folder, self._attachments = page, folder, attachments

    def listing(self, argument: str) -> ShowListing:
        """The file may be left out, and a name with spaces needs quotes only before a range."""
        words = read_arguments(argument).words
        if self._exists(" ".join(words)):
            words = [" ".join(words)]
        is_range = NUMBERS.fullmatch(words[0]) or suffix(Path(words[0])) == ""
        has_no_file = self._page.program or NUMBERS.fullmatch(words[0])
        if is_range and has_no_file and not self._exists(words[0]):
            words.insert(0, "")
        return ShowListing(self._file(words[0], "listing"), " ".join(words[1:]))

    def changes(self, argument: str) -> ShowChanges:
        """One file alone is compared with the page's own program."""
        words = read_arguments(argument).words
        if len(words) > 2:
            raise RunHereError("changes takes two files. Put a name that has spaces in quotes")
        old, new, *_ = *words, ""
        return ShowChanges(self._file(old, "changes"), self._file(new, "changes"))

    def screen(self, argument: str) -> ShowScreen | None:
        """A try's name may hold anything, so it is looked for before any option is."""
        if (index := self._try_called(argument)) is not None:
            return ShowScreen(index, None, None)
        given = read_arguments(argument, (*_PLAY_OPTIONS, "crop", "zoom"))
        view = _crop(given.options.get("crop")), given.number("zoom", ZOOMS)
        if (index := self._try_called(given.subject)) is not None:
            if option := next((each for each in _PLAY_OPTIONS if each in given.options), None):
                raise RunHereError(f"a try has its own {option}, so leave that out here")
            return ShowScreen(index, *view)
        is_file = suffix(Path(given.subject)) in PROGRAMS or self._exists(given.subject)
        if given.subject and not is_file and self._page.has_errors:
            return None  # Its tries may be in settings that could not be read.
        if given.subject and not is_file:
            close = suggestion(given.subject, self._try_names())
            raise RunHereError(
                f'this page has no try or file called "{given.subject[:100]}"{close}'
            )
        return ShowScreen(self._capture(given, "screen"), *view)

    def sound(self, argument: str) -> ShowOutput:
        """Read a `sound` block."""
        return ShowOutput(self._capture(read_arguments(argument, _PLAY_OPTIONS), "sound"))

    def graphics(self, argument: str) -> ShowOutput:
        """Read a `graphics` block."""
        given = read_arguments(argument, (*_PLAY_OPTIONS, "letters"))
        letters = re.sub(r"[\s,]", "", given.options.get("letters", "").lower())
        letters = re.sub("([a-u])-([a-u])", _letters_between, letters)
        if not set(letters) <= set(LETTERS) or ("letters" in given.options and not letters):
            raise RunHereError("letters must name UDGs from a to u, such as letters=a-d")
        return ShowOutput(self._capture(given, "graphics"), letters)

    def predict(self, argument: str) -> tuple[AskPrediction, RunProgram]:
        """The block asks its question, and then runs the same program."""
        given = read_arguments(argument, ("keys",))
        if not given.subject:
            raise RunHereError("predict needs its program after its name, on this row")
        if (
            self._folder.named(given.subject, self._page.folder) is self._page
            and self._page.program
        ):
            advice = "name another file, such as one whose name begins with _"
            raise RunHereError(f"this page's own player shows what that prints: {advice}")
        file = self._file(given.subject, "predict")
        return AskPrediction(Predict(file, _keys(given))), RunProgram(file, given.options)

    def run(self, given: Arguments) -> RunProgram:
        """Read a `run` block that names a file."""
        return RunProgram(self._file(given.subject, "run"), given.options)

    def fence(self, info: str, text: str) -> RunProgram:
        """`info` is the language's extension, and then what follows the word `run`."""
        extension, _, options = info.partition(" ")
        given = read_arguments(options, RUN_OPTIONS)
        if given.words:
            close = suggestion(given.words[0], RUN_OPTIONS)
            raise RunHereError(f'"{given.words[0][:40]}" is no option of a snippet{close}')
        file = ProgramFile(text.encode(), f"snippet{extension}", None)
        return RunProgram(file, given.options, is_fence=True)

    def _capture(self, given: Arguments, wanted: Output) -> Capture:
        keys = _keys(given)
        frames, seed = given.number("frames", range(MAX_FRAMES + 1)), given.number("seed", SEEDS)
        lesson = (
            self._folder.named(given.subject, self._page.folder) if given.subject else self._page
        )
        # A lesson's own check says whether it may stop with an error before any key.
        is_meant = lesson and (lesson.is_broken or not keys)
        may_fail = "broken" in given.options or bool(is_meant)
        return Capture(self._file(given.subject, wanted), wanted, keys, frames, seed or 0, may_fail)

    def _try_names(self) -> list[str]:
        return [str(table.get("name", "")) for table in self._page.values.get("try", ())]

    def _try_called(self, name: str) -> int | None:
        keys, page = list(map(try_key, self._try_names())), self._page
        if not name or try_key(name) not in keys:
            return None
        if page.is_broken and "solution" not in page.values:
            raise RunHereError("this listing is wrong on purpose, so its screen needs a solution")
        index = keys.index(try_key(name))
        if page.values["try"][index].get("private"):
            raise RunHereError("that try is private, so no page can show its screen")
        return index

    def _exists(self, name: str) -> bool:
        folder, here = self._folder, self._page.folder
        is_lesson = (entry := folder.named(name, here)) and entry.program
        return bool(name) and bool(is_lesson or folder.files.exists(folder.place(name, here)))

    def _file(self, name: str, block: str) -> ProgramFile:
        """The file or the lesson of that name, or with no name the page's own program."""
        page, folder = self._page, self._folder
        entry = folder.program(name, page.folder) if name else page
        check_not_draft(entry, page)
        if not entry.program:
            whose = "that" if name else "this"
            raise RunHereError(f"{whose} page has no program: name a file after {block}")
        self._attachments.sources |= {entry.program, *folder.includes(entry.program).paths}
        return program_file(entry, page, folder)


def check_not_draft(page: Entry, linked_from: Entry) -> None:
    """A preview has the drafts, but must refuse what `site` would."""
    if page.is_draft and page.name and not linked_from.is_draft:
        raise RunHereError(f"{page.name} is a draft, so only another draft may lead to it")


def _keys(given: Arguments) -> str:
    keys = given.options.get("keys", "")
    if fault := typable(keys):
        raise RunHereError(f"keys {fault}")
    return keys


def _letters_between(ends: re.Match[str]) -> str:
    return LETTERS[LETTERS.index(ends[1]) : LETTERS.index(ends[2]) + 1] or "-"


def _crop(text: str | None) -> Crop | None:
    if text is None:
        return None
    numbers = re.fullmatch(r"[\s,-]+".join(["([0-9]{1,2})"] * 4), text.strip())
    crop = numbers and Crop(*map(int, numbers.groups()))
    if not (crop and crop.top <= crop.bottom < ROWS and crop.left <= crop.right < COLUMNS):
        whole = f"0,0-{ROWS - 1},{COLUMNS - 1}"
        raise RunHereError(f"crop must give the row and column of two corners, within {whole}")
    return crop
