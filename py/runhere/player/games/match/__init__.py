"""The match, which is played on a page of buttons."""
