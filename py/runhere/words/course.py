"""A course's pages."""

TITLE = "A course's pages"
WORDS: dict[str, str] = {}
