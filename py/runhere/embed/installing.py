"""Checking all of a site's elements and then, only if all pass, installing what they need."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from runhere.cache import digest
from runhere.console import print_message
from runhere.course.building import runtime_files
from runhere.course.model import Course, Shot, Snippet
from runhere.course.pages.assets import player_files
from runhere.course.publish.output import publish, written_in
from runhere.course.reading.names import ELEMENT_SCRIPT
from runhere.course.snippets.checks import SnippetCheck, check_snippets
from runhere.course.snippets.stored import Storing, store_snippet
from runhere.course.workers import Workers
from runhere.diagnostics import Diagnostic, Diagnostics
from runhere.disk import is_inside, write_file
from runhere.embed.elements import ElementPlace, ElementReader
from runhere.embed.folder import SiteFolder
from runhere.embed.page import INSTALLED, read_page
from runhere.errors import RunHereError

NO_ELEMENT = (
    "no page here has a <run-here> element. Give the folder that your generator wrote, and see "
    "that the generator keeps raw HTML."
)
AT_THE_TOP = (
    "this page cannot have a relative address for the script, so the site is taken to be at the "
    "top of its host; give --base / if it is, or else its sub-path"
)


class Embedded(NamedTuple):
    """How much a site holds."""

    pages: int  # that have an element
    elements: int
    played: int  # the others run a lesson, or a file that is not in the folder


class Survey:
    """What a site's pages ask for. Each page is parsed once, and its tree is not kept."""

    def __init__(self, folder: SiteFolder, runtime: str, script_version: str) -> None:
        self.found = Diagnostics()
        self.checks: dict[ElementPlace, SnippetCheck] = {}
        self.changes: dict[Path, bytes] = {}
        self.counts: list[int] = []  # of the elements, for each page that has one or the script
        self._folder, self._runtime, self._version = folder, runtime, script_version
        for path in folder.pages(self.found):
            with self.found.catching(path):
                try:
                    self._read(path)
                except RecursionError:
                    raise RunHereError("its tags are nested too deeply to be read") from None

    def _read(self, path: Path) -> None:
        page, folder = read_page(path), self._folder
        if not page or not (page.elements or page.has_authors_script):
            return
        self.counts.append(len(page.elements))
        self.checks.update(ElementReader(page, folder, self._runtime, self.found).checks())
        if folder.needs_top(page) and not (folder.base or page.has_authors_script):
            self.found.extend([Diagnostic.about(path, AT_THE_TOP, "warning")])
        data = page.with_script(f"{folder.script_address(page)}?{self._version}")
        if data != page.source.data:
            self.changes[path] = data


def embed(folder: SiteFolder, wording: Course) -> Embedded:
    """Raises RunHereError with all that is wrong, and then nothing has been changed.

    The element takes its language and its words from `wording`.
    """
    out = _install_folder(folder.path)
    runtime, files = runtime_files()
    site, player = player_files(wording, runtime, {}, stores_snippets=True)
    survey = Survey(folder, runtime, digest([player[ELEMENT_SCRIPT]]))
    with Workers(folder.path) as workers:
        passed = dict(_first_screens(survey, workers))
        print_message(*survey.found.warnings)
        survey.found.raise_errors()
        if not survey.counts:
            raise RunHereError(f"{folder.path}: {NO_ELEMENT}")
        jobs = [Storing(*each, site.runtime, wording.words) for each in passed.items()]
        for stored in workers.map(store_snippet, jobs, "Storing"):
            if isinstance(stored, RunHereError):
                raise stored
            files |= stored
    publish((files | player).items(), out)  # first, so that no page asks for what is not there
    for path, data in survey.changes.items():
        mode = path.stat().st_mode
        write_file(path, data)
        path.chmod(mode)
    return Embedded(sum(map(bool, survey.counts)), sum(survey.counts), len(survey.checks))


def _install_folder(site: Path) -> Path:
    out = site / INSTALLED
    if not site.is_dir():
        raise RunHereError(f"{site} is not a folder")
    if not is_inside(out, site):
        raise RunHereError(f"{out} is a link that leads out of {site}: remove it")
    if out / "index.html" in written_in(out):
        raise RunHereError(f"{out} holds a course, and embed needs that folder: build it elsewhere")
    return out


def _first_screens(survey: Survey, workers: Workers) -> Iterator[tuple[Snippet, Shot]]:
    """Play the snippets, and add what is wrong to the survey. Gives each code block that starts."""
    verdicts = check_snippets(list(survey.checks.values()), workers)
    for (place, check), verdict in zip(survey.checks.items(), verdicts, strict=True):
        survey.found.extend(place.holding(each, check) for each in verdict.diagnostics)
        if check.snippet and verdict.first:
            yield check.snippet, verdict.first
