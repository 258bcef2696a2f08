"""What the page's scripts say by themselves."""

from runhere.player.protocol import (
    Fetched,
    Intersection,
    Open,
    Select,
    StorageChanged,
    Typed,
    Visibility,
)
from runhere.words import say

PATIENCE = 20_000  # milliseconds without a byte or an answer, after which the page says so
# When Python is started again, it hears what the last one never answered: but not these, since it
# is told afresh how such things stand.
OUTDATED = (Open, Fetched, Visibility, Intersection, StorageChanged, Typed, Select)


def script_words() -> dict[str, str]:
    """For the faults that leave no Python to tell of them, and for copying."""
    return {
        "file": say("needs_server"),
        "fileDetail": say("opened_as_file"),
        "old": say("browser_too_old"),
        "oldDetail": say("browser_lacks"),
        "missing": say("not_arrived"),
        "workerDetail": say("worker_failed"),
        "crashed": say("crashed"),
        "answered": say("server_answered", status="{status}"),
        "copied": say("copied"),
        "uncopied": say("not_copied"),
    }
