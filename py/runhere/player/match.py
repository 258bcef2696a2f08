"""The match's page: nine buttons, a score, and a panel that shows how the rules decide."""

from random import Random

from runhere.games import IllegalMove, Match
from runhere.games.board import LINES, SQUARES
from runhere.games.strategy import LEVELS, computer_move
from runhere.games.words import board_moves_in_words, board_status
from runhere.player.view import Event, Part, View

COMPUTER = "O"
THINKING = 350  # milliseconds, so that its move is seen as a move of its own


def verification_html(match: Match) -> str:
    """It holds only digits, X, O and ^."""
    won = (match.board.winner or "-") * 3
    triples = match.verification.split("^")[: len(LINES)]
    return "".join(f"<mark>{each}</mark>^" if each == won else f"{each}^" for each in triples)


def verdict(match: Match) -> str:
    if winner := match.board.winner:
        return f"{winner * 3} is in verification, so {winner} wins."
    ending = "the board is full, so it is a draw" if match.board.over else "the game goes on"
    return f"Neither OOO nor XXX is in verification, and {ending}."


class MatchPage(Part):
    def __init__(self, view: View) -> None:
        self.view, self.match, self.chance = view, Match(), Random()
        self.level: str | None = None  # None is two players
        self.due: float | None = None  # when the computer moves
        self.news = ""

    def on_keydown(self, event: Event) -> None:
        if event["repeat"] or event["ctrl"] or event["meta"] or event["alt"]:
            return
        if event["key"] in map(str, SQUARES):
            self.on_square(event | {"value": event["key"]})
        elif event["key"] in ("n", "N"):
            self.on_next(event)

    def on_square(self, event: Event) -> None:
        self._answer()  # a quick player does not have to wait, or lose a press
        self._play(int(event["value"]))

    def on_next(self, event: Event) -> None:
        self.match, self.due = self.match.next_game(), None
        self.news = f"New game. {board_status(self.match.board)}"

    def on_opponent(self, event: Event) -> None:
        self.level = event["value"] if event["value"] in LEVELS else None
        self.match, self.due, self.news = Match(), None, "New match."

    def on_tick(self, event: Event) -> None:
        if self.due is not None and event["now"] + 1 >= self.due:
            self._answer()

    def _answer(self) -> None:
        if self.level and self.due is not None:
            self.due = None
            self._play(computer_move(self.match.board, self.level, self.chance))

    def _play(self, square: int) -> None:
        before = self.match.board
        try:
            self.match = self.match.play(square)
        except IllegalMove as error:
            self.news = str(error)
        else:
            after = self.match.board
            self.news = f"{board_moves_in_words(before, after)} {board_status(after)}"

    def refresh(self, now: float) -> None:
        view, match, board = self.view, self.match, self.match.board
        if self.level and board.turn == COMPUTER and not board.over:
            self.due = now + THINKING if self.due is None else self.due
            view.wake_at(self.due)
        view.set("player", "@data-state", "running")
        view.do(f"opponent-{self.level or 'friend'}", "checked", True)
        for square, field in zip(SQUARES, match.fields, strict=True):
            button, empty, won = f"square-{square}", field.isdigit(), square in (board.line or ())
            label = (
                f"Square {square}, {'empty' if empty else field}" + ", in the winning line" * won
            )
            view.text(button, field)
            view.set(button, "@aria-label", label)
            view.set(button, "className", "" if empty else field.lower() + " won" * won)
        view.set("grid", "@data-line", "".join(map(str, board.line or ())))
        mode = "Against the computer" if self.level else "Local Multiplayer"
        view.text("state", match.state.replace("Local Multiplayer", mode))
        view.set("state", "className", match.state_class)
        for name, count in match.score._asdict().items():
            view.text(f"score-{name}", str(count))
        view.text("fields", match.fields)
        view.set("verification", "innerHTML", verification_html(match))
        view.text("verdict", verdict(match))
        view.text("announcement", self.news)
