from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
import wasmtime

from runhere import Spectrum
from runhere.languages.basic.listing import rom_check

THREADS = 4


def test_each_thread_opens_runs_and_saves_its_own_listing(tmp_path):
    together = Barrier(THREADS, timeout=60)

    def play(number):
        path = tmp_path / f"{number}.bas"
        path.write_text("\n".join(f"{n} LET t{n}={n}+{number}000" for n in range(1, 41)))
        together.wait()
        zx = Spectrum.open(path)
        zx.save(tmp_path / "shared.z80")
        return zx.variables

    with ThreadPoolExecutor(THREADS) as pool:
        found = list(pool.map(play, range(THREADS)))
    assert found == [{f"t{n}": n + 1000 * each for n in range(1, 41)} for each in range(THREADS)]
    assert Spectrum.open(tmp_path / "shared.z80").variables in found


def test_a_trap_in_checking_one_line_does_not_spoil_the_next():
    check, stop = rom_check.check_line.__wrapped__, b"\xe2"
    assert check(stop) == stop
    checker = rom_check._idle_checkers[-1]
    checker._computer.cpu.pc = -1
    checker._entered = checker._engine.save()
    with pytest.raises(wasmtime.Trap, match="out of bounds"):
        check(stop)
    assert check(stop) == stop
