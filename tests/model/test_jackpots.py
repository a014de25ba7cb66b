"""A prize that is larger within so many calls: its file, its chance, its paper and its check."""

import itertools
import json
import math
import random

import pytest

from bingo import Deck, Programme
from bingo.errors import FormatError
from bingo.formats import programmefile
from bingo.model.pattern import fitted
from bingo.model.planning import Forecaster

from helpers.support import bingo

JACKPOT = 'pattern = "blackout", reward = "£500", within = 50, otherwise = "£50"'
DECK = Deck.deal(100, seed=1)


def programme(tmp_path, prize=JACKPOT):
    DECK.save(tmp_path / "a.deck", overwrite=True)
    (tmp_path / "a.toml").write_text(f"books = 100\n[[game]]\nprizes = [{{ {prize} }}]\n")
    return Programme.load(tmp_path / "a.toml", DECK)


def chance(deck, pattern, cards, within):
    return Forecaster(deck).odds(fitted(pattern, deck.variant), cards).chance_within(within)


def test_a_prize_is_written_and_read_back_whole(tmp_path):
    for prize in JACKPOT, 'pattern = "line", reward = "Tea"':
        games = programme(tmp_path, prize).games
        (tmp_path / "b.toml").write_bytes(data := programmefile.encode(games))
        assert data.startswith(b"version = 3\n") and prize.encode() in data
        assert Programme.load(tmp_path / "b.toml", DECK).games == games


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("within = 0", "within 1 to 10,000 calls"),
        ('within = "50"', "must be a whole number"),
        ('otherwise = "Tea"', "needs a number of calls"),
    ],
)
def test_a_mistaken_jackpot_is_refused(tmp_path, keys, cause):
    with pytest.raises(FormatError, match=f"game 1: .*{cause}"):
        programme(tmp_path, f'pattern = "line", {keys}')


@pytest.mark.parametrize(("call", "reward"), [(50, "£500"), (51, "£50")])
def test_verify_gives_the_reward_for_the_call_that_won(tmp_path, call, reward):
    programme(tmp_path)
    own = [ball for ball in DECK[1].cells if ball]
    others = [ball for ball in range(1, 76) if ball not in own]
    calls = " ".join(map(str, others[: call - 24] + own + others[-3:]))
    command = ["verify", "a.deck", 1, "--calls", calls, "--programme", "a.toml", "--game", 1]
    assert bingo(*command, cwd=tmp_path).stdout.endswith(f"The reward is {reward}.\n")
    result = json.loads(bingo(*command, "--json", cwd=tmp_path).stdout)
    assert (result["jackpot"], result["reward"]) == (call == 50, reward)


def test_odds_gives_the_chance_for_the_books_that_are_sold(tmp_path):
    """Given the calls in each column, cards are independent, so this sums over those."""
    expected = 0
    for counts in itertools.product(range(4, 16), repeat=4):
        if 0 <= (middle := 50 - sum(counts)) <= 15:
            ways = math.prod(math.comb(15, n) for n in (*counts, middle)) / math.comb(75, 50)
            one = math.comb(middle, 4) / math.comb(15, 4)
            one *= math.prod(math.comb(n, 5) / math.comb(15, 5) for n in counts)
            expected += ways * (1 - (1 - one) ** 80)
    programme(tmp_path)
    command = ["odds", "--deck", "a.deck", "--programme", "a.toml", "--books", "1-80"]
    (prize,) = json.loads(bingo(*command, "--json", cwd=tmp_path).stdout)["prizes"]
    assert prize["chance_within"] == pytest.approx(expected, rel=1e-6)
    assert "about 1 in 2,700" in bingo(*command, cwd=tmp_path).stdout


@pytest.mark.parametrize("within", [23, 35, 44, 50, 99])
def test_the_chance_for_word_cards_however_small(within):
    deck = Deck.deal(1, words=[f"w{n}" for n in range(60)])
    one = math.comb(min(within, 60), 24) / math.comb(60, 24)
    assert chance(deck, "blackout", 60, within) == pytest.approx(1 - (1 - one) ** 60, rel=0.1)


def test_the_chance_for_tickets_agrees_with_games_played_out():
    deck, draw = Deck.deal(60, balls=90, seed=2), random.Random(0)
    rows = [set(filter(None, row)) for card in deck.values() for row in card.rows]
    games = (set(draw.sample(range(1, 91), 17)) for _ in range(20_000))
    wins = sum(any(map(called.issuperset, rows)) for called in games)
    assert chance(deck, "line", 60, 17) == pytest.approx(wins / 20_000, rel=0.15)


def test_a_books_sheet_states_the_terms(tmp_path):
    pdfium = pytest.importorskip("pypdfium2", reason="the print extra is not installed")
    from helpers.pdfs import text_of

    programme(tmp_path)
    bingo("print", "a.deck", "-o", "a.pdf", "--programme", "a.toml", "--books", 1, cwd=tmp_path)
    text = " ".join(text_of(pdfium.PdfDocument(tmp_path / "a.pdf")[0]).split())
    assert "£500 within 50 calls, otherwise £50" in text


def test_odds_does_not_round_a_likely_jackpot_up_to_a_certain_one(tmp_path):
    programme(tmp_path, 'pattern = "blackout", reward = "£500", within = 70')
    command = ["odds", "--deck", "a.deck", "--programme", "a.toml", "--books", "1-80"]
    assert "Chance of the jackpot: over 99%" in bingo(*command, cwd=tmp_path).stdout
