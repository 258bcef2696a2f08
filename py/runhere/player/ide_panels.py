"""The listing and its tools, in the order in which they hear of an event."""

from urllib.parse import urljoin

from runhere.player.ide.downloads import Downloads
from runhere.player.ide.editor.panel import Editor
from runhere.player.ide.exercise.failures import Failures
from runhere.player.ide.exercise.help import Help
from runhere.player.ide.exercise.tries import Tries
from runhere.player.ide.listing import ListingPanel
from runhere.player.ide.saving import Saving
from runhere.player.ide.share import Sharing
from runhere.player.ide.status import Status
from runhere.player.ide.versions import Versions
from runhere.player.ide.watch.panel import Watch
from runhere.player.marking import Marking
from runhere.player.protocol import Open
from runhere.player.view import Panel
from runhere.player.workspace import Workspace


def ide_panels(workspace: Workspace, marking: Marking, opening: Open) -> list[Panel]:
    lesson, editor = opening.lesson, Editor(workspace, opening)
    exercise = [Failures(marking), Help(workspace, marking, lesson)] if lesson.is_exercise else []
    return [
        Status(workspace),
        Versions(workspace),
        editor,
        ListingPanel(workspace, opening, lambda: editor.open),
        Watch(workspace),
        Tries(workspace, marking, lesson.is_exercise),
        *exercise,
        Sharing(workspace, urljoin(opening.home, lesson.play)),
        Downloads(workspace),
        Saving(workspace),
    ]
