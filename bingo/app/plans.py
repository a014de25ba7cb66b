"""Planning a night for so many guests: ready programmes, their paper, and what to expect."""

import itertools
from dataclasses import replace
from typing import NamedTuple

from bingo.app.fields import Fields, required
from bingo.errors import UsageError
from bingo.formats.programmefile import game_fields, read_edited_games
from bingo.host.night.rules import Rules
from bingo.model.deck import MAX_CARDS, Deck
from bingo.model.pattern import built_in, fitted
from bingo.model.planning import Forecaster, minutes
from bingo.model.programme import (
    PlannedGame,
    Prize,
    Programme,
    cards_needed,
    usual_game,
    with_books,
)
from bingo.model.ranges import Ranges
from bingo.model.variant import Variant

MAX_GUESTS = 5000
FEWEST_SPARES = 10
PAPERS = ("cards", "books", "none")  # the same all night; a sheet for each game; phones alone

_COLOURS = ["blue", "orange", "green", "yellow", "pink", "grey", "purple", "red", "brown", "white"]
_EVENING = ["line", "corners", "stamp", "x", "two-lines", "any-t", "frame", "any-l", "six-pack"]


class Party(NamedTuple):
    guests: int
    paper: str
    games: list[PlannedGame]


def ready_programmes(variant: Variant) -> list[Fields]:
    usual = usual_game(variant)
    varied = [
        PlannedGame((Prize(fitted(name, variant)),))
        for name in _EVENING
        if name in variant.patterns
    ]
    last = PlannedGame(
        (Prize(fitted("full-house", variant) if variant.blanks else fitted("blackout", variant)),)
    )

    def games(count: int) -> list[PlannedGame]:
        if len(usual.prizes) > 1:
            return [usual] * count
        return [*itertools.islice(itertools.cycle(varied), count - 1), last]

    evening = [replace(p, colour=colour) for p, colour in zip(games(10), _COLOURS, strict=True)]
    ready = [
        ("One game", "cards", [usual]),
        ("Three games", "cards", games(3)),
        ("A full evening of ten games", "books", evening),
    ]
    if variant.strip > 1:
        single = [replace(plan, per_book=1) for plan in games(3)]
        ready.append(("An afternoon in large print", "cards", single))
    return [
        {"name": name, "paper": paper, "games": list(map(game_fields, plans))}
        for name, paper, plans in ready
    ]


def pattern_choices(variant: Variant) -> list[Fields]:
    return [{"name": name, "title": p.recipe.title} for name, p in built_in(variant).items()]


def read_party(request: Fields, variant: Variant) -> Party:
    """A game that names its cards keeps them, since they may have been printed."""
    guests, paper = required(request, "guests", int), required(request, "paper", str)
    if not 1 <= guests <= MAX_GUESTS or paper not in PAPERS:
        raise UsageError(f"plan for 1 to {MAX_GUESTS:,} guests")
    games = required(request, "games", list)
    plans = read_edited_games(games, variant, MAX_CARDS, lambda name: fitted(name, variant))
    return party_for(guests, paper, plans, variant)


def party_for(guests: int, paper: str, plans: list[PlannedGame], variant: Variant) -> Party:
    if paper == "books":
        plans = with_books(plans, _with_spares(guests, plans, variant), variant.strip)
    elif paper == "cards":
        each, places = plans[0].per_book, _with_spares(guests, plans[:1], variant)
        cards = plans[0].cards or Ranges((range(1, places * each + 1),))
        plans = [replace(plan, cards=cards, per_book=each) for plan in plans]
    else:
        plans = [replace(plan, cards=None) for plan in plans]
    if (needed := cards_needed(plans)) > MAX_CARDS:
        raise UsageError(f"that needs {needed:,} cards, and a deck has at most {MAX_CARDS:,}")
    return Party(guests, paper, plans)


def _with_spares(guests: int, plans: list[PlannedGame], variant: Variant) -> int:
    """How many books to number. Adding one later would change the cards in all the others."""
    numbered = [len(plan.cards) // plan.per_book for plan in plans if plan.cards]
    most = (MAX_CARDS - variant.strip * len(plans)) // sum(plan.per_book for plan in plans)
    wanted = guests + max(FEWEST_SPARES, guests // 3)
    return max(guests, min(numbered or [wanted, most]))


def party_of(programme: Programme, guests: int | None) -> Party:
    plans = list(programme.games)
    if not programme.books:
        most = min(len(programme.deck) // plans[0].per_book, MAX_GUESTS)
        return Party(guests or most or 1, "none", plans)
    paper = "books" if len({plan.cards for plan in plans}) > 1 else "cards"
    return Party(min(guests or MAX_GUESTS, programme.books), paper, plans)


def deck_size(party: Party, variant: Variant) -> int:
    """With room to add games or guests later."""
    needed = cards_needed(party.games) or party.guests * party.games[0].per_book
    wanted = max(needed, min(2 * needed, needed + 5000, MAX_CARDS - variant.strip))
    return min(-(-wanted // variant.strip) * variant.strip, MAX_CARDS)


def estimate(deck: Deck, party: Party) -> Fields:
    forecaster = Forecaster(deck)
    games: list[Fields] = []
    for plan in party.games:
        cards = party.guests * plan.per_book
        odds = [forecaster.odds(prize.pattern, cards) for prize in plan.prizes]
        calls = max((one.mean_calls for one in odds if one), default=0)
        games.append(
            {
                "expected_calls": round(calls, 1),
                "minutes": round(minutes(plan, calls, Rules.pace), 1),
                "ties": [one and one.tie_probability for one in odds],
            }
        )
    return {"games": games, "minutes": round(sum(game["minutes"] for game in games))}
