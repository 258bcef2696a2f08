"""A course as pages. They are whole before any script runs, with the first screen as a picture."""

import hashlib
from collections.abc import Iterator
from functools import cache
from typing import Any
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from runhere.author.course.model import Course, Lesson
from runhere.author.pages.content import AMSTRAD, lesson_content, player_config, shared_content
from runhere.author.runtime import WEB
from runhere.machine.power import new_machine
from runhere.machine.screen import Screen

_ASSETS = ("style.css", "page.js", "ide.js", "icon.svg")
_PLAY = Lesson(name="play", title="Run a Spectrum program")


@cache
def _templates() -> Environment:
    return Environment(
        loader=FileSystemLoader(WEB / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def site_files(course: Course, runtime_name: str) -> Iterator[tuple[str, bytes]]:
    """Each file of the site but the runtime's, with its path."""
    contents = {name: (WEB / name).read_bytes() for name in _ASSETS}
    assets = {}
    for name, content in (contents | {"blank.png": Screen(new_machine()).png()}).items():
        role = name.partition(".")[0]
        assets[role] = f"assets/{hashlib.sha256(content).hexdigest()[:10]}-{name}"
        yield assets[role], content
    runtime = f"runtime/{runtime_name}"
    shared = shared_content() | {"course": course, "assets": assets, "amstrad": AMSTRAD}

    def render(template: str, lesson: Lesson, root: str, embedded: bool, **values: Any) -> bytes:
        home = f"{root}{quote(lesson.name)}/"
        config = player_config(lesson, home, f"{root}{runtime}/worker.js", embedded)
        page = {"lesson": lesson, "root": root, "embedded": embedded, "runtime": runtime}
        page |= {"config": config, "title": lesson.title, "picture": f"{home}screen.png"}
        page |= lesson_content(lesson, course, embedded)
        return _templates().get_template(template).render(shared | page | values).encode()

    yield "index.html", render("home.html", course.lessons[0], "", False, title=course.title)
    yield "play.html", render("lesson.html", _PLAY, "", True, picture=assets["blank"])
    for lesson in course.lessons:
        template = "match.html" if lesson.rules == "match" else "lesson.html"
        yield f"{lesson.name}/index.html", render(template, lesson, "../", False)
        yield f"{lesson.name}/embed.html", render(template, lesson, "../", True)
        if lesson.file_name:
            yield f"{lesson.name}/{lesson.file_name}", lesson.data
            yield f"{lesson.name}/screen.png", lesson.picture
