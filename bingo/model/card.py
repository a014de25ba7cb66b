"""A card: a grid of labels, which are balls or words, and empty cells."""

import os
from collections.abc import Iterable, Sequence
from typing import Self

from bingo.errors import FormatError
from bingo.model.grid import Grid, Shape
from bingo.model.variant import BALLS_BY_GRID, EMPTY, WORD_SIZES, Cell, Variant, Words, distinct
from bingo.text import aligned, has_controls, listed, quoted


class Card:
    """An immutable grid of balls or words. None is a free cell, or a ticket's blank."""

    __slots__ = ("_cells", "_variant")

    def __init__(self, rows: Iterable[Iterable[int | str | None]]) -> None:
        table = [tuple(row) for row in rows]
        self._cells = tuple(cell for row in table for cell in row)
        widths = set(map(len, table))
        grid = Grid(len(table), widths.pop() if len(widths) == 1 else 0)
        labels = [cell for cell in self._cells if cell is not None]
        words = [label for label in labels if isinstance(label, str)]
        self._variant = _of_words(grid, words) if words == labels else _of_balls(grid, self._cells)

    @classmethod
    def dealt(cls, variant: Variant, ids: Sequence[int]) -> Self:
        """A card that is already known to be one of `variant`."""
        card = cls.__new__(cls)
        card._variant = variant
        card._cells = tuple([None if i == EMPTY else variant.labels[i - 1] for i in ids])
        return card

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """Read a number card in the LINUX game's strict format."""
        from bingo.formats import linuxcard

        return cls(linuxcard.parse(text).rows)

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """Read a file in the LINUX game's strict format."""
        from bingo.formats import linuxcard

        return cls(linuxcard.load(path).rows)

    @property
    def variant(self) -> Variant:
        return self._variant

    @property
    def cells(self) -> tuple[Cell, ...]:
        """In reading order."""
        return self._cells

    @property
    def rows(self) -> tuple[tuple[int | str | None, ...], ...]:
        return tuple(map(tuple, self._variant.grid.in_rows(self._cells)))

    @property
    def size(self) -> int:
        return self._variant.grid.rows

    def lines(self, bracketed: Shape = frozenset()) -> list[str]:
        """The card as text. Two spaces part the columns if a cell could hold one."""
        grid = self._variant.grid
        texts = [
            f"[{text}]" if position in bracketed else text
            for text, position in zip(
                map(self._variant.cell_text, self._cells), grid.positions, strict=True
            )
        ]
        rows = aligned(grid.in_rows(texts), gap=1 if self._variant.balls else 2)
        return ["".join(row) for row in rows]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and self._cells == other._cells

    def __hash__(self) -> int:
        return hash(self._cells)

    def __reduce__(self) -> tuple[type[Self], tuple[object]]:
        """A copy need not carry its deck's whole list."""
        return type(self), (self.rows,)

    def __repr__(self) -> str:
        return f"Card({self.rows!r})"

    def __str__(self) -> str:
        """A 75-ball card is in the strict format."""
        return "\n".join(self.lines())


def _of_words(grid: Grid, words: list[str]) -> Variant:
    if grid.rows != grid.columns or grid.rows not in WORD_SIZES:
        raise FormatError("a card is a square of 3, 4 or 5 rows")
    for word in words:
        if not word.strip() or has_controls(word):
            raise FormatError(f"{quoted(word)} is blank or has a control character")
    return Words.of(grid.rows, distinct(words))


def _of_balls(grid: Grid, cells: Sequence[Cell]) -> Variant:
    if grid not in BALLS_BY_GRID:
        raise FormatError(f"the grids of number cards are {listed(list(BALLS_BY_GRID))}")
    for cell in cells:
        if cell is not None and (type(cell) is not int or cell == EMPTY):
            raise FormatError(f"{cell!r} is not a ball")
    if fault := BALLS_BY_GRID[grid].find_fault([int(cell or EMPTY) for cell in cells]):
        raise FormatError(fault.cause)
    return BALLS_BY_GRID[grid]
