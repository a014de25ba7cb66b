"""How cells and patterns are written in messages and in the journal."""

from collections.abc import Iterable
from typing import Any

from bingo.grid import Position
from bingo.pattern import Pattern

Message = dict[str, Any]
SOCKET_PATH = "/v1/socket"


def cell_numbers(cells: Iterable[Position], size: int) -> list[int]:
    """Cells are numbered from 0, in reading order."""
    return sorted(row * size + column for row, column in cells)


def pattern_to_json(pattern: Pattern) -> Message:
    shapes = [cell_numbers(shape, pattern.size) for shape in pattern.shapes]
    return {"name": pattern.name, "shapes": shapes}


def pattern_from_json(fields: Message, size: int) -> Pattern:
    shapes = ([divmod(cell, size) for cell in shape] for shape in fields["shapes"])
    return Pattern(shapes, size=size, name=fields["name"])
