"""The match's page: nine buttons, a score, and a panel that shows how the rules decide."""

from urllib.parse import urlsplit

from runhere.games import Board, IllegalMove, Match
from runhere.games.match.events import ClearScore, NextGame, Opponent, Square
from runhere.games.match.rules import Score
from runhere.games.match.score import KeptScore
from runhere.games.three.board import LINES, SQUARES
from runhere.games.three.descriptions import board_moves_in_words, board_status
from runhere.games.three.strategy import LEVELS, computer_move
from runhere.messages import translate
from runhere.player.browser import Browser
from runhere.player.document.storage import Storage
from runhere.player.protocol import Event, KeyDown, Open, Tick
from runhere.player.view import Panel, View

COMPUTER = "O"
THINKING = 350  # milliseconds, so that its move is seen as a move of its own


def verification_html(match: Match) -> str:
    """It holds only digits, X, O and ^."""
    won = (match.board.winner or "-") * 3
    triples = match.verification.split("^")[: len(LINES)]
    return "".join(f"<mark>{each}</mark>^" if each == won else f"{each}^" for each in triples)


def verdict(match: Match) -> str:
    if winner := match.board.winner:
        return translate("verification_won", triple=winner * 3, mark=winner)
    return translate("verification_drawn" if match.board.over else "verification_open")


def square_label(board: Board, square: int) -> str:
    field = board.fields[square - 1]
    if field.isdigit():
        return translate("square_empty", square=square)
    won = square in (board.line or ())
    return translate("square_winning" if won else "square_marked", square=square, mark=field)


class MatchPanel(Panel):
    def __init__(self, browser: Browser, opening: Open) -> None:
        self.browser, self.board = browser, Board()
        self.kept = KeptScore(Storage(browser, opening.stored), urlsplit(opening.home).path)
        self.level: str | None = None  # None is two players
        self.due: float | None = None  # when the computer moves
        self._news: list[str] = []  # that is yet to be announced
        self.completed = False  # a game has been played to its end

    @property
    def match(self) -> Match:
        return Match(self.board, self.kept.score)

    def handle(self, event: Event) -> None:
        self.kept.hear(event)
        match event:
            case KeyDown() if event.repeat or event.ctrl or event.meta or event.alt:
                pass
            case KeyDown() if event.key in map(str, SQUARES):
                self.handle(Square(int(event.key)))
            case Square():
                self._answer()  # a quick player does not have to wait, or lose a press
                self._play(event.number)
            case KeyDown(key="n" | "N") | NextGame():
                self._begin(self.match.next_game().board, translate("new_game"))
            case Opponent():
                self.level = event.value if event.value in LEVELS else None
                self._begin(Board(), translate("new_game"))
            case ClearScore():
                self.kept.set(Score())
                self._begin(Board(), translate("new_match"))
            case Tick() if self.due is not None and self.browser.now + 1 >= self.due:
                self._answer()

    def _begin(self, board: Board, news: str) -> None:
        self.board, self.due = board, None
        self._news += news, board_status(board)

    def _answer(self) -> None:
        if self.level and self.due is not None:
            self.due = None
            self._play(computer_move(self.board, self.level, self.browser.chance))

    def _play(self, square: int) -> None:
        try:
            after = self.match.play(square)
        except IllegalMove as error:
            self._news.append(str(error))
            return
        self._news += board_moves_in_words(self.board, after.board), board_status(after.board)
        self.board = after.board
        if after.board.over:
            self.kept.set(after.score)

    def observe(self) -> None:
        board = self.board
        self.kept.storage.flush()
        if self._news:
            self.browser.announce(" ".join(self._news))
            self._news = []
        self.completed |= board.over
        if self.level and board.turn == COMPUTER and not board.over and self.due is None:
            self.due = self.browser.now + THINKING

    def draw(self, view: View) -> None:
        match, board = self.match, self.board
        if self.due is not None:
            view.wake_at(self.due)
        view.set("player", "@data-state", "running")
        view.flag("player", "completed", self.completed)
        for level in (None, *LEVELS):
            view.set(f"opponent-{level or 'friend'}", "checked", level == self.level)
        for square, field in zip(SQUARES, match.fields, strict=True):
            button, empty, won = f"square-{square}", field.isdigit(), square in (board.line or ())
            view.text(button, field)
            view.set(button, "@aria-label", square_label(board, square))
            view.set(button, "className", "" if empty else field.lower() + " won" * won)
        view.set("grid", "@data-line", "".join(map(str, board.line or ())))
        against = self.level and not board.over
        view.text(
            "state", translate("match_turn_computer", mark=board.turn) if against else match.state
        )
        view.set("state", "className", match.state_class)
        for name, count in match.score._asdict().items():
            view.text(f"score-{name}", str(count))
        view.text("fields", match.fields)
        view.html("verification", verification_html(match))
        view.text("verdict", verdict(match))
        view.text("score-note", self._score_note())

    def _score_note(self) -> str:
        if self.kept.storage.full or not self.kept.storage.allowed:
            return translate("score_unkept")
        return translate("score_damaged") if self.kept.damaged else ""
