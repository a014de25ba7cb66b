"""A programme, as a TOML file or as the same fields from a page. See docs/formats.md."""

import json
import os
import tomllib
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypedDict

from bingo.errors import FormatError, UsageError
from bingo.formats import patternfile
from bingo.formats.files import MIB, FilePath
from bingo.formats.ranges import read_ranges
from bingo.formats.textfile import Opener, Text
from bingo.language import tr
from bingo.model.deck import MAX_CARDS, Deck
from bingo.model.pattern import Pattern, fitted
from bingo.model.programme import (
    MAX_GAMES,
    MAX_PRIZES,
    PlannedGame,
    Prize,
    Programme,
    cards_needed,
    usual_game,
    with_books,
)
from bingo.model.variant import Variant
from bingo.text import listed, quoted, tidy_spaces

VERSIONS = (1, 2)
MAX_BYTES = MIB
_SPELLINGS = {"color": "colour", "prize": "prizes", "games": "game"}

_GAME_KINDS = {"name": str, "colour": str, "cards": str, "per_book": int, "prizes": list}
_PRIZE_KINDS = {"pattern": str, "reward": str, "within": int, "otherwise": str}
_KIND_NAMES = {str: "text in quotes", int: "a whole number", list: "a list"}

PatternFinder = Callable[[str], Pattern]


class PrizeFields(TypedDict):
    pattern: str
    reward: str
    within: int | None
    otherwise: str


class GameFields(TypedDict):
    name: str
    colour: str
    cards: str
    per_book: int
    prizes: list[PrizeFields]


def load(path: FilePath, deck: Deck, opener: Opener | None = None) -> Programme:
    """A pattern may be a file, which is looked for beside the programme."""
    files, folder = opener or Opener(), os.path.dirname(path)
    with files.open(path, MAX_BYTES) as text:
        return read(text, deck, lambda name: patternfile.find(name, deck.variant, files, folder))


def read(text: Text, deck: Deck, find_pattern: PatternFinder | None = None) -> Programme:
    find = find_pattern or (lambda name: fitted(name, deck.variant))
    try:
        fields = tomllib.loads("\n".join(text.lines()))
        if (version := fields.pop("version", 1)) not in VERSIONS:
            raise UsageError(
                tr("this bingo reads versions 1 and 2, not {version}", version=quoted(str(version)))
            )
        fields = _fields(fields, books=int, game=list)
        games = _read_games(fields.get("game", []), deck.variant, len(deck), find, 1)
        if "books" in fields:
            if not 1 <= fields["books"] <= MAX_CARDS:
                raise UsageError(f"books is from 1 to {MAX_CARDS:,}")
            games = with_books(games, fields["books"], deck.variant.strip)
        if (needed := cards_needed(games)) > len(deck):
            raise UsageError(
                tr(
                    "these books need {needed:,} cards, and the deck has {count:,}",
                    needed=needed,
                    count=len(deck),
                )
            )
        return Programme(deck, games)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise FormatError(tr("this is not valid TOML: {cause}", cause=error), text.source) from None
    except (UsageError, ValueError) as error:
        raise FormatError(str(error), text.source) from None


def encode(games: Sequence[PlannedGame]) -> bytes:
    """Every game names its cards, so that editing the file cannot move another game's."""
    has_jackpot = any(prize.within for game in games for prize in game.prizes)
    lines = [f"version = {2 if has_jackpot else 1}"]
    for game in games:
        fields = {**game_fields(game), "prizes": None}
        lines += ["", "[[game]]", *(f"{key} = {_toml(v)}" for key, v in fields.items() if v)]
        lines += ["prizes = [", *map(_prize_line, game.prizes), "]"]
    return "".join(f"{line}\n" for line in lines).encode()


def _prize_line(prize: Prize) -> str:
    fields = _prize_fields(prize).items()
    pairs = (f"{key} = {_toml(value)}" for key, value in fields if value or key == "reward")
    return f"    {{ {', '.join(pairs)} }},"


