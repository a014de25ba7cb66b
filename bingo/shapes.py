"""The built-in patterns, made from blocks and a diagonal by rotating, moving and combining."""

import itertools
from collections.abc import Callable
from typing import NamedTuple

from bingo.grid import SIZES, Shape, positions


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


def _lines(size: int) -> list[Shape]:
    return anywhere(1, size, size) + rotations(diagonal(size), size)[:2]


def _corners(size: int) -> Shape:
    return all_round(block(1, 1), size)


def _middle_column(size: int) -> Shape:
    return moved(block(size, 1), 0, size // 2)


def _t(size: int) -> Shape:
    return block(1, size) | _middle_column(size)


def _l(size: int) -> Shape:
    return block(size, 1) | moved(block(1, size), size - 1, 0)


def _kite(size: int) -> Shape:
    return diagonal(size) | block(2, 2)


def _arrow(size: int) -> Shape:
    barb = (size + 1) // 2
    return diagonal(size) | block(1, barb) | block(barb, 1)


class Recipe(NamedTuple):
    description: str
    shapes: Callable[[int], list[Shape]]
    sizes: tuple[int, ...] = SIZES


def _upright_and_turned(
    name: str, description: str, shape: Callable[[int], Shape], sizes: tuple[int, ...] = SIZES
) -> dict[str, Recipe]:
    return {
        name: Recipe(description, lambda n: [shape(n)], sizes),
        f"any-{name}": Recipe(
            f"{description}, turned any way", lambda n: rotations(shape(n), n), sizes
        ),
    }


_WITH_CENTRE = (3, 5)

RECIPES = {
    "line": Recipe("any row, column or diagonal", _lines),
    "linux": Recipe(
        "any row or column, or the four corners", lambda n: [*anywhere(1, n, n), _corners(n)]
    ),
    "corners": Recipe("the four corners", lambda n: [_corners(n)]),
    "x": Recipe("both diagonals", lambda n: [all_round(diagonal(n), n)]),
    "plus": Recipe(
        "the middle row and column", lambda n: [all_round(_middle_column(n), n)], _WITH_CENTRE
    ),
    "blackout": Recipe("the whole card", lambda n: [frozenset(positions(n))]),
    "two-lines": Recipe(
        "any two lines", lambda n: [a | b for a, b in itertools.combinations(_lines(n), 2)]
    ),
    "hardway": Recipe(
        "any line that avoids the centre",
        lambda n: [line for line in _lines(n) if (n // 2, n // 2) not in line],
        _WITH_CENTRE,
    ),
    "frame": Recipe("the outer edge", lambda n: [all_round(block(1, n), n)]),
    "small-frame": Recipe(
        "the ring around the centre", lambda n: [all_round(moved(block(1, 3), 1, 1), n)], (5,)
    ),
    "stamp": Recipe("a 2 by 2 block in any corner", lambda n: rotations(block(2, 2), n)),
    "six-pack": Recipe("a 2 by 3 block anywhere", lambda n: anywhere(2, 3, n)),
    "nine-pack": Recipe("a 3 by 3 block anywhere", lambda n: anywhere(3, 3, n)),
    **_upright_and_turned("t", "the letter T", _t, _WITH_CENTRE),
    **_upright_and_turned("l", "the letter L", _l),
    **_upright_and_turned("kite", "a corner block with a diagonal tail", _kite),
    **_upright_and_turned("arrow", "a diagonal with an arrowhead", _arrow, (4, 5)),
}
