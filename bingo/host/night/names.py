"""Players' names: checked, made up, or cited."""

import secrets
from collections.abc import Iterable, Mapping

from bingo.errors import UsageError
from bingo.host.night.games import HostedGame
from bingo.host.night.standings import Standing
from bingo.text import fold, has_controls, listed, tidy_spaces

MAX_LENGTH = 24

_MOODS = "Bold Brave Bright Calm Cheery Clever Dapper Eager Jolly Keen Lucky Merry Sunny Swift"
_ANIMALS = "Badger Dolphin Falcon Fox Hare Heron Koala Lynx Otter Owl Panda Puffin Robin Wren"


def checked(name: str) -> str:
    """The name as it will be shown; "" if it is blank."""
    name = tidy_spaces(name)
    if len(name) > MAX_LENGTH or has_controls(name):
        raise UsageError(f"a name is up to {MAX_LENGTH} printable characters")
    return name if fold(name).strip() else ""


def required(name: str) -> str:
    """For a winner who has no card number to go by."""
    if not (name := checked(name)):
        raise UsageError("type the winner's name")
    return name


def made_up() -> str:
    return f"{secrets.choice(_MOODS.split())} {secrets.choice(_ANIMALS.split())}"


def of_card(game: HostedGame, number: int) -> str:
    return game.names[number] or f"card {number}"


def of_winners(known: Mapping[int, str | None], winners: Iterable[Standing]) -> str:
    """As a sentence begins. It stops changing as a tie grows, so nobody is told it again."""
    names = list(dict.fromkeys(known.get(w.number) or f"Card {w.number}" for w in winners))
    return listed([*names[:3], "others"] if names[3:] else names)
