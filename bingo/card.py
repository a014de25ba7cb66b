"""A card: a square of labels, which are balls or words, and free cells."""

import math
import os
from collections.abc import Iterable, Sequence
from typing import Self

from bingo._core import linux
from bingo.errors import FormatError
from bingo.files import FilePath, reading
from bingo.grid import SIDE, SIZES
from bingo.text import display_width, fold, has_controls, quoted, tidy_spaces

Label = int | str
Cell = Label | None

BALLS = range(1, 76)
BALLS_PER_COLUMN = 15
LETTERS = "LINUX"


def label_key(label: Label) -> Label:
    """What makes two labels the same call."""
    return fold(tidy_spaces(label)) if isinstance(label, str) else label


def column_of(ball: int) -> int:
    return (ball - 1) // BALLS_PER_COLUMN


def call_name(label: Label, letters: str = LETTERS) -> str:
    """A call as it is announced: "L07" for a ball, or the word itself."""
    return label if isinstance(label, str) else f"{letters[column_of(label)]}{label:02}"


class Card:
    """An immutable square of balls (5 by 5) or words (3 by 3 to 5 by 5). None is a free cell."""

    __slots__ = ("_rows",)

    def __init__(self, rows: Iterable[Iterable[int | str | None]]) -> None:
        self._rows = tuple(map(tuple, rows))
        if self.size not in SIZES or any(len(row) != self.size for row in self._rows):
            raise FormatError("a card is a square of 3, 4 or 5 rows")
        labels = [cell for cell in cells_of(self) if cell is not None]
        if all(isinstance(label, str) for label in labels):
            for word in map(str, labels):
                if not word.strip() or has_controls(word):
                    raise FormatError(f"{quoted(word)} is blank or has a control character")
        else:
            self._check_balls(labels)

    def _check_balls(self, labels: list[Label]) -> None:
        if self.size != SIDE:
            raise FormatError(f"a number card has {SIDE} rows")
        for row in self._rows:
            for column, cell in enumerate(row):
                if cell is not None and (type(cell) is not int or column_of(cell) != column):
                    raise FormatError(f"{cell!r} does not belong in column {column + 1}")
        if len(set(labels)) < len(labels):
            raise FormatError(f"{max(labels, key=labels.count)} is on the card twice")

    @classmethod
    def parse(cls, text: str | bytes) -> Self:
        """Read a number card in the LINUX game's strict format."""
        data = text.encode(errors="replace") if isinstance(text, str) else text
        return cls._from_numbers(linux.parse_card(data))

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Read a file in the LINUX game's strict format."""
        with reading(path) as file:
            data = file.read(linux.CARD_READ_LIMIT)
        return cls._from_numbers(linux.parse_card(data, os.fspath(path)))

    @classmethod
    def _from_numbers(cls, numbers: list[int]) -> Self:
        return cls(in_rows([number or None for number in numbers]))

    @property
    def rows(self) -> tuple[tuple[int | str | None, ...], ...]:
        return self._rows

    @property
    def size(self) -> int:
        return len(self._rows)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Card) and self._rows == other._rows

    def __hash__(self) -> int:
        return hash(self._rows)

    def __repr__(self) -> str:
        return f"Card({self._rows!r})"

    def __str__(self) -> str:
        """Numbers in the strict format; words in columns, with * for a free cell."""
        if has_balls(self):
            return "\n".join(" ".join(f"{cell or 0:02}" for cell in row) for row in self._rows)
        return "\n".join(aligned([[str(cell or "*") for cell in row] for row in self._rows]))


def in_rows(cells: Sequence[Cell]) -> list[Sequence[Cell]]:
    size = max(1, math.isqrt(len(cells)))
    return [cells[start : start + size] for start in range(0, len(cells), size)]


def cells_of(card: Card) -> list[Cell]:
    """In reading order."""
    return [cell for row in card.rows for cell in row]


def has_balls(card: Card) -> bool:
    return any(isinstance(cell, int) for cell in cells_of(card))


def aligned(rows: list[list[str]]) -> list[str]:
    """The lines of a table whose columns line up on a terminal."""
    widths = [max(map(display_width, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - display_width(cell))
            for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
