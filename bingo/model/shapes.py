"""The built-in patterns, made from blocks and a diagonal by rotating, moving and combining."""

import functools
import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bingo._core.checker import Rule
from bingo.language import tr, tr_later
from bingo.model.grid import Grid, Shape


class Recipe(NamedTuple):
    """Recipes are cached, so their words are translated as they are read."""

    english_title: str
    english_description: str
    shapes: Sequence[Shape]
    own_title: str = ""  # a user's, and so never translated
    rule: Rule | None = None  # If there is one, the shapes are only examples.

    @property
    def title(self) -> str:
        return tr(self.english_title) if self.english_title else self.own_title

    @property
    def description(self) -> str:
        return tr(self.english_description)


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


def sketched(size: int, *sketches: str) -> list[Shape]:
    """Whichever is of that size. Each is rows of X and dots, with spaces between them."""
    fitting = (each.replace(" ", "") for each in sketches if len(each.split()) == size)
    return [
        Grid(size, size).shape(cell for cell, mark in enumerate(marks) if mark == "X")
        for marks in fitting
    ]


def _pairs(lines: list[Shape]) -> list[Shape]:
    return [first | second for first, second in itertools.combinations(lines, 2)]


@functools.cache
def for_rows(grid: Grid) -> Mapping[str, Recipe]:
    rows = [moved(block(1, grid.columns), row, 0) for row in range(grid.rows)]
    fives = list(map(grid.shape, ([1, 6, 12, 17, 22], [0, 4, 11, 24, 26], [8, 9, 14, 19, 21])))
    corners = list(map(grid.shape, ([0, 8, 18, 26], [1, 8, 18, 25], [0, 6, 20, 26])))
    return {
        "line": Recipe(tr_later("One line"), tr_later("any row"), rows),
        "two-lines": Recipe(tr_later("Two lines"), tr_later("any two rows"), _pairs(rows)),
        "full-house": Recipe(tr_later("Full house"), tr_later("the whole ticket"), [block(*grid)]),
        "early-five": Recipe(
            tr_later("Early five"), tr_later("any five numbers"), fives, rule=Rule.ANY_FIVE
        ),
        "corners": Recipe(
            tr_later("Four corners"),
            tr_later("the first and last numbers of the top and bottom rows"),
            corners,
            rule=Rule.CORNERS,
        ),
        "top-line": Recipe(tr_later("Top line"), tr_later("the top row"), rows[:1]),
        "middle-line": Recipe(tr_later("Middle line"), tr_later("the middle row"), rows[1:2]),
        "bottom-line": Recipe(tr_later("Bottom line"), tr_later("the bottom row"), rows[2:]),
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
    tees = rotations(top | stem, size) if has_centre else []
    ells = rotations(left | moved(top, size - 1, 0), size)
    kites = rotations(slant | block(2, 2), size)
    arrows = rotations(slant | block(1, barb) | block(barb, 1), size) if size > 3 else []
    recipes = {
        "line": Recipe(tr_later("Any line"), tr_later("any row, column or diagonal"), lines),
        "linux": Recipe(
            tr_later("Row, column or corners"),
            tr_later("any row or column, or the four corners"),
            straight + corners,
        ),
        "corners": Recipe(tr_later("Four corners"), tr_later("the four corners"), corners),
        "x": Recipe(tr_later("Letter X"), tr_later("both diagonals"), [all_round(slant, size)]),
        "plus": Recipe(
            tr_later("Plus sign"), tr_later("the middle row and column"), round_if(has_centre, stem)
        ),
        "blackout": Recipe(tr_later("Blackout"), tr_later("the whole card"), [block(size, size)]),
        "two-lines": Recipe(tr_later("Two lines"), tr_later("any two lines"), _pairs(lines)),
        "hardway": Recipe(
            tr_later("The hard way"),
            tr_later("any line that avoids the centre"),
            [line for line in lines if has_centre and (middle, middle) not in line],
        ),
        "frame": Recipe(
            tr_later("Picture frame"), tr_later("the outer edge"), [all_round(top, size)]
        ),
        "small-frame": Recipe(
            tr_later("Small frame"),
            tr_later("the ring around the centre"),
            round_if(size == 5, moved(block(1, 3), 1, 1)),
        ),
        "stamp": Recipe(
            tr_later("Postage stamp"),
            tr_later("a 2 by 2 block in any corner"),
            rotations(block(2, 2), size),
        ),
        "six-pack": Recipe(
            tr_later("Block of six"), tr_later("a 2 by 3 block anywhere"), anywhere(2, 3, size)
        ),
        "nine-pack": Recipe(
            tr_later("Block of nine"), tr_later("a 3 by 3 block anywhere"), anywhere(3, 3, size)
        ),
        "t": Recipe(tr_later("Letter T"), tr_later("the letter T"), tees[:1]),
        "any-t": Recipe(
            tr_later("Letter T, any way up"), tr_later("the letter T, turned any way"), tees
        ),
        "l": Recipe(tr_later("Letter L"), tr_later("the letter L"), ells[:1]),
        "any-l": Recipe(
            tr_later("Letter L, any way up"), tr_later("the letter L, turned any way"), ells
        ),
        "kite": Recipe(
            tr_later("Kite"), tr_later("a corner block with a diagonal tail"), kites[:1]
        ),
        "any-kite": Recipe(
            tr_later("Kite, any way up"),
            tr_later("a corner block with a diagonal tail, turned any way"),
            kites,
        ),
        "arrow": Recipe(tr_later("Arrow"), tr_later("a diagonal with an arrowhead"), arrows[:1]),
        "any-arrow": Recipe(
            tr_later("Arrow, any way up"),
            tr_later("a diagonal with an arrowhead, turned any way"),
            arrows,
        ),
        "heart": Recipe(
            tr_later("Heart"), tr_later("a heart"), sketched(size, ".X.X. XXXXX XXXXX .XXX. ..X..")
        ),
        "tree": Recipe(
            tr_later("Tree"),
            tr_later("a fir tree"),
            sketched(size, "..X.. .XXX. XXXXX ..X.. ..X.."),
        ),
        "diamond": Recipe(
            tr_later("Diamond"),
            tr_later("the outline of a diamond"),
            sketched(size, ".X. X.X .X.", "..X.. .X.X. X...X .X.X. ..X.."),
        ),
        "centre-four": Recipe(
            tr_later("Centre four"),
            tr_later("the 2 by 2 block in the middle"),
            sketched(size, ".... .XX. .XX. ...."),
        ),
    }
    return {name: recipe for name, recipe in recipes.items() if recipe.shapes}


SYNONYMS = {"blackout": "full-house", "full-house": "blackout"}
NAMES = frozenset((*for_square(5), *for_square(4), *for_rows(Grid(3, 9)), *SYNONYMS))
