"""The files of the `<run-here>` element: a small script, and the player that a press fetches."""

import re

from rcssmin import cssmin

from runhere.course.model import asset_path
from runhere.course.pages.rendering import Site, element_desk, element_row
from runhere.course.pages.scripts import element_words
from runhere.course.reading.names import ELEMENT_SCRIPT
from runhere.course.snippets.blocks import SELECTORS
from runhere.course.snippets.stored import stored_folder
from runhere.hardware.beeper import SAMPLE_RATE
from runhere.messages import translated
from runhere.player.document.keys import DRAFT
from runhere.runtime import WEB
from runhere.runtime.scripts import joined, joined_module

_REM = re.compile(r"([0-9.]+)rem\b")


def element_files(site: Site, *, stores_snippets: bool) -> dict[str, bytes]:
    """The two scripts, by their paths. If the site `stores_snippets`, the player looks for them."""
    kit = {
        "markup": element_desk(site),
        "style": _style("style.css", "exercise.css", "element.css"),
        "runtime": site.runtime,
        "storedFolder": stored_folder(site.runtime),
        "storesSnippets": stores_snippets,
    }
    player = joined_module(WEB / "player/element/mount.js", KIT=kit, SELECTORS=SELECTORS)
    player_path = asset_path("element.js", player)
    with translated(site.words):
        row = {
            "markup": element_row(site),
            "style": _style("launcher.css"),
            "player": player_path,
            "draftPrefix": DRAFT,
            "sampleRate": SAMPLE_RATE,
            "words": element_words(),
        }
    script = joined(WEB / "player/element/main.js", ROW=row, SELECTORS=SELECTORS)
    return {player_path: player, ELEMENT_SCRIPT: script}


def _style(*names: str) -> str:
    """Stylesheets for a shadow root. Themes change what a rem is, so the element has its own."""
    text: str = cssmin("".join((WEB / "styles" / name).read_text("utf-8") for name in names))
    return _REM.sub(r"calc(\1*var(--rem))", text)
