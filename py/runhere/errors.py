"""The one kind of error that bad input raises."""


class RunHereError(ValueError):
    """Input that cannot be used. The message names the cause and the place, ready to show."""


def counted(count: int, one: str, many: str = "") -> str:
    """For a message: "1 byte", "2 tries"."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
