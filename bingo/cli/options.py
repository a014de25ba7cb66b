"""Options that several commands share, so that they read and behave alike."""

import os

from bingo import _core
from bingo.errors import SeedError
from bingo.text import quoted


def seed(text: str) -> int:
    value = _core.parse_seed(os.fsencode(text))
    if value is None:
        raise SeedError(f"--seed: expected an integer seed, but got {quoted(text)}")
    return value
