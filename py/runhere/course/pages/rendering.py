"""One page's HTML, from all that it depends on and no more. `render` is a step for `Workers`."""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import jinja2
from jinja2 import DictLoader, Environment, ModuleLoader, StrictUndefined
from markupsafe import Markup

from runhere.cache import cached_folder, files_in
from runhere.course.exhibits import Picture
from runhere.course.head_start.machines import StoredMachine
from runhere.course.model import Lesson, Page, Shot
from runhere.course.pages.blocks import PLAYER, Blocks
from runhere.course.pages.content import LessonContent, shared_content
from runhere.course.pages.hand_in import exercise_entry
from runhere.course.pages.navigation import Link, PagePosition
from runhere.course.pages.passages import passages_of
from runhere.course.pages.questions import questions_table
from runhere.course.pages.search import index_entry
from runhere.course.prose.html import Html, to_html
from runhere.messages import translate, translated
from runhere.runtime import WEB

MOST_CARDS = 12  # a longer list is of titles alone
SIDEBAR_LEVELS = (2, 3)  # of the headings that the contents list
_CONTROL_CODE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f]")


class Site(NamedTuple):
    """The settings and shared files that every page of a site depends on."""

    title: str  # empty for the files that `runhere embed` installs, which belong to no course
    language: str
    words: dict[str, str]
    logo: str
    stylesheet: str
    assets: dict[str, str]
    runtime: str
    url: str = ""  # where it is published, if the course says
    has_exercises: bool = False
    has_questions: bool = False


class Card(NamedTuple):
    """A lesson or a section, in its section's list."""

    link: Link
    summary: str
    picture: str | None  # its path in the site
    plays: bool  # with no picture, that is the match
    lessons: tuple[str, ...]


class Job(NamedTuple):
    """All that a worker process needs to render one page."""

    site: Site
    page: Page
    is_lesson: bool  # or else a section
    place: PagePosition
    lesson: Lesson | None  # whose player it holds
    stored: StoredMachine | None  # and that lesson's machine, for a head start
    cards: tuple[Card, ...]
    links: dict[str, Link]  # to the lessons that it names
    pictures: dict[str, Picture | None]  # and their first screens


class Rendered(NamedTuple):
    """All that is made from one page."""

    files: dict[str, bytes]  # by their paths
    search_entry: bytes
    exercise: dict[str, Any] | None  # its entry in the list of those, if it is one


def render(job: Job) -> Rendered:
    """Render a page, its embed if it has one, and its part of the search index."""
    page, lesson = job.page, job.lesson
    folder = f"{page.name}/".lstrip("/")
    with translated(job.site.words):
        values = _values(job.site, "../" * folder.count("/"), lesson, job.links, job.stored)
        values |= {"page": page, "place": job.place, "cards": job.cards}
        own = lesson is not None and lesson.name == page.name
        prose = _prose_html(job, values)
        before, placed, after = prose.body.partition(PLAYER)
        if not (placed or job.is_lesson):  # the home page's player then comes first
            before, after = after, before
        values |= {"prose": prose, "before": before, "after": after, "own": own}
        values |= {"is_lesson": job.is_lesson, "has_elements": "<run-here" in prose.body}
        if page.questions:
            values["questions"] = questions_table(page, job.is_lesson, has_program=own)
        passages = passages_of(Markup("<p>{}</p>").format(page.summary) + prose.body)
        values["headings"] = [each for each in passages if each.level in SIDEBAR_LEVELS]
        template = "lesson.html" if job.is_lesson else "section.html"
        files = {f"{folder}index.html": _fill(template, values, embedded=False)}
        if own:
            files[f"{folder}embed.html"] = _fill("embed.html", values, embedded=True)
        listing = values["content"].shown.html if own else ""
        exercise = exercise_entry(lesson) if lesson and lesson.is_exercise else None
        return Rendered(files, index_entry(quote(folder), page.title, passages, listing), exercise)


def without_control_codes(html: str) -> str:
    """Replace each control code, which HTML forbids, with a space."""
    return _CONTROL_CODE.sub(" ", html)


def play_page(site: Site) -> bytes:
    """Render play.html, the player that belongs to no lesson."""
    return _without_lesson(site, "embed.html", is_play_page=True)


def element_desk(site: Site) -> str:
    """Render the player and the editor that a `<run-here>` element shows for a snippet."""
    return _without_lesson(site, "desk.html", is_play_page=False).decode()


def element_row(site: Site) -> str:
    """Render what a `<run-here>` element shows until it is pressed."""
    with translated(site.words):
        return _templates().get_template("element.html").render(course=site)


def _without_lesson(site: Site, template: str, *, is_play_page: bool) -> bytes:
    with translated(site.words):
        lesson = Lesson(name="play", title=translate("play_title"))
        values = _values(site, "", lesson, {}, None)
        values |= {"page": lesson, "picture": site.assets["blank"], "is_play_page": is_play_page}
        return _fill(template, values, embedded=True)


@cache
def _templates() -> Environment:
    """The compiled templates. Compiling is as slow as a small rebuild, so it is cached."""
    folder = WEB / "templates"
    written = Environment(
        loader=DictLoader({file.name: _unindented(file) for file in files_in(folder)}),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    sources = [file.read_bytes() for file in (Path(__file__), *files_in(folder))]
    compiled = cached_folder(
        "templates",
        [*sources, jinja2.__version__],
        lambda out: written.compile_templates(out, zip=None, ignore_errors=False),
    )
    templates = written.overlay(loader=ModuleLoader(compiled), auto_reload=False)
    templates.globals |= shared_content() | {
        "most_cards": MOST_CARDS,
        "is_play_page": False,
        "has_elements": False,
        "questions": None,
    }
    return templates


def _unindented(template: Path) -> str:
    """A template with each indent cut to one space, so that an embed downloads sooner."""
    return re.sub(r"(?m)^ +", " ", template.read_text(encoding="utf-8"))


def _values(
    site: Site,
    root: str,
    lesson: Lesson | None,
    links: dict[str, Link],
    stored: StoredMachine | None,
) -> dict[str, Any]:
    def address(name: str, file: str = "index.html") -> str:
        return root + quote(f"{name}/{file}".lstrip("/"))

    values = {"course": site, "assets": site.assets, "root": root, "address": address}
    values["lesson"] = lesson
    if not lesson:
        return values
    home, previous = address(lesson.name, ""), links.get(lesson.previous_name)
    return values | {
        "home": home,
        "picture": root + Shot(lesson.picture).path,
        "previous": previous,
        "content": LessonContent(lesson, stored),
    }


def _fill(template: str, values: dict[str, Any], embedded: bool) -> bytes:
    values = values | {"embedded": embedded}
    if content := values.get("content"):
        site = values["course"]
        values |= content.for_the_player(embedded)
        values["config"] = content.config(values["root"], site.runtime, site.words, embedded)
    return without_control_codes(_templates().get_template(template).render(values)).encode()


def _prose_html(job: Job, values: dict[str, Any]) -> Html:
    if not (prose := job.page.prose):
        return Html(Markup(), "", Markup())
    macros = (
        _templates().get_template("blocks.html").make_module(values | {"pictures": job.pictures})
    )
    own = (job.lesson, values["content"]) if job.lesson else None
    return to_html(prose, values["root"], Blocks(macros, prose, own, job.links).draw)
