"""The row of the editor at which a run has failed."""

from runhere.diagnostics import Diagnostic
from runhere.languages.bundles import MAIN
from runhere.player.workspace import Workspace


def run_fault(workspace: Workspace) -> Diagnostic | None:
    """The error or the crash, for as long as the text is the one that ran."""
    emulator, revision = workspace.emulator, workspace.document.revision
    if emulator.revision != revision:
        return None
    if ending := emulator.ending:
        file, _, row = str(ending.line).rpartition(":")
        rows = revision.texts.get(file, "").split("\n")[int(row) - 1 :] if ending.crashed else []
        return Diagnostic(file, int(row), 1, rows[0], ending.headline) if rows else None
    report, editing = emulator.machine.error, revision.origin.language.editing
    if report:
        for number, text in enumerate(revision.text.split("\n"), 1):
            if (
                text.lstrip().startswith(str(report.line))
                and editing.number_of(text) == report.line
            ):
                return Diagnostic(
                    MAIN, number, len(text) + 1, text, f"{report.code} {report.message}"
                )
    return None
