"""The events that the match's buttons send."""

from runhere.player.protocol import Event


class Square(Event):
    number: int


class NextGame(Event): ...


class ClearScore(Event): ...


class Opponent(Event):
    value: str
