"""Which program Watch is about."""

from typing import Any

from runhere.languages.protocol import Language, ParsedProgram
from runhere.player.workspace import Workspace


def watched_program(workspace: Workspace) -> tuple[Language[Any], ParsedProgram]:
    """The program that runs or, until one does, the document's; and its language."""
    if workspace.emulator.runs:
        return workspace.emulator.followed
    revision = workspace.document.revision
    return revision.origin.language, revision.build.program
