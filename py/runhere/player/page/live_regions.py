"""A screen reader speaks a live region only when it changes, so a repeat must look new."""

from runhere.player import protocol as events

# The regions that answer an event, and so speak again if it is repeated with the same outcome
ANSWERS: dict[type[events.Event], tuple[str, ...]] = {
    events.Hint: ("hint",),
    events.PasteOnScreen: ("typing-notice",),
    events.OpenFile: ("fault",),
    events.DownloadSaved: ("download-notice",),
    events.DownloadTape: ("download-note",),
    events.Share: ("share-note",),
    events.Renumber: ("editor-news",),
    events.RunChanges: ("problems",),
    events.Check: ("marks", "exercise-news"),
    events.StepBack: ("place",),
    events.WhatWrote: ("place", "chosen"),
    events.SetVariable: ("variable-news",),
}


def as_change(before: str, message: str) -> str:
    """The message, with a no-break space after it if it would otherwise be no change."""
    return f"{message}\xa0" if message == before else message
