from random import Random

import pytest

from support.random_programs import Writer


@pytest.mark.parametrize("seed", range(80))
def test_a_random_program_does_what_cpython_does(twins, seed):
    random = Random(seed)
    program = twins(Writer(random).program(), hot=random.sample(["x", "y", "log", "n"], seed % 3))
    for _ in range(8):
        program.agree(*(random.choice((0, 1, 3, random.randint(-32768, 32767))) for _ in "ab"))
