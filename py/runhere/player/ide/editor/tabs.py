"""The buttons that choose which of a program's files the editor shows."""

from html import escape

from runhere.player.document.sheet import Sheet


def tabs_html(sheet: Sheet) -> str:
    """A button for each file of source, or nothing if there is only one."""
    document = sheet.document
    paths = document.revision.texts
    return "".join(
        f'<button data-do="choose_file" data-file="{escape(path)}"'
        f' aria-pressed="{str(path == sheet.file).lower()}">'
        f"{escape(path or document.origin.name)}</button>"
        for path in (paths if len(paths) > 1 else ())
    )
