"""The error that every game raises."""

from runhere.errors import RunHereError


class IllegalMove(RunHereError):
    """A move that the rules forbid, or a position that they rule out. The message says why."""
