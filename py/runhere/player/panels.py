"""The panels of a page that plays a Spectrum program, and how they are joined."""

from runhere.errors import RunHereError
from runhere.player.browser import Browser
from runhere.player.document.drafts import Drafts
from runhere.player.document.origins import home_origin
from runhere.player.document.storage import Storage
from runhere.player.emulator.emulator import Emulator
from runhere.player.game import ProgramGame
from runhere.player.marking import Marking
from runhere.player.opening import addressed
from runhere.player.protocol import Fetched, Open
from runhere.player.run.address import Address
from runhere.player.run.clock import Clock
from runhere.player.run.completion import Completion
from runhere.player.run.controls import Controls
from runhere.player.run.ending import EndingPanel
from runhere.player.run.files import FilesPanel
from runhere.player.run.host import Host
from runhere.player.run.keys import KeysPanel
from runhere.player.run.narrator import Narrator
from runhere.player.run.output import OutputPanel
from runhere.player.run.spelling import Spelling
from runhere.player.view import Panel
from runhere.player.workspace import Workspace


def player_panels(
    browser: Browser,
    opening: Open,
    program: Fetched | RunHereError | None,
    game: ProgramGame | None,
) -> list[Panel]:
    """In the order in which they hear of an event: input first, and output last."""
    engine = "python" if opening.query.get("engine") == "python" else "compiled"
    home = home_origin(opening, program)
    storage = Storage(browser, opening.stored if opening.ide else None)
    drafts, emulator = (
        Drafts(browser, storage, home.key.folder),
        Emulator(browser, engine, home.program, queue=opening.lesson.queue),
    )
    first, link_problem = addressed(home, browser.moment.address, opening.ide)
    workspace = Workspace(browser, drafts, emulator, home, first, opening.ide)
    marking, ending = Marking(workspace, opening.lesson), EndingPanel(workspace)
    panels = [
        KeysPanel(workspace, opening),
        ending,
        Clock(workspace),
        Address(workspace, link_problem, framed=opening.framed),
        FilesPanel(workspace),
        marking,
        Host(workspace, marking),
        Completion(workspace, marking, opening.lesson.is_exercise),
        Controls(workspace),
        Spelling(workspace),
    ]
    if opening.ide:
        from runhere.player.ide_panels import ide_panels  # noqa: PLC0415

        panels += ide_panels(workspace, marking, opening)
    panels.append(OutputPanel(workspace))
    if not game:
        return [*panels, Narrator(workspace, ending.words, None)]
    board = game.board(workspace)
    return [*panels, board, Narrator(workspace, ending.words, board)]
