"""Three in a Row on the emulated machine, against the rules, the lesson and another simulator."""

import pytest
from skoolkit import CCMIOSimulator, tap2sna
from skoolkit.kbtracer import KEY_BITS
from skoolkit.simutils import from_snapshot
from skoolkit.snapshot import Snapshot

from runhere import Spectrum
from runhere.games import Board
from runhere.games.three.board import SQUARES, empty_squares
from runhere.games.three.variables import board_from

DISPLAY, ATTRIBUTES, SCREEN_END = 0x4000, 0x5800, 0x5B00
MASK_INT, LD_BLOCK_DONE = 0x0038, 0x0805
PPC = 23621  # the line that is running
KEY_LOOP = (440, 450)
YELLOW = 6
MESSAGE_ROW = 18

GAMES = {
    "": "X to move: choose 1-9.",
    "14253": "X WINS. Three in a row.",
    "123546879": "DRAW. No line completed.",
    "142596": "O WINS. Three in a row.",
    "123456879": "X WINS. Three in a row.",
    "11": "Taken. Choose an empty square.",
}


@pytest.fixture
def three(tapes):
    return Spectrum.open(tapes / "three.tap")


def message(zx):
    return zx.screen.text.splitlines()[MESSAGE_ROW].strip()


def screen_of(zx):
    return bytes(zx.memory[DISPLAY:SCREEN_END])


