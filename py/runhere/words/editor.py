"""The listing and its tools."""

TITLE = "The listing and its tools"
WORDS: dict[str, str] = {}
