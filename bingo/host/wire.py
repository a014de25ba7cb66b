"""How cells and patterns are written in messages and in the journal."""

from typing import Any

from bingo.model.grid import Grid
from bingo.model.pattern import Pattern

Message = dict[str, Any]
SOCKET_PATH = "/v1/socket"


def pattern_to_json(pattern: Pattern) -> Message:
    return {"name": pattern.name, "shapes": list(map(pattern.grid.numbers, pattern.shapes))}


def pattern_from_json(fields: Message, grid: Grid) -> Pattern:
    return Pattern.on_grid(grid, map(grid.shape, fields["shapes"]), fields["name"])
