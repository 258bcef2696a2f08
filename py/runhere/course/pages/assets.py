"""The files that all of a site's pages share."""

from rcssmin import cssmin

from runhere.course.checks.steps import blank_screen
from runhere.course.head_start.tables import shared_files
from runhere.course.model import Course, asset_path
from runhere.course.pages.element import element_files
from runhere.course.pages.rendering import Site, play_page
from runhere.course.reading.names import ELEMENT_SCRIPT
from runhere.player.document.keys import checksum
from runhere.runtime import WEB
from runhere.runtime.scripts import joined


def player_files(
    course: Course, runtime_name: str, more: dict[str, bytes], *, stores_snippets: bool
) -> tuple[Site, dict[str, bytes]]:
    """All that play.html and the element need but the runtime, with `more` assets, by their paths.

    The `Site` says where each asset is.
    """
    assets = {
        "style.css": _stylesheet("style.css"),
        "page.js": joined(WEB / "player/page/main.js"),
        "too-old.js": joined(WEB / "player/page/too-old.js"),
        "icon.svg": (WEB / "styles/icon.svg").read_bytes(),
        "blank.png": blank_screen().png,
        **shared_files(),
        **more,
    }
    paths = {name: asset_path(name, content) for name, content in assets.items()}
    by_stem = {name.partition(".")[0]: path for name, path in paths.items()}
    look = course.language, course.words, course.logo, course.stylesheet
    site = Site(course.title, *look, by_stem, f"runtime/{runtime_name}")
    files = {paths[name]: content for name, content in assets.items()}
    files |= element_files(site, stores_snippets=stores_snippets)
    # Its address changes with it, so that a cache cannot pair a page with an older one.
    site.assets["element"] = f"{ELEMENT_SCRIPT}?{checksum(files[ELEMENT_SCRIPT])}"
    return site, files | {"play.html": play_page(site)}


def book_assets() -> dict[str, bytes]:
    """What a course's pages need beyond a player, by name."""
    return {
        "book.css": _stylesheet(
            "prose.css", "book.css", "columns.css", "search.css", "hand-in.css", "print.css"
        ),
        "exercise.css": _stylesheet("exercise.css"),
        "asking.css": _stylesheet("questions.css"),
        "questions.js": joined(WEB / "course/questions/main.js"),
        "course.js": joined(WEB / "course/main.js"),
        "ticks.js": joined(WEB / "course/embedded.js"),
    }


def _stylesheet(*names: str) -> bytes:
    minified: bytes = cssmin(b"".join((WEB / "styles" / name).read_bytes() for name in names))
    return minified
