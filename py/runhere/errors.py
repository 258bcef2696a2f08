"""The errors that users see."""


class RunHereError(ValueError):
    """Input that cannot be used. The message names the cause and the place, ready to show."""


class ResourceError(RunHereError):
    """A lack of memory or of disk. It says nothing about the input, so no cache may keep it."""


def counted(count: int, one: str, many: str = "") -> str:
    """For a message: "1 byte", "2 tries"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
