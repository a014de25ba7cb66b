"""The list and the C library's random numbers, from Python."""

from concurrent.futures import ThreadPoolExecutor, wait
from types import SimpleNamespace

import pytest

from bingo import BingoError, IntList, linux_calls
from bingo._core import lib, linux

from helpers.support import expected_calls, libc_rand


def test_the_list_from_python():
    items = IntList(2)
    assert [items.add(item) for item in (-7, 2**31 - 1, 3)] == [True, True, False]
    assert (list(items), len(items)) == ([-7, 2**31 - 1], 2)
    assert [item in items for item in (-7, 3, 2**40, "x")] == [True, False, False, False]


@pytest.mark.parametrize("mistake", [lambda: IntList(-1), lambda: IntList(1).add(2**31)])
def test_the_list_refuses_what_c_cannot_hold(mistake):
    with pytest.raises(BingoError):
        mistake()


@pytest.mark.parametrize("seed", [0, 1063, -5, 2**32 + 9])
def test_the_calls_follow_rand(seed):
    assert list(linux_calls(seed)) == expected_calls(seed)


@pytest.mark.parametrize(
    ("draw", "expected"),
    [
        (lambda seed: list(linux_calls(seed)), expected_calls),
        (lambda seed: linux.rand_values(seed, 75), lambda seed: libc_rand(seed)[:75]),
    ],
    ids=["linux_calls", "rand_values"],
)
def test_a_thread_cannot_reseed_rand_under_another(monkeypatch, draw, expected):
    """The race is forced: a rival is given its turn between srand and the first rand."""
    rivals = []

    def srand_then_give_way(seed):
        lib.srand(seed)
        if seed == 1:
            rivals.append(pool.submit(draw, 2))
            wait(rivals, timeout=0.25)

    core = {name: getattr(lib, name) for name in dir(lib)} | {"srand": srand_then_give_way}
    monkeypatch.setattr(linux, "lib", SimpleNamespace(**core))
    with ThreadPoolExecutor(1) as pool:
        drawn = [draw(1), rivals[0].result()]
    assert drawn == [expected(1), expected(2)]
