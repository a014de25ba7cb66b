"""What the programme editor is told, on the caller's page and in the app."""

from typing import NotRequired, TypedDict

from bingo.formats.programmefile import GameFields
from bingo.model.programme import PER_BOOK

# In an order that keeps like colours apart.
COLOURS = ["blue", "orange", "green", "yellow", "pink", "grey", "purple", "red", "brown", "white"]


class PlannedGame(GameFields):
    """As the editor gets it, and sends it back."""


class PatternChoice(TypedDict):
    name: str
    title: str
    expected_calls: NotRequired[float | None]


class ProgrammeChoices(TypedDict):
    patterns: list[PatternChoice]
    per_book: list[int]
    colours: list[str]


class GameLength(TypedDict):
    expected_calls: float | None
    minutes: float | None
    ties: NotRequired[list[float | None]]
    jackpots: NotRequired[list[float | None]]  # each prize's chance of going within its calls


class Lengths(TypedDict):
    games: list[GameLength]
    minutes: int | None


def programme_choices(patterns: list[PatternChoice]) -> ProgrammeChoices:
    return {"patterns": patterns, "per_book": list(PER_BOOK), "colours": sorted(COLOURS)}
