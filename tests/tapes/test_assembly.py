import re

import pytest

from runhere.disk import Inputs
from runhere.games import Board
from runhere.games.three.board import LINES
from runhere.games.three.board import empty_squares as moves
from runhere.languages.program import open_program
from runhere.machine.loading import load
from runhere.machine.power import new_machine
from support.pasmo import needs_pasmo, pasmo


def source(path):
    return open_program(str(path), path.read_bytes()).build(Inputs(str(path)).find)


def test_the_winner_is_right_in_every_position(tapes):
    positions, waiting = set(), [Board(first_player=each) for each in "XO"]
    while waiting:
        if (board := waiting.pop()) not in positions:
            positions.add(board)
            waiting += () if board.over else map(board.play, moves(board))
    assert len(positions) == 2 * 5478
    made, machine = source(tapes / "assembly/winner-solution.asm"), new_machine()
    labels = made.program.labels
    load(machine, made.loadable, "winner")
    triples = machine.memory[labels["triples"] : labels["triples"] + 24]
    assert [{*triples[at : at + 3]} for at in range(0, 24, 3)] == [{*line} for line in LINES]
    start = machine.save()
    for board in positions:
        machine.restore(start)
        machine.poke([(labels["board"], ["XO".find(it) + 1 for it in board.fields])])
        assert machine.run_to(labels["start"] + 3)
        assert (None, "X", "O")[machine.cpu.a] == board.winner, board


@needs_pasmo
@pytest.mark.parametrize("name", ["border", "grid", "winner", "winner-solution"])
def test_pasmo_makes_the_same_bytes(tapes, name):
    made = source(tapes / f"assembly/{name}.asm").program
    assert made.code == pasmo("\n".join(made.rows), made.files)


def test_a_page_quotes_its_source_exactly(tapes):
    (quoted,) = re.findall(r"(?s)```asm\n(.*?)```", (tapes / "assembly/winner.md").read_text())
    assert quoted in (tapes / "assembly/winner.asm").read_text()
