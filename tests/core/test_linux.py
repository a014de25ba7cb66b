"""The list and the C library's random numbers, from Python."""

import pytest

from bingo import BingoError, IntList, linux_calls

from support import expected_calls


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
