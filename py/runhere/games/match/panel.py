"""The match's page: nine buttons, a score, and a panel that shows how the rules decide."""

from urllib.parse import urlsplit

from runhere.games import Board, IllegalMove, Match
from runhere.games.match.events import ClearScore, NextGame, Opponent, Square
from runhere.games.match.rules import Score
from runhere.games.match.score import StoredScore
from runhere.games.match.setup import SETUP, Setup
from runhere.games.three.board import LINES, SQUARES
from runhere.games.three.descriptions import board_moves_in_words, board_status
from runhere.games.three.strategy import LEVELS, computer_move
from runhere.messages import translate
from runhere.player.document.storage import Storage
from runhere.player.page.browser import Browser
from runhere.player.page.view import Panel, View
from runhere.player.protocol import Event, KeyDown, Open, Tick

COMPUTER = "O"
THINKING = 350  # milliseconds before the computer moves, so that its move is seen separately


def verification_html(match: Match) -> str:
    """The eight triples, with any winner marked. Digits, X, O and ^ need no escaping."""
    won = (match.board.winner or "-") * 3
    triples = match.verification.split("^")[: len(LINES)]
    return "".join(f"<mark>{each}</mark>^" if each == won else f"{each}^" for each in triples)


def verdict(match: Match) -> str:
    """A sentence on what the verification string says about the game."""
    if winner := match.board.winner:
        return translate("verification_won", triple=winner * 3, mark=winner)
    return translate("verification_drawn" if match.board.over else "verification_open")


def square_label(board: Board, square: int) -> str:
    """What a screen reader says for a square's button."""
    field = board.fields[square - 1]
    if field.isdigit():
        return translate("square_empty", square=square)
    won = square in (board.line or ())
    return translate("square_winning" if won else "square_marked", square=square, mark=field)


class MatchPanel(Panel):
    """Runs the match in the page: it takes the presses, moves for the computer, and draws."""

    def __init__(self, browser: Browser, opening: Open) -> None:
        self.browser, folder = browser, urlsplit(opening.home).path
        self.stored = StoredScore(Storage(browser, opening.stored), folder)
        self._setup_key = SETUP + folder
        self.level, first_player = Setup.read(self.stored.storage.items.get(self._setup_key, ""))
        self.board = Board(first_player=first_player)
        self._cleared = Score()  # what Clear the score took away, until another game ends
        self.due: float | None = None  # when the computer moves
        self._announcements: list[str] = []  # held until the next call of `observe`
        self.completed = False  # a game has been played to its end

    @property
    def match(self) -> Match:
        return Match(self.board, self.stored.score)

    @property
    def _can_undo(self) -> bool:
        return any(self._cleared) and not any(self.stored.score)

    def handle(self, event: Event) -> None:
        self.stored.handle(event)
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
            case ClearScore() if event.clicks > 1:  # A double click must not undo itself.
                pass
            case ClearScore() if self._can_undo:
                self.stored.set(self._cleared)
                self._announcements.append(translate("score_restored"))
            case ClearScore():
                self._cleared = self.stored.score
                self.stored.set(Score())
                self._begin(Board(), translate("new_match"))
            case Tick() if self.due is not None and self.browser.now + 1 >= self.due:
                self._answer()

    def _begin(self, board: Board, announcement: str) -> None:
        self.board, self.due = board, None
        self._keep_setup(board)
        self._announcements += announcement, board_status(board)

    def _answer(self) -> None:
        if self.level and self.due is not None:
            self.due = None
            self._play(computer_move(self.board, self.level, self.browser.chance))

    def _play(self, square: int) -> None:
        try:
            after = self.match.play(square)
        except IllegalMove as error:
            self._announcements.append(str(error))
            return
        self._announcements += (
            board_moves_in_words(self.board, after.board),
            board_status(after.board),
        )
        self.board = after.board
        if after.board.over:
            self.stored.set(after.score)
            self._keep_setup(after.next_game().board)

    def _keep_setup(self, board: Board) -> None:
        """A reload begins this board's game."""
        self.stored.storage.set(self._setup_key, Setup(self.level, board.first_player).stored)

    def observe(self) -> None:
        board = self.board
        self.stored.storage.flush()
        if self._announcements:
            self.browser.announce(" ".join(self._announcements))
            self._announcements = []
        self.completed |= board.over
        if self.level and board.turn == COMPUTER and not board.over and self.due is None:
            self.due = self.browser.now + THINKING

    def draw(self, view: View) -> None:
        match, board = self.match, self.board
        if self.due is not None:
            view.wake_at(self.due)
        view.set("player", "@data-state", "running")
        view.set("opponents", "disabled", False)  # The controls were so until Python came.
        for button in "next-game", "clear-score", *(f"square-{it}" for it in SQUARES):
            view.aria(button, "disabled", False)
        view.flag("player", "completed", self.completed)
        for level in (None, *LEVELS):
            view.set(f"opponent-{level or 'friend'}", "checked", level == self.level)
        for square, field in zip(SQUARES, match.fields, strict=True):
            button, empty, won = f"square-{square}", field.isdigit(), square in (board.line or ())
            view.text(button, field)
            view.set(button, "@aria-label", square_label(board, square))
            classes = f"{field.lower()} won" if won else field.lower()
            view.set(button, "className", "" if empty else classes)
        view.set("grid", "@data-line", "".join(map(str, board.line or ())))
        against = self.level and not board.over
        view.text(
            "state", translate("match_turn_computer", mark=board.turn) if against else match.state
        )
        view.set("state", "className", match.state_class)
        for name, count in match.score._asdict().items():
            view.text(f"score-{name}", str(count))
        view.text("clear-score", translate("score_undo" if self._can_undo else "score_clear"))
        view.text("fields", match.fields)
        view.html("verification", verification_html(match))
        view.text("verdict", verdict(match))
        view.text("score-note", self._score_note())

    def _score_note(self) -> str:
        if self.stored.storage.full or not self.stored.storage.allowed:
            return translate("score_unkept")
        return translate("score_damaged") if self.stored.damaged else ""
