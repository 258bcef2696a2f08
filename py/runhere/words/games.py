"""The games."""

TITLE = "The games"
WORDS: dict[str, str] = {}
