"""The player."""

TITLE = "The player"
WORDS: dict[str, str] = {}
