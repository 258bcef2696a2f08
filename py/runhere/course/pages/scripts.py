"""What the page's scripts say by themselves."""

from runhere.messages import translate
from runhere.player.protocol import (
    Fetched,
    Intersection,
    Open,
    Select,
    StorageChanged,
    Typed,
    Visibility,
)

PATIENCE = 20_000  # milliseconds without a byte or an answer, after which the page says so
# When Python is started again, it hears what the last one never answered: but not these, since it
# is told afresh how such things stand.
OUTDATED = (Open, Fetched, Visibility, Intersection, StorageChanged, Typed, Select)


def script_words() -> dict[str, str]:
    """For the faults that leave no Python to tell of them, and for copying."""
    return {
        "file": translate("needs_server"),
        "fileDetail": translate("opened_as_file"),
        "old": translate("browser_too_old"),
        "oldDetail": translate("browser_lacks"),
        "missing": translate("not_arrived"),
        "workerDetail": translate("worker_failed"),
        "crashed": translate("crashed"),
        "answered": translate("server_answered", status="{status}"),
        "copied": translate("copied"),
        "uncopied": translate("not_copied"),
    }
