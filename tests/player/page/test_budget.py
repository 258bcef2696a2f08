import gc

from runhere.machine.power import new_machine
from runhere.player.emulator.history import SPACING, History
from runhere.player.page.budget import Budget

LIMIT = 30_000


def recorded(budget, stretches):
    history = History(new_machine(), budget)
    history.begin()
    for _ in range(stretches):
        history.machine.run(SPACING)
        history.record()
    return history


def test_players_share_one_limit_evenly():
    budget = Budget(LIMIT)
    first = recorded(budget, 60)
    assert 0.9 * LIMIT < first.size <= LIMIT
    second = recorded(budget, 60)
    assert first.size + second.size <= LIMIT
    assert min(first.size, second.size) > 0.4 * LIMIT


def test_a_player_that_has_gone_leaves_its_share():
    budget = Budget(LIMIT)
    recorded(budget, 60)
    gc.collect()
    assert recorded(budget, 60).size > 0.9 * LIMIT


def test_a_rewound_player_keeps_the_moment_that_it_stands_at():
    history = recorded(Budget(), 10)
    history.seek(30)
    no_room = Budget(0)
    no_room.holders.add(history)
    no_room.enforce()
    history.go_on()
    assert history.frames == (25, 30)
