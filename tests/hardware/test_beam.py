from itertools import groupby
from random import Random

import pytest

from runhere.hardware.beam import ACROSS, DOWN, LEFT, TOP, Beam
from runhere.hardware.monitor import RGBA, WIDTH
from runhere.hardware.spectrum48 import SPECTRUM_48K
from support.bare_computer import computer_with

BLACK, BLUE, RED, YELLOW, BRIGHT = 0, 1, 2, 6, 8
HALT = "76"


def eager_frame(memory, border, changes):
    """Look at each cell at its own moment. A change with no address is the border's."""
    cells, changes = [], changes[::-1]

    def apply_until(moment):
        nonlocal border
        while changes and changes[-1][0] < moment:
            _, address, value = changes.pop()
            if address is None:
                border = value
            else:
                memory[address] = value

    for y in range(-TOP, DOWN - TOP):
        for x in range(-LEFT, ACROSS - LEFT):
            apply_until(14336 + 224 * y + 4 * (x + 1))
            if 0 <= y < 192 and 0 <= x < 32:
                pixels = memory[0x4000 + y // 64 * 2048 + y % 8 * 256 + y % 64 // 8 * 32 + x]
                cells.append(memory[0x5800 + y // 8 * 32 + x] << 8 | pixels)
            else:
                cells.append(border << 11)
    apply_until(SPECTRUM_48K.t_per_frame * 2)
    return cells, border


def random_change(random):
    """Most are to a cell that the beam is about to reach or has just left."""
    y, x = random.randrange(192), random.randrange(32)
    close = 14336 + 224 * y + 4 * x + random.randint(-8, 8)
    t = random.choice((close, close, random.randrange(SPECTRUM_48K.t_per_frame + 20)))
    pixels = 0x4000 + y // 64 * 2048 + y % 8 * 256 + y % 64 // 8 * 32 + x
    return t, random.choice((None, pixels, 0x5800 + y // 8 * 32 + x)), random.randrange(8)


@pytest.mark.parametrize("seed", range(4))
def test_the_lazy_beam_sees_what_an_eager_one_would(seed):
    random, memory, border = Random(seed), bytearray(0x10000), 0
    beam = Beam(bytearray(memory), SPECTRUM_48K)
    for _ in range(25):
        count = random.choice((0, 0, 1, 1, 3, 300))
        changes = sorted((random_change(random) for _ in range(count)), key=lambda each: each[0])
        for t, address, value in changes:
            if address is None:
                beam.set_border(value, t)
            else:
                beam.write(address, value, t)
        beam.end_frame()
        cells, border = eager_frame(memory, border, changes)
        assert beam.cells.tolist() == cells


def colours(computer, x, ys):
    computer.draw()
    return [RGBA.index(computer.monitor.pixels[y * WIDTH + x]) for y in ys]


def test_a_border_that_changes_every_448_t_states_has_stripes_two_lines_high():
    # OUT (FE),A: XOR 7: LD B,31: DJNZ: CP 0: NOP: NOP: JP
    code = "D3 FE  EE 07  06 1F  10 FE  FE 00  00  00  C3 00 80"
    computer = computer_with(code, "compiled", a=BLUE)
    computer.run()
    stripes = [(colour, len([*rows])) for colour, rows in groupby(colours(computer, 0, range(TOP)))]
    assert set(stripes[1:-1]) == {(BLUE, 2), (YELLOW, 2)}


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_an_attribute_changed_on_each_line_gives_eight_colours_in_one_character(engine):
    # LD (HL),A: ADD A,8: LD B,14: DJNZ: four NOPs: JP, which take a line's 224 T-states
    code = "77  C6 08  06 0E  10 FE  00 00 00 00  C3 00 80"
    computer = computer_with(code, engine, a=0, hl=0x5800 + 16)
    computer.ula.t = 14336 + 8
    computer.run()
    assert colours(computer, 8 * (LEFT + 16), range(TOP, TOP + 8)) == [*range(8)]


def test_flash_swaps_ink_and_paper_every_sixteen_frames():
    computer = computer_with(HALT, "compiled")
    computer.ula.memory[0x4000] = 0x80
    computer.ula.memory[0x5800] = 0xC0 | YELLOW << 3 | RED
    computer.ula.memory[0x5801] = YELLOW << 3 | RED
    computer.repaint()
    seen = []
    for _ in range(64):
        seen.append([colours(computer, 8 * LEFT + x, [TOP])[0] for x in (0, 1, 8)])
        computer.run()
    plain, swapped = (
        [BRIGHT | RED, BRIGHT | YELLOW, YELLOW],
        [BRIGHT | YELLOW, BRIGHT | RED, YELLOW],
    )
    assert seen == ([plain] * 16 + [swapped] * 16) * 2


def test_a_still_picture_is_drawn_once():
    computer = computer_with("3E 02 D3 FE" + HALT, "compiled")
    drawn = []
    for _ in range(40):
        computer.run()
        drawn.append(bool(computer.draw()))
    assert drawn == [True] + [False] * 39
    assert colours(computer, 0, [0, DOWN - 1]) == [RED, RED]
    assert colours(computer, 8 * LEFT, [TOP]) == [BLACK]
