"""What went wrong in a try."""

TITLE = "What went wrong in a try"
WORDS: dict[str, str] = {}
