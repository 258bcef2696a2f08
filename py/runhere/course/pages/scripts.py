"""The messages and settings that the page's scripts need when there is no Python."""

from runhere.messages import translate
from runhere.player.protocol import (
    Fetched,
    Intersection,
    Open,
    PastedEarly,
    Select,
    StorageChanged,
    Typed,
    Visibility,
)

PATIENCE = 20_000  # milliseconds without a byte or an answer, after which the page says so
# When Python is started again, it is sent the events that the last one never answered. These are
# left out, since the new one is sent the current state of each.
OUTDATED = (Open, Fetched, Visibility, Intersection, StorageChanged, Typed, Select, PastedEarly)


def script_words() -> dict[str, str]:
    """The messages for copying, and for the errors that leave no Python to report them."""
    return {
        "file": translate("needs_server"),
        "fileDetail": translate("opened_as_file"),
        "old": translate("browser_too_old"),
        "oldDetail": translate("browser_lacks"),
        "missing": translate("not_arrived"),
        "workerDetail": translate("worker_failed"),
        "crashed": translate("crashed"),
        "answered": translate("server_answered", status="{status}"),
        "forbidden": translate("fetch_forbidden", host="{host}"),
        "unreachable": translate("fetch_unreachable", host="{host}"),
        "abandoned": translate("fetch_abandoned"),
        "copied": translate("copied"),
        "uncopied": translate("not_copied"),
    }


def element_words() -> dict[str, str]:
    """The messages that a `<run-here>` element shows before it has a player."""
    return {
        "starting": translate("starting"),
        "hasDraft": translate("snippet_has_draft"),
        "noBlock": translate("no_block"),
        "file": f"{translate('needs_server')} {translate('opened_as_file')}",
        "missing": translate("not_arrived"),
        "cors": translate("needs_cors", host="{host}"),
        "noLesson": translate("lesson_not_fetched", address="{address}"),
        "otherVersion": translate("lesson_of_other_version", address="{address}"),
    }