def pixel_row(screen, x, y):
    """The byte that holds pixel (x, y), counted from the top left, and its attribute."""
    bits = screen[(y & 0xC0) << 5 | (y & 7) << 8 | (y & 0x38) << 2 | x >> 3]
    return bits, screen[ATTRIBUTES - DISPLAY + y // 8 * 32 + x // 8]


def is_yellow(screen, x, y):
    bits, attribute = pixel_row(screen, x, y)
    return bool(bits & 0x80 >> x % 8) and attribute & 7 == YELLOW


def yellow_squares(screen):
    """The squares whose centre pixel is yellow."""
    centres = {s: (80 + (s - 1) % 3 * 48, 43 + (s - 1) // 3 * 40) for s in SQUARES}
    return tuple(square for square in SQUARES if is_yellow(screen, *centres[square]))


def picture(screen):
    """The top 22 rows as they look: the ink of a byte with no pixels set does not show."""
    rows = {(x, y): pixel_row(screen, x, y) for x in range(0, 256, 8) for y in range(22 * 8)}
    return {at: (bits, colours if bits else colours & ~7) for at, (bits, colours) in rows.items()}


@pytest.mark.parametrize("keys", GAMES)
def test_each_game_ends_with_its_message(three, keys):
    three.type(keys)
    assert message(three) == GAMES[keys]


def test_a_taken_square_does_not_pass_the_turn_or_leave_its_full_stop(three):
    three.type("112")
    assert board_from(three.variables) == Board("XO3456789")
    assert message(three) == "X to move: choose 1-9."


@pytest.mark.parametrize(("keys", "ignored"), [("5", "0a :{ENTER}{DELETE}"), ("14253", "6789")])
def test_other_keys_and_moves_after_a_result_are_ignored(three, keys, ignored):
    three.type(keys)
    before = screen_of(three), three.variables["b()"]
    three.type(ignored)
    assert (screen_of(three), three.variables["b()"], three.report) == (*before, None)


@pytest.mark.parametrize("keys", ["5r", "5R", "14253r", "123546879R"])
def test_r_restarts(three, keys):
    three.type("")
    start = screen_of(three)
    three.type(keys)
    assert (screen_of(three), board_from(three.variables)) == (start, Board())


@pytest.mark.parametrize("keys", ["q", "5Q", "14253q"])
def test_q_quits(three, keys):
    three.type(keys)
    assert three.report.code == "9"
    assert three.screen.text.splitlines()[21].strip() == "Three in a Row finished."


@pytest.mark.parametrize("keys", [*GAMES, "31527", "253648791", "5r", "5q", "142596q", "112"])
def test_the_picture_is_the_lesson_s_but_for_its_stray_full_stop(three, outside, keys):
    lesson = Spectrum.open(outside / "inputs/three-lesson.bas")
    three.type(keys)
    lesson.type(keys)
    ours, theirs = picture(screen_of(three)), picture(screen_of(lesson))
    cells = {(y // 8, x // 8) for x, y in ours if ours[x, y] != theirs[x, y]}
    assert cells == ({(MESSAGE_ROW, 31)} if keys == "112" else set())


class SkoolKitSpectrum:
    def __init__(self, tape, snapshot):
        tap2sna.main(["--start", str(LD_BLOCK_DONE), str(tape), str(snapshot)])
        self.simulator = from_snapshot(CCMIOSimulator, Snapshot.get(str(snapshot)))
        self.simulator.set_tracer(self)

    def read_port(self, registers, port):
        half_row, bits = KEY_BITS[self.key]
        return bits if half_row & ~port else 0xFF

    def hold(self, key, frames):
        self.key = key
        for _ in range(frames):
            self.simulator.run(stop=MASK_INT, interrupts=True)


def test_the_tape_plays_the_same_on_skoolkit_s_simulator(three, tapes, tmp_path):
    other = SkoolKitSpectrum(tapes / "three.tap", tmp_path / "three.z80")
    for key in "14253":
        other.hold("NONE", 150)
        other.hold(key, 5)
    other.hold("NONE", 150)
    three.type("14253")
    assert yellow_squares(screen_of(other.simulator)) == (1, 2, 3)
    assert screen_of(other.simulator) == screen_of(three)


def seen(zx):
    """What the tape holds and shows, or its report if it has stopped."""
    variables = zx.variables
    turn = " XO"[variables["player"]]
    return zx.report or (board_from(variables), turn, message(zx), yellow_squares(screen_of(zx)))


def expected(board):
    if board.winner:
        words = f"{board.winner} WINS. Three in a row."
    else:
        words = "DRAW. No line completed." if board.over else f"{board.turn} to move: choose 1-9."
    return board, board.turn, words, board.line or ()


def move(zx, square):
    """Stops as soon as the tape asks for a key, which saves half a second in every position."""
    zx.type(str(square), wait=False)
    while not (zx.waiting or zx.memory[PPC] + 256 * zx.memory[PPC + 1] in KEY_LOOP):
        zx.run(frames=6)  # a move takes about 33, and each call into the core has a cost


def positions(zx, board, visited):
    """Brings the tape to each position that follows from `board`, once, and yields it."""
    visited.add(board)
    yield board
    state = zx._machine.save()
    for square in [] if board.over else empty_squares(board):
        if board.play(square) not in visited:
            zx._machine.restore(state)
            move(zx, square)
            yield from positions(zx, board.play(square), visited)


def disagreements(zx, visited):
    zx.type("")
    for board in positions(zx, Board(), visited):
        if seen(zx) != expected(board):
            yield board, seen(zx)


def test_the_tape_agrees_with_the_rules_in_every_position(three):
    visited = set()
    assert next(disagreements(three, visited), None) is None
    assert len(visited) == 5478


def test_the_check_catches_a_wrong_data_value(edited):
    board, _ = next(disagreements(edited("three.bas", "3,5,7", "3,5,8"), set()))
    assert board.line == (3, 5, 7)


def test_the_check_catches_a_missing_restore_on_the_second_move(edited):
    board, report = next(disagreements(edited("three.bas", "1140 RESTORE 1400\n"), set()))
    assert (board.fields, report.code, report.line) == ("XO3456789", "E", 1150)


def test_without_the_test_for_empty_squares_the_bottom_row_hides_a_win(edited):
    zx = edited("three.bas", "1170 IF b(e)=0 THEN GO TO 1220\n")
    zx.type("14253")
    assert [zx.variables[name] for name in ("winner", "first", "last")] == [0, 7, 9]
    assert message(zx) == "O to move: choose 1-9."


def test_the_step_before_takes_moves_and_sees_no_win(tapes):
    zx = Spectrum.open(tapes / "three-board.tap")
    zx.type("142536")
    assert zx.variables["b()"] == [1, 1, 1, 2, 2, 2, 0, 0, 0]
    assert message(zx) == "X to move: choose 1-9."


def test_the_lesson_replaces_one_line_of_the_step_before_and_deletes_none(tapes):
    before, after = (
        set((tapes / name).read_text(encoding="utf-8").splitlines())
        for name in ("three-board.bas", "three.bas")
    )
    assert before - after == {"240 GO TO 100"}
