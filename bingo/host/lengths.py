"""How many calls each pattern can be expected to take."""

import contextlib
import functools
import os
import sys
from concurrent.futures import ThreadPoolExecutor

from bingo.errors import BingoError
from bingo.model.deck import MAX_CARDS, Deck
from bingo.model.odds import exact_odds, simulated_odds
from bingo.model.pattern import Pattern

_CARD_GAMES = 500_000


def background_worker() -> ThreadPoolExecutor:
    """One thread that gives way to the calls. Only on Linux is niceness a thread's own."""
    return ThreadPoolExecutor(1, initializer=os.nice, initargs=(15 * (sys.platform == "linux"),))


def expected_calls(deck: Deck, card_count: int, pattern: Pattern) -> float | None:
    """For that many random cards like the deck's; None if there is no such figure."""
    free_centre = deck.has_free_centre
    with contextlib.suppress(BingoError):
        if not deck.words:
            return exact_odds(card_count, pattern, free_centre=free_centre).mean_calls
        count = min(card_count, MAX_CARDS)
        cards = _sample(count, deck.words, deck.size, free_centre)
        games = min(4000, max(50, _CARD_GAMES // count))
        return simulated_odds(cards, pattern, games=games, seed=0, threads=1).mean_calls
    return None


@functools.lru_cache(maxsize=1)
def _sample(count: int, words: tuple[str, ...], size: int, free_centre: bool) -> Deck:
    """Every pattern is tried on the same cards in turn."""
    return Deck.deal(count, words=words, size=size, free_centre=free_centre, seed=0)
