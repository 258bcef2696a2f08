"""The panels of a page that plays a Spectrum program, and how they are joined."""

from runhere.errors import RunHereError
from runhere.player.document.drafts import Drafts
from runhere.player.document.origins import home_origin
from runhere.player.document.storage import Storage
from runhere.player.emulator.emulator import Emulator
from runhere.player.game import ProgramGame
from runhere.player.marking import MarkingPanel
from runhere.player.opening import addressed
from runhere.player.page.browser import Browser
from runhere.player.page.view import Panel
from runhere.player.protocol import Fetched, Open
from runhere.player.run.address import AddressPanel
from runhere.player.run.clock import ClockPanel
from runhere.player.run.completion import CompletionPanel
from runhere.player.run.controls import ControlsPanel
from runhere.player.run.ending import EndingPanel
from runhere.player.run.files import FilesPanel
from runhere.player.run.host import HostPanel
from runhere.player.run.keys import KeysPanel
from runhere.player.run.narrator import NarratorPanel
from runhere.player.run.output import OutputPanel
from runhere.player.run.spelling import SpellingPanel
from runhere.player.workspace import Workspace


def player_panels(
    browser: Browser,
    opening: Open,
    program: Fetched | RunHereError | None,
    game: ProgramGame | None,
) -> list[Panel]:
    """Make a page's panels, in the order in which they handle an event: the clock first."""
    engine = "python" if opening.query.get("engine") == "python" else "compiled"
    if opening.element:
        from runhere.player.element import ElementPanel, read_element  # noqa: PLC0415

        home, keys = read_element(opening.element, opening, program)
        pad = keys.pad or opening.lesson.pad
    else:
        home, pad = home_origin(opening, program), opening.lesson.pad
    storage = Storage(browser, opening.stored if opening.ide else None)
    drafts = Drafts(browser, storage, home.key.folder)
    emulator = Emulator(browser, engine, home.program, queue=opening.lesson.queue)
    first, link_error = addressed(home, browser.moment.address, opening.ide)
    workspace = Workspace(browser, drafts, emulator, home, first, opening.ide, opening.lesson.name)
    marking, ending = MarkingPanel(workspace, opening.lesson), EndingPanel(workspace)
    is_exercise = opening.lesson.is_exercise
    completion = CompletionPanel(workspace, marking, is_exercise)
    panels = [
        ClockPanel(workspace),
        KeysPanel(workspace, pad, opening.query),
        ending,
        AddressPanel(workspace, link_error, framed=opening.framed),
        FilesPanel(workspace),
        marking,
        HostPanel(workspace, marking),
        completion,
        ControlsPanel(workspace),
        SpellingPanel(workspace),
    ]
    if opening.ide:
        from runhere.player.ide_panels import ide_panels  # noqa: PLC0415

        panels += ide_panels(workspace, marking, opening)
    if opening.element:
        panels.append(ElementPanel(workspace, keys, lambda: is_exercise and completion.completed))
    panels.append(OutputPanel(workspace))
    if not game:
        return [*panels, NarratorPanel(workspace, ending.message, None)]
    board = game.board(workspace)
    return [*panels, board, NarratorPanel(workspace, ending.message, board)]
