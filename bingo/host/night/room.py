"""The state of a night. Only the journal changes it, so replaying the journal restores it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from bingo.errors import UsageError
from bingo.host.night.rounds import Round
from bingo.host.night.rules import Rules
from bingo.model.card import Card
from bingo.model.deck import Deck
from bingo.model.pattern import built_in
from bingo.model.programme import Plan, Programme
from bingo.model.variant import Label

Departure = Literal["removed", "cleared", "moved"]


class Issue(NamedTuple):
    """When a card was sold, or given to a phone."""

    game: int
    calls: int
    time: float | None


@dataclass
class Guest:
    number: int  # that of their first card
    token: str
    name: str
    cards: dict[int, Card] = field(default_factory=dict)
    auto_mark: bool = False


class Room:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self.variant = deck.variant
        self.title = deck.title
        self.rules = Rules()
        self.patterns = built_in(deck.variant)
        self.rounds: list[Round] = []
        self.upcoming: list[Plan] = []
        # Rises with every change to the calls, and with each game.
        self.step = 0

        self.sold: set[int] = set()
        self.issues: dict[int, Issue] = {}
        self.phone_cards: dict[int, Card] = {}  # A guest's cards are never given to another.
        self.guests: dict[str, Guest] = {}  # by token
        self.holders: dict[int, Guest] = {}  # by card
        self.gone: dict[int, tuple[Guest, Departure]] = {}  # by number
        self.departures: dict[str, Departure] = {}  # by token, during this game

        # What earlier starts were told, so that the same command again changes nothing.
        self.started: float | None = None
        self.address: str | None = None
        self.sold_at_start: set[int] = set()
        self.programme_at_start: list[Plan] = []
        self.patterns_played: set[str] = set()

    @property
    def round(self) -> Round:
        return self.rounds[-1]

    def card(self, number: int) -> Card:
        card = self.phone_cards.get(number) or self.deck.get(number)
        if card is None:
            raise UsageError(f"there is no card {number}")
        return card

    def holder(self, card: int) -> Guest:
        if card not in self.holders:
            raise UsageError(f"no player has card {card}")
        return self.holders[card]

    def paper_in(self, plan: Plan) -> frozenset[int]:
        return frozenset(self.sold if plan.cards is None else filter(plan.admits, self.sold))

    def cards_in(self, played: Round) -> tuple[frozenset[int], frozenset[int]]:
        """Its paper and its phones' cards, which are valid in every game."""
        return played.final_cards or (self.paper_in(played.plan), frozenset(self.holders))

    def expected_cards(self, plan: Plan) -> int:
        """Until paper is sold, a game is expected to have all that is valid in it."""
        paper = self.paper_in(plan) if self.sold else plan.cards or ()
        return max(1, len(paper) + len(self.holders))

    def late_issue(self, card: int) -> Issue | None:
        """When this card was issued, if that was after this game began."""
        issue = self.issues.get(card)
        return issue if issue and (issue.game, issue.calls) > (self.round.number, 0) else None

    def marks(self, guest: Guest, number: int) -> list[int]:
        """What this card of theirs shows as marked."""
        if not self.is_auto_marked(guest):
            return sorted(self.round.marks.get(number, ()))
        return self.answered_cells(guest.cards[number])

    def answered_cells(self, card: Card) -> list[int]:
        answers = set(self.round.answers)
        return [cell for cell, label in enumerate(card.cells) if label in answers]

    def marked_labels(self, guest: Guest, number: int) -> list[Label]:
        cells = guest.cards[number].cells
        return list(filter(None, map(cells.__getitem__, self.marks(guest, number))))

    def is_auto_marked(self, guest: Guest) -> bool:
        return guest.auto_mark and self.rules.auto_mark and not self.rules.self_marked

    @property
    def is_a_test(self) -> bool:
        """Whether guests are meant to work out for themselves what was called."""
        return bool(self.variant.clues) or self.rules.hide_calls

    @property
    def programme(self) -> Programme:
        return Programme(self.deck, [*(played.plan for played in self.rounds), *self.upcoming])

    def begin(self, plan: Plan, *, is_planned: bool) -> None:
        if self.rounds:
            self.round.final_cards = self.cards_in(self.round)
        self.rounds.append(Round(len(self.rounds) + 1, self.variant, plan, is_planned))
        self.departures.clear()

    def go_back(self) -> None:
        abandoned = self.rounds.pop()
        if abandoned.is_planned:
            self.upcoming.insert(0, abandoned.plan)
        self.round.final_cards = None

    def issue(self, numbers: Iterable[int], time: float | None) -> None:
        self.issues |= dict.fromkeys(numbers, Issue(self.round.number, len(self.round.log), time))

    def sell(self, numbers: set[int], time: float | None, *, at_start: bool) -> None:
        self.issue(numbers - self.sold, time)
        self.sold |= numbers
        if at_start:
            self.sold_at_start |= numbers

    def seat(self, guest: Guest) -> None:
        self.guests[guest.token] = guest
        self.holders |= dict.fromkeys(guest.cards, guest)
        self.phone_cards |= guest.cards
        self.sold -= guest.cards.keys()
        self.gone.pop(guest.number, None)
        self.departures.pop(guest.token, None)

    def unseat(self, guest: Guest, why: Departure) -> None:
        del self.guests[guest.token]
        for number in guest.cards:
            del self.holders[number]
        self.gone[guest.number] = (guest, why)
        self.departures[guest.token] = why
