"""A second prize for one pattern goes to the next card."""

import json

from bingo import Deck

from helpers.support import assert_refused, bingo


def test_the_first_full_house_does_not_win_the_second(tmp_path):
    deck = Deck.deal(6, balls=90, seed=1)  # A strip has each ball once.
    deck.save(tmp_path / "deck")
    (tmp_path / "p.toml").write_text('[[game]]\nprizes = ["full-house", "full-house"]')
    calls = " ".join(str(ball) for card in (3, 5) for ball in deck[card].cells if ball)
    given = "--programme", "p.toml", "--game", "1", "--prize", "2", "--calls", calls
    result = json.loads(bingo("verify", "deck", *given, "--json", cwd=tmp_path).stdout)
    assert (result["winners"], result["call"]) == ([5], 30)
    assert_refused(bingo("verify", "deck", "3", *given, cwd=tmp_path), 1, "an earlier Full house")
