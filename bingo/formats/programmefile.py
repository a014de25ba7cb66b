"""A programme, as a TOML file or as the same fields from a page. See docs/formats.md."""

import os
import tomllib
from collections.abc import Callable, Mapping
from typing import Any

from bingo.errors import FormatError, UsageError
from bingo.formats import patternfile
from bingo.formats.files import KIB, FilePath
from bingo.formats.ranges import read_ranges
from bingo.formats.textfile import Opener
from bingo.model.deck import MAX_CARDS, Deck
from bingo.model.pattern import Pattern
from bingo.model.programme import (
    MAX_GAMES,
    MAX_PRIZES,
    Plan,
    Prize,
    Programme,
    cards_needed,
    usual_game,
    with_books,
)
from bingo.text import listed, quoted, tidy_spaces

VERSION = 1
MAX_BYTES = 256 * KIB
_SPELLINGS = {"color": "colour", "prize": "prizes", "games": "game"}

_KIND_NAMES = {str: "text in quotes", int: "a whole number", list: "a list"}

PatternFinder = Callable[[str], Pattern]


def load(path: FilePath, deck: Deck, opener: Opener | None = None) -> Programme:
    """A pattern may be a file, which is looked for beside the programme."""
    source, files = os.fspath(path), opener or Opener()
    folder = os.path.dirname(source)
    try:
        with files.open(path, MAX_BYTES) as file:
            fields = tomllib.loads("\n".join(file.lines()))
        if (version := fields.pop("version", VERSION)) != VERSION:
            raise UsageError(f"this bingo reads version {VERSION}, not {quoted(str(version))}")
        fields = _fields(fields, books=int, game=list)
        plans = read_games(
            fields.get("game", []), deck, lambda p: patternfile.find(p, deck.variant, files, folder)
        )
        if "books" in fields:
            if not 1 <= fields["books"] <= MAX_CARDS:
                raise UsageError(f"books is from 1 to {MAX_CARDS:,}")
            plans = with_books(plans, fields["books"])
        if (needed := cards_needed(plans)) > len(deck):
            raise UsageError(f"these books need {needed:,} cards, and the deck has {len(deck):,}")
        return Programme(deck, plans)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise FormatError(f"this is not valid TOML: {error}", source) from None
    except (UsageError, ValueError) as error:
        raise FormatError(str(error), source) from None


def read_games(
    games: list[Any], deck: Deck, find_pattern: PatternFinder, first: int = 1
) -> list[Plan]:
    if not 1 <= len(games) <= MAX_GAMES:
        raise UsageError(f"a programme has 1 to {MAX_GAMES} games, each under a [[game]] heading")
    plans = []
    for number, game in enumerate(games, first):
        try:
            plans.append(_plan(game, deck, find_pattern))
        except UsageError as error:
            raise UsageError(f"game {number}: {error}") from None
    return plans


def game_fields(plan: Plan) -> dict[str, object]:
    return {
        "name": plan.name,
        "colour": plan.colour,
        "cards": str(plan.cards or ""),
        "per_book": plan.per_book,
        "prizes": [
            {"pattern": prize.pattern.name, "reward": prize.reward} for prize in plan.prizes
        ],
    }


def _plan(game: object, deck: Deck, find_pattern: PatternFinder) -> Plan:
    fields = _fields(game, name=str, colour=str, cards=str, per_book=int, prizes=list)
    prizes = usual_game(deck.variant).prizes
    if "prizes" in fields:
        if not 1 <= len(fields["prizes"]) <= MAX_PRIZES:
            raise UsageError(f"a game has 1 to {MAX_PRIZES} prizes")
        prizes = tuple(_prize(prize, find_pattern) for prize in fields["prizes"])
    cards = fields.get("cards", "").strip()
    return Plan(
        prizes,
        tidy_spaces(fields.get("name", "")),
        tidy_spaces(fields.get("colour", "")),
        read_ranges(cards, len(deck)) if cards else None,
        fields.get("per_book", deck.variant.strip),
    )


def _prize(prize: object, find_pattern: PatternFinder) -> Prize:
    fields = _fields(
        {"pattern": prize} if isinstance(prize, str) else prize, pattern=str, reward=str
    )
    if "pattern" not in fields:
        raise UsageError("a prize needs a pattern")
    return Prize(find_pattern(fields["pattern"]), tidy_spaces(fields.get("reward", "")))


def _fields(table: object, **kinds: type) -> dict[str, Any]:
    """A misspelt key is refused, or a game would quietly lose its cards or prizes."""
    if not isinstance(table, Mapping):
        raise UsageError(f"expected {listed(list(kinds))}, not {quoted(str(table))}")
    fields = {}
    for key, value in table.items():
        name = _SPELLINGS.get(key.lower(), key.lower())
        if name not in kinds or name in fields:
            raise UsageError(f"{quoted(key)} is not expected here: use {listed(list(kinds))}, once")
        if type(value) is not kinds[name]:
            raise UsageError(f"{key} must be {_KIND_NAMES[kinds[name]]}")
        fields[name] = value
    return fields
