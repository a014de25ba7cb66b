"""What the programme editor is told, on the caller's page and in the app."""

from typing import NotRequired, TypedDict

from bingo.model import colours, planning, programme
from bingo.model.variant import Variant
from bingo.text import fold

_CLIP_SECONDS = 30  # Until the caller chooses another length.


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
    names = sorted(colours.offered(), key=fold)
    return {"patterns": patterns, "per_book": list(programme.PER_BOOK), "colours": names}


def minutes(game: programme.PlannedGame, calls: float, variant: Variant, pace: float) -> float:
    """The pace is counted from the end of a song's clip."""
    return planning.minutes(game, calls, pace + (_CLIP_SECONDS if variant.songs else 0))
