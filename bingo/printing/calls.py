"""What the caller's pages list, and in what order."""

import random
import re
from typing import NamedTuple

from bingo.model.variant import Label, Variant, label_key

_NUMBER = re.compile(r"((?:^-)?\d+(?:\.\d+)?)")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")


class Call(NamedTuple):
    name: str  # which is the answer, if there is a clue
    clue: str = ""
    other_clues: tuple[str, ...] = ()


def in_order(variant: Variant) -> list[Label]:
    return sorted(variant.labels, key=_numbers_as_numbers)


def shuffled_calls(variant: Variant, seed: int, game: int = 0) -> list[Call]:
    """One for each label, so that an answer with many clues is no likelier to come early."""
    chance = random.Random(f"{seed} {game}")
    calls = []
    for label in variant.labels:
        clues = list(variant.clues_for.get(label, [""]))
        clue = clues.pop(chance.randrange(len(clues)))
        calls.append(Call(variant.spoken(label), clue, tuple(clues)))
    chance.shuffle(calls)
    return calls


def _numbers_as_numbers(label: Label) -> list[str | float]:
    parts = _NUMBER.split(_THOUSANDS.sub("", str(label_key(label))))
    return [float(part) if index % 2 else part for index, part in enumerate(parts)]
