"""The panels for the listing and its tools, which a page imports only if it shows them."""

from urllib.parse import urljoin

from runhere.player.ide.downloads import DownloadsPanel
from runhere.player.ide.editor.panel import EditorPanel
from runhere.player.ide.exercise.failures import FailuresPanel
from runhere.player.ide.exercise.help import HelpPanel
from runhere.player.ide.exercise.tries import TriesPanel
from runhere.player.ide.listing import ListingPanel
from runhere.player.ide.saving import SavingPanel
from runhere.player.ide.share import SharingPanel
from runhere.player.ide.status import StatusPanel
from runhere.player.ide.versions import VersionsPanel
from runhere.player.ide.watch.panel import WatchPanel
from runhere.player.marking import MarkingPanel
from runhere.player.page.view import Panel
from runhere.player.protocol import Open
from runhere.player.workspace import Workspace


def ide_panels(workspace: Workspace, marking: MarkingPanel, opening: Open) -> list[Panel]:
    """Make the listing's panels, in the order in which they handle an event."""
    lesson, editor = opening.lesson, EditorPanel(workspace, opening)
    exercise = (
        [FailuresPanel(marking), HelpPanel(workspace, marking, lesson)]
        if lesson.is_exercise
        else []
    )
    return [
        StatusPanel(workspace),
        VersionsPanel(workspace),
        editor,
        ListingPanel(workspace, opening, lambda: editor.open),
        WatchPanel(workspace, editor),
        TriesPanel(workspace, marking, lesson.is_exercise),
        *exercise,
        SharingPanel(workspace, urljoin(opening.home, lesson.play)),
        DownloadsPanel(workspace),
        SavingPanel(workspace),
    ]
