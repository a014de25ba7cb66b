"""What to expect of a game before its cards are known."""

import contextlib

from bingo.errors import BingoError
from bingo.model.deck import MAX_CARDS, Deck, dealt_cells
from bingo.model.odds import Odds, exact_odds, simulated_odds
from bingo.model.pattern import Pattern
from bingo.model.programme import Plan

_CARD_GAMES = 4_000_000
_MINUTES_TO_CHECK_A_WIN = 1


class Forecaster:
    """Odds for any number of random cards like those of a deck."""

    def __init__(self, deck: Deck) -> None:
        self._like = deck
        self._sample: Deck | None = None

    def odds(self, pattern: Pattern, cards: int) -> Odds | None:
        """None if there are no such odds, as when free cells alone would win."""
        variant, is_free = self._like.variant, self._like.has_free_centre
        with contextlib.suppress(BingoError):
            if variant.has_exact_odds:
                return exact_odds(cards, pattern, free_centre=is_free)
            count = min(cards, MAX_CARDS)
            if self._sample is None or len(self._sample) != count:
                self._sample = Deck(variant, dealt_cells(variant, count, is_free, seed=0), "")
            games = min(4000, max(256, _CARD_GAMES // count))
            return simulated_odds(self._sample, pattern, games=games, seed=0, threads=1)
        return None

    def mean_calls(self, pattern: Pattern, cards: int) -> float | None:
        odds = self.odds(pattern, cards)
        return odds.mean_calls if odds else None


def minutes(plan: Plan, calls: float, pace: float) -> float:
    return calls * pace / 60 + len(plan.prizes) * _MINUTES_TO_CHECK_A_WIN
