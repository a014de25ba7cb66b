import json
import math

import pytest
from pytest import approx

from bingo import BingoError, Card, Deck, Pattern, exact_odds, simulated_odds
from bingo.model.shapes import for_square

from helpers.support import BINGO, Terminal, assert_refused, bingo


# From an independent implementation, by inclusion-exclusion, of the sum over column counts.
@pytest.mark.parametrize(
    ("pattern", "cards", "expected"),
    [
        ("line", 1, (41.368574, 1, 0)),
        ("line", 50, (18.487283, 1.157128, 0.132166)),
        ("linux", 30, (21.381528, 1.137736, 0.117743)),
        ("blackout", 100, (63.426234, 1.274793, 0.202607)),
    ],
)
def test_exact_odds_match_the_reference(pattern, cards, expected):
    odds = exact_odds(cards, pattern)
    assert (odds.mean_calls, odds.mean_winners, odds.tie_probability) == approx(expected, abs=6e-7)
    assert (len(odds.won_by), odds.won_by[0], odds.won_by[75]) == (76, 0, 1)


def test_one_card_matches_the_wizard_of_odds_and_cards_are_not_taken_as_independent():
    one = exact_odds(1).won_by
    assert one[18] - one[17] == approx(0.00330168, abs=6e-9)
    assert 1 - (1 - one[20]) ** 50 == approx(0.685574, abs=6e-7)
    assert exact_odds(50).won_by[20] == approx(0.664121, abs=6e-7)


@pytest.mark.parametrize(("free_centre", "cells"), [(True, 24), (False, 25)])
def test_tiny_chances_keep_their_precision(free_centre, cells):
    expected = [math.comb(calls, cells) / math.comb(75, cells) for calls in range(76)]
    assert exact_odds(1, "blackout", free_centre=free_centre).won_by == approx(expected, 1e-9, 0)


def test_a_million_cards_on_a_one_cell_pattern():
    odds = exact_odds(10**6, Pattern([[(0, 0)]]))
    # The first ball under L wins, on average call 76/16, for a fifteenth of the cards.
    assert (odds.mean_calls, odds.mean_winners, odds.tie_probability) == approx(
        (4.75, 10**6 / 15, 1)
    )


@pytest.mark.parametrize("name", for_square(5))
def test_simulation_agrees_with_exact_odds(name):
    exact = exact_odds(1, name)
    simulated = simulated_odds(Deck.deal(1, seed=1), name, games=20_000, seed=2)
    assert simulated.mean_calls == approx(exact.mean_calls, abs=2 * simulated.mean_calls_margin)


def test_rooms_of_dealt_cards_average_out_to_the_exact_odds():
    rooms = [simulated_odds(Deck.deal(50, seed=n), games=2000, seed=n) for n in range(100)]
    assert sum(room.mean_calls for room in rooms) / 100 == approx(18.487283, abs=0.04)
    assert sum(room.mean_winners for room in rooms) / 100 == approx(1.157128, abs=0.005)
    assert sum(room.tie_probability for room in rooms) / 100 == approx(0.132166, abs=0.004)


def test_a_word_deck_and_its_confidence_interval():
    # The last of 16 given entries among 300, whose mean and variance are textbook.
    deck = Deck.deal(1, words=map(str, range(300)), size=4, seed=1)
    odds = simulated_odds(deck, "blackout", games=40_000, seed=1)
    variance = 16 * 301 * (300 - 16) / (17**2 * 18)
    assert odds.mean_calls_margin == approx(1.96 * math.sqrt(variance / 40_000), rel=0.03)
    assert odds.mean_calls == approx(16 * 301 / 17, abs=2 * odds.mean_calls_margin)
    assert len(odds.won_by) == 301


@pytest.mark.parametrize("pattern", ["line", "two-lines"])
def test_a_seed_gives_one_result_on_any_threads_and_either_path(monkeypatch, pattern):
    deck = Deck.deal(1000, seed=1)
    results = {simulated_odds(deck, pattern, games=5001, seed=7, threads=n) for n in (1, 2, 5)}
    monkeypatch.setenv("BINGO_NO_SIMD", "1")
    assert results == {simulated_odds(deck, pattern, games=5001, seed=7)}
    assert simulated_odds(deck, pattern, games=5001, seed=8) not in results


def test_a_pattern_that_needs_no_call_has_no_odds():
    with pytest.raises(BingoError, match="free cells alone"):
        exact_odds(1, Pattern([[(2, 2)]]))
    with pytest.raises(BingoError, match="free cells alone"):
        simulated_odds([Card([[None] * 3, "abc", "def"])], games=10)


def test_the_command_reports_the_figures():
    result = json.loads(bingo("odds", "--cards", 50, "--json").stdout)
    assert (result["mean_calls"], result["won_by"][20]) == approx((18.487283, 0.664121), abs=6e-7)
    assert (
        result["won_by"][result["median_calls"] - 1]
        < 0.5
        <= result["won_by"][result["median_calls"]]
    )
    report = " ".join(bingo("odds", "--cards", 50, "--pace", 12).stdout.split())
    for figure in ("18.49 calls 3.7 minutes", "winners 1.157", "tie 13.2%", " 20 66.4% █"):
        assert figure in report


def test_the_command_simulates_the_cards_that_were_sold(tmp_path):
    deck = Deck.deal(200, seed=1)
    deck.save(tmp_path / "deck")
    arguments = ["odds", "--deck", tmp_path / "deck", "--only", "1-30", "--games", 900, "--seed", 3]
    expected = simulated_odds([deck[n] for n in range(1, 31)], games=900, seed=3)
    assert json.loads(bingo(*arguments, "--json").stdout)["won_by"] == list(expected.won_by)
    assert "95% confidence" in bingo(*arguments).stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--cards", 0], "1 to 1,000,000 cards"),
        (["--cards", 1_000_001], "1 to 1,000,000 cards"),
        (["--games", 5], "--games goes with --deck"),
        (["--cards", 5, "--deck", "d"], "--only"),
        (["--pace", "nan"], "--pace"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(arguments, message):
    assert_refused(bingo("odds", *arguments), 1, message)


def test_a_long_run_shows_progress_and_stops_on_ctrl_c(tmp_path):
    Deck.deal(5000).save(tmp_path / "deck")
    with Terminal(*BINGO, "odds", "--deck", tmp_path / "deck", "--games", 10**9) as terminal:
        terminal.wait_for("Simulating games: ")
        terminal.type("\x03")
        assert terminal.finish() == 130
    assert "Traceback" not in terminal.text
