import contextlib

import pytest

from bingo import Deck
from bingo.model.ranges import Ranges


@pytest.fixture
def deck(tmp_path):
    """Saved as "deck". Phones get its cards from 20 downwards."""
    dealt = Deck.deal(20, seed=1, letters="BINGO")
    dealt.save(tmp_path / "deck")
    return dealt


@pytest.fixture
def open_evening(tmp_path):
    from helpers.sessions import Evening  # It skips the test if the host extra is missing.

    with contextlib.ExitStack() as cleanup:
        yield lambda deck, **wishes: cleanup.enter_context(
            contextlib.closing(Evening(tmp_path / "night.state", deck, **wishes))
        )


@pytest.fixture
def caller(open_evening, deck):
    """Cards 1 to 3 are sold, and twins hold cards from 21 upwards."""
    return open_evening(deck, sold=Ranges.up_to(3))
