"""What the course's pages say of their programs, beyond what their tries check."""

import pytest

from runhere import Spectrum
from runhere.games import Board


def lines_of(path):
    return path.read_text(encoding="utf-8").splitlines()


def statements_of(path):
    return [line for line in lines_of(path) if line.split()[1] != "REM"]


@pytest.mark.parametrize(
    ("name", "missing"),
    [("out-of-data", "1140 RESTORE 1400"), ("lost-win", "1170 IF b(e)=0 THEN GO TO 1220")],
)
def test_a_starter_is_three_in_a_row_less_one_line(tapes, name, missing):
    expected = statements_of(tapes / "three.bas")
    expected.remove(missing)
    assert statements_of(tapes / f"exercises/{name}.bas") == expected


@pytest.mark.parametrize(
    ("name", "keys", "shown"),
    [
        ("exercises/out-of-data", "14", "E Out of DATA, 1150:2"),
        ("exercises/lost-win", "14253", "O to move"),
        ("exercises/lost-win", "74859", "X WINS"),
        ("battle", "31\n20\n", "Off the board: 20."),
    ],
)
def test_a_program_does_what_its_page_says(tapes, name, keys, shown):
    zx = Spectrum.open(tapes / f"{name}.bas")
    zx.type(keys)
    assert shown in zx.screen.text


def test_asking_for_a_full_board_calls_a_last_square_win_a_draw(edited):
    zx = edited("three.bas", "320 IF winner=0", "320 IF free=0")
    zx.type("123456879")
    assert "DRAW" in zx.screen.text


def test_without_line_430_a_held_key_counts_twice(edited):
    zx = edited("three-board.bas", '430 IF INKEY$<>"" THEN GO TO 430\n')
    zx.type("{HOLD 5 100}")
    assert "Taken" in zx.screen.text


def test_the_match_s_page_shows_the_strings_of_its_game(tapes):
    board = Board("XXOOO678X")
    strings = {board.fields, board.verification, Board().verification}
    assert strings <= set(lines_of(tapes / "match.md"))


@pytest.mark.parametrize(("count", "rounds"), [(1, 1), (0, 256)])
def test_djnz_does_what_the_grid_s_quiz_says(tmp_path, count, rounds):
    source = f" org 32768\n ld hl,0\n ld b,{count}\nx: inc hl\n djnz x\n ld (40000),hl\n ret\n"
    (tmp_path / "count.asm").write_text(source, encoding="utf-8")
    zx = Spectrum.open(tmp_path / "count.asm")
    assert zx.memory[40000] + 256 * zx.memory[40001] == rounds
