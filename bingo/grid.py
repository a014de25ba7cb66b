"""Sets of cells, and the masks the C core knows them by: bit `row * 5 + column` at any size."""

from collections.abc import Iterable

SIDE = 5

Position = tuple[int, int]
Shape = frozenset[Position]
SIZES = (3, 4, 5)


def positions(size: int) -> list[Position]:
    """Every (row, column) of a card, in reading order."""
    return [(row, column) for row in range(size) for column in range(size)]


def mask_of(cells: Iterable[Position], size: int) -> int:
    return sum({1 << (row * size + column) for row, column in cells})


def shape_of(mask: int, size: int) -> Shape:
    return frozenset(divmod(bit, size) for bit in range(size * size) if mask >> bit & 1)
