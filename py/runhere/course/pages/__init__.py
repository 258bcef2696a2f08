"""A course as pages. They are whole before any script runs, with the first screen as a picture."""

from collections.abc import Iterator
from dataclasses import replace

from runhere.course.exhibits import Picture
from runhere.course.head_start.machines import Loading, StoredMachine, store
from runhere.course.model import Course, Lesson, Page, Section, Shot
from runhere.course.pages.assets import book_assets, player_files
from runhere.course.pages.hand_in import EXERCISES_PATH, exercise_list
from runhere.course.pages.navigation import Link, PagePosition, places
from runhere.course.pages.rendering import Card, Job, Site, render
from runhere.course.pages.search import INDEX_PATH, search_index, search_script
from runhere.course.pages.sitemap import sitemap
from runhere.course.pages.work import work_script
from runhere.course.snippets.stored import Storing, store_snippet
from runhere.course.workers import Workers
from runhere.errors import RunHereError
from runhere.hardware.monitor import HEIGHT, WIDTH
from runhere.languages.file_names import stem
from runhere.player.pad import JOYSTICK


def site_files(
    course: Course, runtime_name: str, workers: Workers | None = None
) -> Iterator[tuple[str, bytes]]:
    """Each file of the site but the runtime's, with its path."""
    workers = workers or Workers()
    own = {
        "work.js": work_script(course),
        "search.js": search_script(course.words),
        **book_assets(),
    }
    site, files = player_files(course, runtime_name, own, stores_snippets=False)
    site = site._replace(
        url=course.url,
        has_exercises=course.has_exercises,
        has_questions=any(page.questions for page in course.walk()),
    )
    yield from files.items()
    yield from sitemap(course).items()
    yield from course.files.items()
    yield from dict(_lessons_files(course)).items()  # many have the same first screen
    machines = _stored_machines(course, workers)
    yield from {each.path: each.difference for each in machines.values()}.items()
    yield from _stored_snippets(course, site, workers).items()

    pages, where = {page.name: page for page in course.walk()}, places(course)
    jobs = [_job(site, page, where[name], pages, machines) for name, page in pages.items()]
    entries, exercises = [], []
    for rendered in workers.map(render, jobs, "Building"):
        if isinstance(rendered, RunHereError):
            raise rendered
        yield from rendered.files.items()
        entries.append(rendered.search_entry)
        exercises.append(rendered.exercise)
    yield INDEX_PATH, search_index(entries)
    if course.has_exercises:
        yield EXERCISES_PATH, exercise_list(filter(None, exercises))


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
        Loading(
            each.data, each.file_name, each.is_listing, each.queue, each.files, dialect=each.dialect
        )
        for each in lessons
    ]
    found = zip(lessons, workers.map(store, jobs, "Loading"), strict=True)
    return {lesson.name: each for lesson, each in found if isinstance(each, StoredMachine)}


def _stored_snippets(course: Course, site: Site, workers: Workers) -> dict[str, bytes]:
    jobs = [Storing(snippet, first, site.runtime, site.words) for snippet, first in course.snippets]
    stored = (
        each for each in workers.map(store_snippet, jobs, "Loading") if isinstance(each, dict)
    )
    return {path: content for files in stored for path, content in files.items()}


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
        description=page.description,
        prose=page.prose,
        is_draft=page.is_draft,
    )
    player = lesson and replace(lesson, prose=None)
    links = {name: Link.to(pages[name]) for name in names}
    pictures = {name: _first_screen(pages[name]) for name in names}
    stored = machines.get(lesson.name) if lesson else None
    return Job(site, bare, isinstance(page, Lesson), place, player, stored, cards, links, pictures)


def _first_screen(page: Lesson | Section) -> Picture | None:
    if not (isinstance(page, Lesson) and page.picture):
        return None
    return Picture(Shot(page.picture).path, WIDTH, HEIGHT, page.screen)


def _at_the_front(course: Section, named: list[Lesson | Section]) -> Lesson | None:
    """The lesson that the home page plays: the first named, or of all, that is no exercise."""
    lessons = (each for each in named or course.lessons if isinstance(each, Lesson))
    return next((each for each in lessons if each.plays and not each.is_exercise), None)


def _card(page: Lesson | Section) -> Card:
    lessons = page.lessons if isinstance(page, Section) else (page,)
    picture = next(filter(None, map(_picture, lessons)), None)
    plays, names = any(each.plays for each in lessons), tuple(each.name for each in lessons)
    return Card(Link.to(page), page.summary or page.description, picture, plays, names)


def _picture(lesson: Lesson) -> str | None:
    """The picture for a lesson's card: the first in its prose, or else its first screen."""
    shown = lesson.prose.exhibits.values() if lesson.prose else ()
    whole = [each.path for each in shown if isinstance(each, Picture) and each.is_whole]
    return whole[0] if whole else Shot(lesson.picture).path if lesson.picture else None
