"""A pattern: the shapes that win."""

import os
from collections.abc import Iterable
from typing import Self

from bingo.errors import FormatError, UsageError
from bingo.files import FilePath
from bingo.grid import SIZES, mask_of, positions
from bingo.patternfile import read_shapes
from bingo.shapes import RECIPES
from bingo.text import printable, quoted

MAX_SHAPES = 1000


class Pattern:
    """Immutable shapes of (row, column) cells, counted from 0. Completing any one wins."""

    __slots__ = ("_name", "_shapes", "_size")

    def __init__(
        self, shapes: Iterable[Iterable[tuple[int, int]]], *, size: int = 5, name: str = "custom"
    ) -> None:
        self._shapes = tuple(dict.fromkeys(map(frozenset, shapes)))
        self._size = size
        self._name = name
        if size not in SIZES:
            raise UsageError(f"a card has 3, 4 or 5 rows, not {size}")
        if not 1 <= len(self._shapes) <= MAX_SHAPES:
            raise UsageError(f"a pattern has from 1 to {MAX_SHAPES:,} shapes")
        if not all(shape and shape.issubset(positions(size)) for shape in self._shapes):
            raise UsageError(f"each shape needs cells, all on a {size} by {size} card")

    @classmethod
    def from_name(cls, name: str, *, size: int = 5) -> Self:
        """A built-in pattern, such as "line" or "blackout"."""
        recipe = RECIPES.get(name.lower())
        if recipe is None:
            raise UsageError(f"no pattern is called {quoted(name)}: try {', '.join(RECIPES)}")
        if size not in recipe.sizes:
            raise UsageError(f"the pattern {name} does not fit a {size} by {size} card")
        return cls(recipe.shapes(size), size=size, name=name.lower())

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """A pattern drawn in a text file, with X for a cell of a shape and . for the others."""
        size, shapes = read_shapes(path)
        name = os.path.splitext(os.path.basename(path))[0]
        try:
            return cls(shapes, size=size, name=printable(name))
        except UsageError as error:
            raise FormatError(str(error), os.fspath(path)) from None

    @property
    def name(self) -> str:
        return self._name

    @property
    def size(self) -> int:
        return self._size

    @property
    def shapes(self) -> tuple[frozenset[tuple[int, int]], ...]:
        return self._shapes

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Pattern)
            and self._size == other._size
            and set(self._shapes) == set(other._shapes)
        )

    def __hash__(self) -> int:
        return hash(frozenset(self._shapes))

    def __repr__(self) -> str:
        return f"<Pattern {self._name!r} for {self._size} by {self._size}>"


def built_in(size: int) -> dict[str, Pattern]:
    """Every built-in pattern that fits cards of `size`."""
    return {
        name: Pattern.from_name(name, size=size)
        for name, recipe in RECIPES.items()
        if size in recipe.sizes
    }


def masks_of(pattern: Pattern) -> list[int]:
    return [mask_of(shape, pattern.size) for shape in pattern.shapes]


def fitted(pattern: Pattern | str, size: int) -> Pattern:
    """The pattern, or the built-in of that name, if it is for cards of `size`."""
    if isinstance(pattern, str):
        return Pattern.from_name(pattern, size=size)
    if pattern.size != size:
        raise UsageError(
            f"the pattern {pattern.name} is {pattern.size} by {pattern.size},"
            f" so it does not fit a {size} by {size} card"
        )
    return pattern
