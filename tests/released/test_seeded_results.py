"""What a seed gave in a release, recorded by running that release. It must never change."""

import hashlib

import pytest

from bingo import Deck, simulated_odds

from helpers.support import bingo


def words(count):
    return [f"word {number}" for number in range(count)]


@pytest.mark.parametrize(
    ("settings", "deck_id"),
    [
        ({}, "ODPCLW"),
        ({"free_centre": False}, "3NL7SU"),
        ({"words": words(40)}, "VON4HS"),
        ({"words": words(40), "size": 4}, "M3RPLR"),
        ({"words": words(40), "size": 3}, "VWQXTR"),
        ({"words": words(9), "size": 3, "free_centre": False}, "YF4TVW"),
        ({"balls": 30}, "GGNCKF"),
        ({"balls": 80}, "J4SLF2"),
        ({"balls": 90}, "K3LAHW"),
    ],
)
def test_dealt_cards(settings, deck_id):
    assert Deck.deal(200, seed=7, **settings).id == deck_id


@pytest.mark.parametrize(
    ("settings", "pattern", "calls_winners_and_ties"),
    [
        ({}, "line", [14130, 1291, 215]),
        ({}, "two-lines", [26652, 1198, 156]),
        ({}, "blackout", [62039, 1290, 209]),
        ({"words": words(40)}, "line", [8311, 1328, 241]),
        ({"words": words(40), "size": 4}, "any-l", [16896, 1253, 200]),
        ({"words": words(40), "size": 3}, "corners", [11329, 1192, 167]),
        ({"words": words(700)}, "line", [112537, 1021, 19]),
        ({"words": words(700)}, "blackout", [553108, 1027, 26]),
        ({"balls": 90}, "line", [25275, 1131, 117]),
    ],
)
def test_simulated_odds(settings, pattern, calls_winners_and_ties):
    odds = simulated_odds(Deck.deal(200, seed=7, **settings), pattern, games=1000, seed=11)
    means = (odds.mean_calls, odds.mean_winners, odds.tie_probability)
    assert [round(mean * 1000) for mean in means] == calls_winners_and_ties


@pytest.mark.parametrize(
    ("seed", "digest"),
    [
        (1522258756, "7ebe303f349bc842"),
        (1, "6d2761bc4a2ff78a"),
        (2, "49c7696e96dad6b9"),
        (3, "8c5b4db1c0333b1f"),
    ],
)
def test_word_bingo_with_glibc(seed, digest, tmp_path):
    played = bingo("words", "--seed", seed, cwd=tmp_path).stdout
    assert hashlib.sha256(played.encode()).hexdigest()[:16] == digest
