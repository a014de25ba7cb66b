"""Players' names: checked, or made up."""

import secrets

from bingo.errors import UsageError
from bingo.text import fold, has_controls, tidy_spaces

MAX_LENGTH = 24

_MOODS = "Bold Brave Bright Calm Cheery Clever Dapper Eager Jolly Keen Lucky Merry Sunny Swift"
_ANIMALS = "Badger Dolphin Falcon Fox Hare Heron Koala Lynx Otter Owl Panda Puffin Robin Wren"


def checked(name: str) -> str:
    """The name as it will be shown; a made-up one if it is blank."""
    name = tidy_spaces(name)
    if len(name) > MAX_LENGTH or has_controls(name):
        raise UsageError(f"a name is up to {MAX_LENGTH} printable characters")
    if fold(name).strip():
        return name
    return f"{secrets.choice(_MOODS.split())} {secrets.choice(_ANIMALS.split())}"
