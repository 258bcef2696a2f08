"""The events that the match's buttons send."""

from runhere.player.protocol import Event


class Square(Event):
    """The button of one of the nine squares was pressed."""

    number: int


class NextGame(Event):
    """The player asked for the next game of the match."""


class ClearScore(Event):
    """The player asked for a new match, with the score back at zero, or for that to be undone."""

    clicks: int = 1


class Opponent(Event):
    """The player chose who plays O: a level of the computer's, or else a friend."""

    value: str
