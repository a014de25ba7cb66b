"""A card's rows and columns, and sets of its cells."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

Position = tuple[int, int]
Shape = frozenset[Position]
_T = TypeVar("_T")


class Grid(NamedTuple):
    """A cell's number is its place in reading order, from 0, and so is its bit in a mask."""

    rows: int
    columns: int

    def __str__(self) -> str:
        return f"{self.rows} by {self.columns}"

    @property
    def area(self) -> int:
        return self.rows * self.columns

    @property
    def positions(self) -> list[Position]:
        return [divmod(cell, self.columns) for cell in range(self.area)]

    def in_rows(self, cells: Sequence[_T]) -> list[Sequence[_T]]:
        return [cells[start : start + self.columns] for start in range(0, len(cells), self.columns)]

    def numbers(self, shape: Iterable[Position]) -> list[int]:
        return sorted(row * self.columns + column for row, column in shape)

    def shape(self, numbers: Iterable[int]) -> Shape:
        return frozenset(divmod(cell, self.columns) for cell in numbers)

    def mask(self, shape: Shape) -> int:
        return sum(1 << (row * self.columns + column) for row, column in shape)