def _toml(value: object) -> str:
    """For numbers and printable text, TOML and JSON agree."""
    return json.dumps(value, ensure_ascii=False)


def read_edited_games(
    tables: list[Any],
    variant: Variant,
    card_count: int,
    find_pattern: PatternFinder,
    first: int = 1,
) -> list[PlannedGame]:
    """From a page, which sends games back as it got them, with their lengths."""
    fields = [
        {key: game[key] for key in _GAME_KINDS if key in game} if isinstance(game, dict) else game
        for game in tables
    ]
    games = _read_games(fields, variant, card_count, find_pattern, first)
    if len(encode(games)) > MAX_BYTES:
        raise UsageError(tr("the programme is too long: give its games simpler ranges of cards"))
    return games


def _read_games(
    tables: list[Any], variant: Variant, card_count: int, find_pattern: PatternFinder, first: int
) -> list[PlannedGame]:
    if not 1 <= len(tables) <= MAX_GAMES:
        raise UsageError(
            tr("a programme has 1 to {limit} games, each under a [[game]] heading", limit=MAX_GAMES)
        )
    games = []
    for number, table in enumerate(tables, first):
        try:
            games.append(_game(table, variant, card_count, find_pattern))
        except UsageError as error:
            raise UsageError(tr("game {number}: {cause}", number=number, cause=error)) from None
    return games


def game_fields(game: PlannedGame) -> GameFields:
    return {
        "name": game.name,
        "colour": game.colour,
        "cards": str(game.cards or ""),
        "per_book": game.per_book,
        "prizes": list(map(_prize_fields, game.prizes)),
    }


def _prize_fields(prize: Prize) -> PrizeFields:
    return {
        "pattern": prize.pattern.name,
        "reward": prize.reward,
        "within": prize.within,
        "otherwise": prize.otherwise,
    }


def _game(
    table: object, variant: Variant, card_count: int, find_pattern: PatternFinder
) -> PlannedGame:
    fields = _fields(table, **_GAME_KINDS)
    prizes = usual_game(variant).prizes
    if "prizes" in fields:
        if not 1 <= len(fields["prizes"]) <= MAX_PRIZES:
            raise UsageError(tr("a game has 1 to {limit} prizes", limit=MAX_PRIZES))
        prizes = tuple(_prize(prize, find_pattern) for prize in fields["prizes"])
    cards = fields.get("cards", "").strip()
    return PlannedGame(
        prizes,
        tidy_spaces(fields.get("name", "")),
        tidy_spaces(fields.get("colour", "")),
        read_ranges(cards, card_count) if cards else None,
        fields.get("per_book", variant.strip),
    )


def _prize(prize: object, find_pattern: PatternFinder) -> Prize:
    fields = _fields({"pattern": prize} if isinstance(prize, str) else prize, **_PRIZE_KINDS)
    if "pattern" not in fields:
        raise UsageError("a prize needs a pattern")
    return Prize(
        find_pattern(fields["pattern"]),
        tidy_spaces(fields.get("reward", "")),
        fields.get("within"),
        tidy_spaces(fields.get("otherwise", "")),
    )


def _fields(table: object, **kinds: type) -> dict[str, Any]:
    """A misspelt key is refused, or a game would quietly lose its cards or prizes."""
    if not isinstance(table, Mapping):
        raise UsageError(f"expected {listed(list(kinds))}, not {quoted(str(table))}")
    fields = {}
    for key, value in table.items():
        name = _SPELLINGS.get(key.lower(), key.lower())
        if name not in kinds or name in fields:
            raise UsageError(
                tr(
                    "{key} is not expected here: use {keys}, once",
                    key=quoted(key),
                    keys=listed(list(kinds)),
                )
            )
        if type(value) is not kinds[name] and (name, value) != ("within", None):
            raise UsageError(f"{key} must be {_KIND_NAMES[kinds[name]]}")
        fields[name] = value
    return fields
