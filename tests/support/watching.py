"""A program that is watched in the stand-in for a browser tab."""

from support.tab import Tab


def watching(text, stops="", name="a.asm", seconds=0.5):
    """A tab in which the program has run from its start, with these breakpoints."""
    tab = Tab("play.html")
    tab.open(text, name=name, seconds=0)
    tab.send("toggle_watch")
    tab.send("breakpoints", value=stops)
    tab.send("reset")
    tab.wait(seconds)
    return tab


def source(rows):
    """Assembly at 32768, with a slash between its rows. The first of them is line 2."""
    return f" org 32768/{rows}".replace("/", "\n ")
