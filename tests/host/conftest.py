import pytest

from bingo import Deck


@pytest.fixture
def deck(tmp_path):
    """Saved as "deck". Phones get its cards from 20 downwards."""
    dealt = Deck.deal(20, seed=1, letters="BINGO")
    dealt.save(tmp_path / "deck")
    return dealt
