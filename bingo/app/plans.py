"""Planning a session for so many guests: their paper, and what to expect."""

from typing import NamedTuple

from bingo.app.fields import Fields, required
from bingo.errors import UsageError
from bingo.formats.gametables import GameReader
from bingo.host.pages import editor
from bingo.language import tr
from bingo.model.deck import MAX_CARDS, Deck
from bingo.model.pattern import built_in
from bingo.model.planning import Forecaster
from bingo.model.programme import PlannedGame, Programme, cards_needed
from bingo.model.ranges import Ranges
from bingo.model.variant import Variant
from bingo.session.rules import Rules

MAX_GUESTS = 5000
USUAL_GUESTS = 30
PAPERS = ("cards", "books", "none")  # the same all session; a sheet for each game; phones alone


class Plan(NamedTuple):
    guests: int
    paper: str
    games: list[PlannedGame]

    @property
    def share(self) -> Ranges:
        """The books, or else the cards, that its guests need."""
        books = range(1, self.guests + 1)
        return Ranges((books,)) if self.paper == "books" else self.games[0].sheets(books)


def programme_choices(variant: Variant) -> editor.ProgrammeChoices:
    patterns = built_in(variant).items()
    return editor.programme_choices([{"name": n, "title": p.recipe.title} for n, p in patterns])


def read_plan(request: Fields, variant: Variant) -> Plan:
    guests, paper = request.get("guests"), required(request, "paper", str)
    if type(guests) is not int or not 1 <= guests <= MAX_GUESTS:
        raise UsageError(
            tr("the number of guests is a whole number from 1 to {most:,}", most=MAX_GUESTS)
        )
    if paper not in PAPERS:
        raise UsageError("there is no such kind of paper")
    tables = required(request, "games", list)
    games = GameReader(variant).games(tables)
    return Plan(guests, paper, games)


def plan_of(programme: Programme, guests: int | None, paper: str | None) -> Plan:
    """What is not known, or no longer agrees with the programme, is worked out from it."""
    games, guests = list(programme.games), guests if guests and guests > 0 else None
    if not programme.books:
        return Plan(min(guests or USUAL_GUESTS, MAX_GUESTS), "none", games)
    is_books = paper == "books" or len({game.cards for game in games} - {None}) > 1
    return Plan(min(guests or MAX_GUESTS, programme.books), "books" if is_books else "cards", games)


def deck_size(plan: Plan, variant: Variant) -> int:
    """With a card for each guest's phone as well."""
    needed = cards_needed(plan.games)
    wanted = max(needed, min(needed + plan.guests * variant.strip, MAX_CARDS - variant.strip))
    return min(-(-wanted // variant.strip) * variant.strip, MAX_CARDS)


def estimate(deck: Deck, plan: Plan) -> editor.Lengths:
    forecaster = Forecaster(deck)
    lengths: list[editor.GameLength] = []
    for game in plan.games:
        cards = plan.guests * game.per_book
        odds = [forecaster.odds(prize.pattern, cards) for prize in game.prizes]
        calls = max((one.mean_calls for one in odds if one), default=0)
        lengths.append(
            {
                "expected_calls": round(calls, 1),
                "minutes": round(editor.minutes(game, calls, deck.variant, Rules.pace), 1),
                "ties": [one.tie_probability if one else None for one in odds],
                "jackpots": [
                    one.chance_within(prize.within) if one and prize.within else None
                    for prize, one in zip(game.prizes, odds, strict=True)
                ],
            }
        )
    total = sum(each["minutes"] or 0 for each in lengths)
    return {"games": lengths, "minutes": int(total + 0.5)}  # A page rounds a game's halves up too.
