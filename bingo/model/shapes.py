"""The built-in patterns, made from blocks and a diagonal by rotating, moving and combining."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bingo.model.grid import Grid, Shape


class Recipe(NamedTuple):
    title: str
    description: str
    shapes: Sequence[Shape]


def block(height: int, width: int) -> Shape:
    return frozenset(itertools.product(range(height), range(width)))


def diagonal(size: int) -> Shape:
    return frozenset((step, step) for step in range(size))


def moved(shape: Shape, down: int, right: int) -> Shape:
    return frozenset((row + down, column + right) for row, column in shape)


def rotations(shape: Shape, size: int) -> list[Shape]:
    """`shape`, then each quarter turn of it about the card's centre."""
    turns = [shape]
    for _ in range(3):
        turns.append(frozenset((column, size - 1 - row) for row, column in turns[-1]))
    return turns


def anywhere(height: int, width: int, size: int) -> list[Shape]:
    """A block in every place it fits, lying or standing."""
    return [
        moved(block(rows, columns), down, right)
        for rows, columns in ((height, width), (width, height))
        for down in range(size - rows + 1)
        for right in range(size - columns + 1)
    ]


def all_round(shape: Shape, size: int) -> Shape:
    return frozenset().union(*rotations(shape, size))


def _pairs(lines: list[Shape]) -> list[Shape]:
    return [first | second for first, second in itertools.combinations(lines, 2)]


@functools.cache
def for_rows(grid: Grid) -> Mapping[str, Recipe]:
    rows = [moved(block(1, grid.columns), row, 0) for row in range(grid.rows)]
    return {
        "line": Recipe("One line", "any row", rows),
        "two-lines": Recipe("Two lines", "any two rows", _pairs(rows)),
        "full-house": Recipe("Full house", "the whole ticket", [block(*grid)]),
    }


@functools.cache
def for_square(size: int) -> Mapping[str, Recipe]:
    """A pattern with no shapes at this size is left out."""
    has_centre, middle, barb = size % 2 == 1, size // 2, (size + 1) // 2
    top, left, slant = block(1, size), block(size, 1), diagonal(size)
    straight = anywhere(1, size, size)
    lines = straight + rotations(slant, size)[:2]
    stem = moved(left, 0, middle)

    def round_if(fits: bool, shape: Shape) -> list[Shape]:
        return [all_round(shape, size)] if fits else []

    corners = [all_round(block(1, 1), size)]
    recipes = {
        "line": Recipe("Any line", "any row, column or diagonal", lines),
        "linux": Recipe(
            "Row, column or corners", "any row or column, or the four corners", straight + corners
        ),
        "corners": Recipe("Four corners", "the four corners", corners),
        "x": Recipe("Letter X", "both diagonals", [all_round(slant, size)]),
        "plus": Recipe("Plus sign", "the middle row and column", round_if(has_centre, stem)),
        "blackout": Recipe("Blackout", "the whole card", [block(size, size)]),
        "two-lines": Recipe("Two lines", "any two lines", _pairs(lines)),
        "hardway": Recipe(
            "The hard way",
            "any line that avoids the centre",
            [line for line in lines if has_centre and (middle, middle) not in line],
        ),
        "frame": Recipe("Picture frame", "the outer edge", [all_round(top, size)]),
        "small-frame": Recipe(
            "Small frame",
            "the ring around the centre",
            round_if(size == 5, moved(block(1, 3), 1, 1)),
        ),
        "stamp": Recipe(
            "Postage stamp", "a 2 by 2 block in any corner", rotations(block(2, 2), size)
        ),
        "six-pack": Recipe("Block of six", "a 2 by 3 block anywhere", anywhere(2, 3, size)),
        "nine-pack": Recipe("Block of nine", "a 3 by 3 block anywhere", anywhere(3, 3, size)),
    }
    arrow = slant | block(1, barb) | block(barb, 1)
    for name, title, description, shape, fits in (
        ("t", "Letter T", "the letter T", top | stem, has_centre),
        ("l", "Letter L", "the letter L", left | moved(top, size - 1, 0), True),
        ("kite", "Kite", "a corner block with a diagonal tail", slant | block(2, 2), True),
        ("arrow", "Arrow", "a diagonal with an arrowhead", arrow, size > 3),
    ):
        turns = rotations(shape, size) if fits else []
        recipes[name] = Recipe(title, description, turns[:1])
        recipes[f"any-{name}"] = Recipe(
            f"{title}, any way up", f"{description}, turned any way", turns
        )
    return {name: recipe for name, recipe in recipes.items() if recipe.shapes}


SYNONYMS = {"blackout": "full-house", "full-house": "blackout"}
NAMES = frozenset((*for_square(5), *SYNONYMS))
