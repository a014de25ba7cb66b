"""A night's programme: its games in order, each with its prizes."""

from dataclasses import dataclass

from bingo.errors import UsageError
from bingo.model.pattern import Pattern, fitted
from bingo.model.ranges import Ranges
from bingo.model.variant import Variant
from bingo.text import has_controls

MAX_GAMES = 100
MAX_PRIZES = 10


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

    def __post_init__(self) -> None:
        _check_text("a name", self.name, 60)
        _check_text("a colour", self.colour, 20)

    def admits(self, card: int) -> bool:
        return self.cards is None or card in self.cards

    def title(self, number: int) -> str:
        return self.name or f"Game {number}"


def usual_game(variant: Variant, pattern: Pattern | None = None) -> Plan:
    """A game that nobody planned."""
    patterns = [pattern] if pattern else [fitted(name, variant) for name in variant.usual_prizes]
    return Plan(tuple(map(Prize, patterns)))


def _check_text(what: str, text: str, limit: int) -> None:
    if len(text) > limit or has_controls(text):
        raise UsageError(f"{what} is up to {limit} printable characters")
