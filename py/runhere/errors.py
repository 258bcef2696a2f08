"""The one kind of error that bad input raises."""


class RunHereError(ValueError):
    """Input that cannot be used. The message names the cause and the place, ready to show."""
