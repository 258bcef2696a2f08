"""A course as pages. They are whole before any script runs, with the first screen as a picture."""

from collections.abc import Iterator
from dataclasses import replace

from rcssmin import cssmin

from runhere.course.checks.steps import blank_screen
from runhere.course.head_start.machines import Loading, StoredMachine, store
from runhere.course.head_start.tables import shared_files
from runhere.course.model import Course, Lesson, Page, Section, Shot, asset_path
from runhere.course.pages.navigation import Link, PagePosition, places
from runhere.course.pages.rendering import Card, Job, Site, play_page, render
from runhere.course.pages.work import work_script
from runhere.course.workers import Workers
from runhere.errors import RunHereError
from runhere.languages.file_names import stem
from runhere.player.pad import JOYSTICK
from runhere.runtime import WEB
from runhere.runtime.scripts import joined

_STYLES = ("style.css", "book.css", "exercise.css")
_SCRIPTS = {  # each with the module that it starts from
    "page.js": "player/page/main.js",
    "too-old.js": "player/page/too-old.js",
    "course.js": "course/contents.js",
}


def site_files(
    course: Course, runtime_name: str, workers: Workers | None = None
) -> Iterator[tuple[str, bytes]]:
    """Each file of the site but the runtime's, with its path."""
    workers = workers or Workers()
    assets = {}
    for name, content in _assets(course).items():
        assets[name.partition(".")[0]] = path = asset_path(name, content)
        yield path, content
    yield from course.files.items()
    yield from dict(_lessons_files(course)).items()  # many have the same first screen
    machines = _stored_machines(course, workers)
    yield from {each.path: each.difference for each in machines.values()}.items()

    look = course.language, course.words, course.logo, course.stylesheet
    site = Site(course.title, *look, assets, f"runtime/{runtime_name}")
    yield "play.html", play_page(site)
    pages, where = {page.name: page for page in course.walk()}, places(course)
    jobs = [_job(site, page, where[name], pages, machines) for name, page in pages.items()]
    for files in workers.map(render, jobs, "Building"):
        if isinstance(files, RunHereError):
            raise files
        yield from files.items()


def _assets(course: Course) -> dict[str, bytes]:
    """The files that all pages share, by name."""
    return {
        **{name: cssmin((WEB / "styles" / name).read_bytes()) for name in _STYLES},
        **{name: joined(WEB / module) for name, module in _SCRIPTS.items()},
        **shared_files(),
        "work.js": work_script(course),
        "icon.svg": (WEB / "styles/icon.svg").read_bytes(),
        "blank.png": blank_screen().png,
    }


def _lessons_files(course: Course) -> Iterator[tuple[str, bytes]]:
    """What a page runs or shows is named by its content, so no cache can pair it with another's."""
    for lesson in course.lessons:
        if lesson.file_name:
            yield f"{lesson.name}/{lesson.file_name}", lesson.data  # for download
            yield f"{lesson.name}/screen.png", lesson.picture  # and for other people's pages
            yield lesson.program_path, lesson.data
        if lesson.source and lesson.source.tape:
            yield f"{lesson.name}/{stem(lesson.file_name)}.tap", lesson.source.tape
        for shot in (Shot(lesson.picture), *lesson.shots.values()):
            if shot.png:
                yield shot.path, shot.png


def _stored_machines(course: Course, workers: Workers) -> dict[str, StoredMachine]:
    """Each lesson's loaded machine, except where it cannot load or needs a joystick."""
    lessons = [each for each in course.lessons if each.file_name and each.pad != JOYSTICK]
    jobs = [
        Loading(each.data, each.file_name, each.is_listing, each.queue, each.files)
        for each in lessons
    ]
    found = zip(lessons, workers.map(store, jobs, "Loading"), strict=True)
    return {lesson.name: each for lesson, each in found if isinstance(each, StoredMachine)}


def _job(
    site: Site,
    page: Lesson | Section,
    place: PagePosition,
    pages: dict[str, Lesson | Section],
    machines: dict[str, StoredMachine],
) -> Job:
    names = list(page.prose.players.values()) if page.prose else []
    if isinstance(page, Section):
        lesson = _at_the_front(page, [pages[name] for name in names]) if not page.name else None
        cards = tuple(map(_card, page.children))
    else:
        lesson, cards = page if page.plays else None, ()
    if lesson and lesson.previous_name:
        names.append(lesson.previous_name)
    bare = Page(
        name=page.name,
        title=page.title,
        summary=page.summary,
        prose=page.prose,
        is_draft=page.is_draft,
    )
    player = lesson and replace(lesson, prose=None)
    links = {name: Link.to(pages[name]) for name in names}
    stored = machines.get(lesson.name) if lesson else None
    return Job(site, bare, isinstance(page, Lesson), place, player, stored, cards, links)


def _at_the_front(course: Section, named: list[Lesson | Section]) -> Lesson | None:
    """The lesson that the home page plays: the first named, or of all, that is no exercise."""
    lessons = (each for each in named or course.lessons if isinstance(each, Lesson))
    return next((each for each in lessons if each.plays and not each.is_exercise), None)


def _card(page: Lesson | Section) -> Card:
    lessons = page.lessons if isinstance(page, Section) else (page,)
    picture = next(filter(None, map(_picture, lessons)), None)
    plays, names = any(each.plays for each in lessons), tuple(each.name for each in lessons)
    return Card(Link.to(page), page.summary, picture, plays, names)


def _picture(lesson: Lesson) -> str | None:
    """The picture for a lesson's card: the first in its prose, or else its first screen."""
    shown = [lesson.shots[index] for index in lesson.prose.screens.values()] if lesson.prose else []
    return [*shown, Shot(lesson.picture)][0].path if lesson.picture else None
