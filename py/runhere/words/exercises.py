"""Tries and exercises."""

TITLE = "Tries and exercises"
WORDS: dict[str, str] = {}
