"""A night's programme: its games in order, each with its prizes."""

import math
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bingo.errors import UsageError
from bingo.model.deck import Deck
from bingo.model.game import Game
from bingo.model.pattern import Pattern, fitted
from bingo.model.ranges import Ranges
from bingo.model.variant import Variant
from bingo.text import counted, has_controls

MAX_GAMES = 100
MAX_PRIZES = 10
PER_BOOK = (1, 2, 3, 4, 6)


@dataclass(frozen=True)
class Prize:
    pattern: Pattern
    reward: str = ""

    def __post_init__(self) -> None:
        _check_text("a reward", self.reward, 80)


@dataclass(frozen=True)
class Plan:
    """One game. Its prizes are played for in turn, on the same calls."""

    prizes: tuple[Prize, ...]
    name: str = ""
    colour: str = ""  # of its paper
    cards: Ranges | None = None  # the paper that is valid in it; None for all
    per_book: int = 1  # how many of those cards each guest's book has, in order

    def __post_init__(self) -> None:
        _check_text("a name", self.name, 60)
        _check_text("a colour", self.colour, 20)
        if self.per_book not in PER_BOOK:
            raise UsageError(f"a book's sheet has 1, 2, 3, 4 or 6 cards, not {self.per_book}")

    def sheet(self, book: int) -> list[int]:
        """This game's cards in that book."""
        return self.cards.slice((book - 1) * self.per_book, self.per_book) if self.cards else []

    def admits(self, card: int) -> bool:
        return self.cards is None or card in self.cards

    def title(self, number: int) -> str:
        return self.name or f"Game {number}"


class Programme:
    """The games that are played with a deck. Books and games are numbered from 1."""

    def __init__(self, deck: Deck, plans: Iterable[Plan]) -> None:
        self.deck = deck
        self.plans = tuple(plans)

    @classmethod
    def load(cls, path: str | os.PathLike[str], deck: Deck) -> Self:
        from bingo.formats import programmefile

        return cls(deck, programmefile.load(path, deck).plans)

    def __len__(self) -> int:
        return len(self.plans)

    @property
    def books(self) -> int:
        """How many whole books there are. A game that names no cards has no sheet in them."""
        return min((len(p.cards) // p.per_book for p in self.plans if p.cards), default=0)

    def check_has_books(self) -> None:
        if not self.books:
            raise UsageError(
                "the programme has no books: give it books = N, or each game its cards"
            )

    def book(self, number: int) -> tuple[tuple[int, ...], ...]:
        """For each game, the numbers of its cards in this book."""
        self.check_has_books()
        if not 1 <= number <= self.books:
            raise UsageError(f"there is no book {number}: the books are 1 to {self.books}")
        return tuple(tuple(plan.sheet(number)) for plan in self.plans)

    def cards_in(self, books: Iterable[int]) -> Ranges:
        return Ranges.of(card for book in books for sheet in self.book(book) for card in sheet)

    def plan(self, number: int) -> Plan:
        if not 1 <= number <= len(self):
            raise UsageError(f"there is no game {number}: the games are 1 to {len(self)}")
        return self.plans[number - 1]

    def pattern(self, game: int, prize: int) -> Pattern:
        prizes = self.plan(game).prizes
        if not 1 <= prize <= len(prizes):
            raise UsageError(
                f"game {game} has {counted(len(prizes), 'prize')}, so no prize {prize}"
            )
        return prizes[prize - 1].pattern

    def game(self, number: int, *, prize: int = 1, books: Iterable[int] | None = None) -> Game:
        """That game, ready for its calls, with the cards valid in it: all, or those of `books`."""
        plan = self.plan(number)
        cards = self.deck if books is None else self.cards_in(books)
        return Game(self.deck.select([*filter(plan.admits, cards)]), self.pattern(number, prize))


def with_books(plans: Sequence[Plan], books: int, strip: int) -> list[Plan]:
    """Each game that names no cards takes the next ones in the deck, enough for `books`."""
    start = 1 + cards_needed(plans)
    filled = []
    for number, plan in enumerate(plans, 1):
        needed = books * plan.per_book
        if plan.cards is None:
            # Skip to a multiple of this, so that no sheet spans two strips.
            alignment = math.gcd(plan.per_book, strip)
            start = 1 + alignment * math.ceil((start - 1) / alignment)
            plan = replace(plan, cards=Ranges((range(start, start + needed),)))
            start += needed
        elif len(plan.cards) < needed:
            raise UsageError(f"game {number} names {len(plan.cards):,} cards, and needs {needed:,}")
        filled.append(plan)
    return filled


def whose_card(plans: Iterable[Plan], card: int) -> str:
    """A sentence to add when a card is turned away, if a game names it."""
    for number, plan in enumerate(plans, 1):
        if plan.cards and card in plan.cards:
            return f". It is for {plan.title(number)}{plan.colour and f', on {plan.colour} paper'}"
    return ""


def cards_needed(plans: Iterable[Plan]) -> int:
    return max((plan.cards.runs[-1][-1] for plan in plans if plan.cards), default=0)


def usual_game(variant: Variant, pattern: Pattern | None = None) -> Plan:
    """A game that nobody planned."""
    patterns = [pattern] if pattern else [fitted(name, variant) for name in variant.usual_prizes]
    return Plan(tuple(map(Prize, patterns)), per_book=variant.strip)


def _check_text(what: str, text: str, limit: int) -> None:
    if len(text) > limit or has_controls(text):
        raise UsageError(f"{what} is up to {limit} printable characters")
