"""A screen reader speaks a live region only when it changes, so the same news must be made new."""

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
    events.SetVariable: ("variable-news",),
}


def unlike(before: str, news: str) -> str:
    """The news, with a no-break space after it if it would otherwise be no change."""
    return news + "\xa0" * (news == before)
