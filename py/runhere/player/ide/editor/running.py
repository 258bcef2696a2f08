"""Finding and lighting the row that Watch is at, in a text that may have been edited since."""

from runhere.languages.protocol import Place
from runhere.player.difference import difference
from runhere.player.document.revision import Revision
from runhere.player.document.sheet import Sheet
from runhere.player.ide.editor.layer import CARET_ROW

RUNNING_ROW = "running-row"  # an id


def running_row(place: Place, running: Revision, sheet: Sheet) -> int | None:
    """The index of a place's row in a sheet, unless it is elsewhere or can no longer be told."""
    rows = sheet.text.split("\n")
    if not place.row:
        number_of = running.origin.language.editing.number_of
        numbered = (at for at, row in enumerate(rows) if number_of(row) == place.line)
        return max(numbered, default=None)
    file, number = place.row
    if file != sheet.file:
        return None
    before, at = running.texts.get(file, "").split("\n"), number - 1
    start, old_end, new_end = difference(before, rows)
    if not start <= at < old_end:
        return at if at < start else at + new_end - old_end
    alike = [each for each in range(start, new_end) if rows[each] == before[at]]
    return alike[0] if len(alike) == 1 else None


def lit(rows: list[str], at: int) -> tuple[list[str], str]:
    """The layer's rows with one of them lit, and that row's id."""
    has_id = f' id="{CARET_ROW}"' in rows[at].partition(">")[0]
    tag = "<div data-running" if has_id else f'<div data-running id="{RUNNING_ROW}"'
    row = tag + rows[at].removeprefix("<div")
    return [*rows[:at], row, *rows[at + 1 :]], CARET_ROW if has_id else RUNNING_ROW
