"""The parts of a page that plays a Spectrum program, and how they are joined."""

from __future__ import annotations

from typing import TYPE_CHECKING

from runhere.machine.power import new_machine
from runhere.player.controls import Controls
from runhere.player.hands import Hands
from runhere.player.host import Host
from runhere.player.narrator import Narrator
from runhere.player.runner import Runner
from runhere.player.sources import Sources
from runhere.player.view import Event, Part, View

if TYPE_CHECKING:
    from runhere.player.editor import Editor


def player_parts(view: View, opening: Event) -> list[Part]:
    """In the order in which they hear of an event: input first, and output last."""
    engine = "python" if opening["query"].get("engine") == "python" else "compiled"
    runner = Runner(new_machine(engine))
    hands = Hands(view, runner)
    editor, bench = _bench(view, hands, opening) if opening["bench"] else (None, [])
    sources = Sources(view, runner, editor)
    parts = [sources, Host(sources, hands), hands, Controls(view, runner), *bench]
    if rules := opening["lesson"]["rules"]:
        from runhere.player.guides import GUIDES

        guide = GUIDES[rules](view, hands)
        return [*parts, guide, Narrator(view, runner, guide.commentary)]
    return [*parts, Narrator(view, runner, lambda: None)]


def _bench(view: View, hands: Hands, opening: Event) -> tuple[Editor, list[Part]]:
    """The listing and its tools, which a plain embed does without."""
    from urllib.parse import urlsplit

    from runhere.lesson.tries import Try
    from runhere.player.drafts import Drafts
    from runhere.player.editor import Editor
    from runhere.player.exercises import Exercises
    from runhere.player.keepsakes import Keepsakes
    from runhere.player.listing import Listing
    from runhere.player.watch import Watch

    lesson = opening["lesson"]
    listing = Listing(view, hands.runner)
    exercises = Exercises(view, hands, [Try(**attempt) for attempt in lesson["tries"]])
    home = urlsplit(opening["home"]).path
    editor = Editor(listing, exercises, Drafts(view, opening["stored"], home))
    return editor, [exercises, listing, editor, Keepsakes(editor), Watch(listing)]
