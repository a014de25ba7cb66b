import math
from array import array

import pytest

from bingo._core.checker import NEVER, Batch, Simulation

TICKET = [
    *(1, 0, 20, 0, 40, 0, 60, 0, 80),
    *(0, 10, 0, 30, 0, 50, 0, 70, 81),
    *(2, 11, 21, 31, 0, 0, 0, 0, 90),
]
ROWS = [0x1FF << 9 * row for row in range(3)]
TWO_ROWS = [sum(ROWS) - row for row in ROWS]


def tickets(shapes, count=1):
    return Batch(array("H", TICKET * count), 3, 9, 90, shapes)


def tally(batch, *parts):
    simulation = Simulation(batch, seed=5)
    for first, count in parts:
        simulation.play(first, count)
    assert simulation.games == sum(count for _, count in parts)
    return simulation.tally()


@pytest.mark.parametrize(("shapes", "time"), [(ROWS, 80), (TWO_ROWS, 81), ([sum(ROWS)], NEVER)])
def test_blanks_need_no_call(shapes, time):
    all_but_90_in_order = array("h", [*range(90), NEVER])
    assert list(tickets(shapes, 300).win_times(all_but_90_in_order)) == [time] * 300


def test_every_label_needs_a_time():
    with pytest.raises(ValueError, match="every label"):
        tickets(ROWS).win_times(array("h", range(90)))


def test_no_cards_have_no_wins():
    assert tickets(ROWS, 0).earliest_and_win_times(array("h", range(91))) == (NEVER, array("h"))


@pytest.mark.parametrize("labels", [30, 255, 256, 5000])
def test_the_last_of_nine_labels_comes_when_order_statistics_say(labels):
    games = 4000
    won_at, _ = tally(Batch(array("H", range(1, 10)), 3, 3, labels, [0x1FF]), (0, games))
    mean = sum(call * count for call, count in enumerate(won_at)) / games
    variance = 9 * (labels + 1) * (labels - 9) / (10**2 * 11)
    assert mean == pytest.approx(9 * (labels + 1) / 10, abs=4 * math.sqrt(variance / games))


def test_identical_cards_all_win_every_game():
    _, sums = tally(tickets(ROWS, 70_000), (0, 10))
    assert sums == (10 * 70_000, 10 * 70_000**2, 10)


def test_neither_chunks_nor_instructions_change_a_tally(monkeypatch):
    batch = tickets(TWO_ROWS)
    whole = tally(batch, (0, 1000))
    monkeypatch.setenv("BINGO_NO_SIMD", "1")
    assert tally(batch, (700, 300), (0, 1), (1, 699)) == whole


def test_more_cards_make_shorter_chunks_but_never_empty_ones():
    few, many = (tickets(TWO_ROWS * 20, count).games_per_chunk for count in (1, 100_000))
    assert few > many > 0
    assert few % many == 0
