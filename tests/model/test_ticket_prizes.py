"""Early five, corners and the named lines, against counting by hand."""

import math
import random

import pytest

from bingo import Deck, Game, Pattern, simulated_odds
from bingo.errors import UsageError
from bingo.formats.gametables import pattern_table, read_pattern
from bingo.model.planning import Forecaster

DECK = Deck.deal(70, balls=90, seed=3)
MEANS = {
    "early-five": 28.44,
    "corners": 72.8,
    "top-line": 75.83,
    "middle-line": 75.83,
    "bottom-line": 75.83,
}


def winning_numbers(card, name, calls):
    top, middle, bottom = ([ball for ball in row if ball] for row in card.rows)
    return {
        "early-five": [ball for ball in calls if ball in card.cells][:5],
        "corners": [top[0], top[-1], bottom[0], bottom[-1]],
        "top-line": top,
        "middle-line": middle,
        "bottom-line": bottom,
    }[name]


@pytest.mark.parametrize("name", MEANS)
def test_each_ticket_wins_on_its_last_number_and_needs_the_rest_until_then(name):
    calls, game = random.Random(name).sample(range(1, 91), 90), Game(DECK, name)
    wanted = {number: set(winning_numbers(card, name, calls)) for number, card in DECK.items()}
    for made, ball in enumerate(calls, 1):
        game.call(ball)
        for number in (1, 70):
            lacking, needs = wanted[number] - {*calls[:made]}, set(game.needs(number))
            assert len(needs) == len(lacking) and (needs == lacking or name == "early-five")
            assert needs <= {*DECK[number].cells} - {*calls[:made]}
            assert (game.win(number) is None) == bool(lacking)
    for number, card in DECK.items():
        win = game.win(number)
        assert win.call == max(map(calls.index, wanted[number])) + 1
        assert {card.rows[row][column] for row, column in win.cells} - {None} == wanted[number]


@pytest.mark.parametrize(("name", "mean"), MEANS.items())
def test_one_ticket_takes_the_known_number_of_calls(name, mean):
    odds = simulated_odds([DECK[1]], name, games=400_000, seed=1)
    assert odds.mean_calls == pytest.approx(mean, abs=0.07)


def test_a_rare_win_has_its_exact_chance():
    def chance(name, calls):
        return Forecaster(DECK).odds(Pattern.from_name(name, balls=90), 1).chance_within(calls)

    five_or_six = math.comb(15, 5) * 75 + math.comb(15, 6)
    assert chance("early-five", 6) == pytest.approx(five_or_six / math.comb(90, 6))
    assert chance("corners", 6) == pytest.approx(math.comb(86, 2) / math.comb(90, 6))


@pytest.mark.parametrize("name", MEANS)
def test_a_stored_prize_keeps_its_meaning(name):
    pattern = Pattern.from_name(name, balls=90)
    read = read_pattern(pattern_table(pattern), DECK.variant)
    assert (read, read.recipe) == (pattern, pattern.recipe)


def test_early_five_is_not_for_square_cards():
    with pytest.raises(UsageError, match="does not fit a 5 by 5 card"):
        Pattern.from_name("early-five")
