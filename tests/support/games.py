"""A way to play Battle that soon ends the game."""


def greedy_move(battle):
    """Capture if possible; else come as close as is safe."""

    def worth(move):
        after = battle.play(*move)
        return after.human_score - after.computer_score, move[1] % 10, move

    return max(battle.moves, key=worth)
