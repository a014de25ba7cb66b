"""A pattern's file: grids of X and dots, one under another."""

import itertools
import os
import re
from typing import NamedTuple

from bingo.errors import FormatError, UsageError
from bingo.formats.cells import find_separator
from bingo.formats.files import KIB, FilePath
from bingo.formats.textfile import Line, Opener, Text
from bingo.model.grid import Grid, Shape
from bingo.model.pattern import Pattern, fitted
from bingo.model.shapes import NAMES
from bingo.model.variant import BALLS_BY_GRID, Variant
from bingo.text import printable, quoted

MAX_BYTES = 256 * KIB
_GRIDS = {grid.columns: grid for grid in BALLS_BY_GRID}
_MARKS = set("Xx#*1●■")
_BLANKS = {*"._-0Oo·○□", ""}
_TITLE = re.compile(r"(?i).*[^\W\d_xo]{2}.*|\W*(?:B\W+I\W+N\W+G\W+O|L\W+I\W+N\W+U\W+X)\W*")


class _Row(NamedTuple):
    line: int
    marks: list[bool | None]  # None for an empty cell


def find(text: str, variant: Variant, opener: Opener, folder: str = "") -> Pattern:
    """The built-in pattern or the file, in `folder`, that `text` names."""
    return fitted(
        load(os.path.join(folder, text), opener) if is_file(text, folder) else text, variant
    )


def is_file(text: str, folder: str = "") -> bool:
    """A built-in name comes first; ./line names a file called line."""
    is_path = os.path.exists(os.path.join(folder, text)) or "/" in text or "." in text
    return text.lower() not in NAMES and is_path


def load(path: FilePath, opener: Opener | None = None) -> Pattern:
    """The pattern is named after its file."""
    with (opener or Opener()).open(path, MAX_BYTES) as text:
        return read(text, printable(os.path.splitext(os.path.basename(path))[0]))


def read(text: Text, name: str) -> Pattern:
    lines = [(n, line.strip(" ")) for n, line in enumerate(text.lines(), 1) if line.strip(" ")]
    lines = list(itertools.dropwhile(lambda line: _TITLE.fullmatch(line[1]), lines))
    if not lines:
        raise FormatError(
            "no shape is drawn: use X for its cells and . for the others", text.source
        )
    separator = find_separator(lines)
    rows = [_Row(line[0], _marks(line, separator, text.source)) for line in lines]
    grid, shapes = (_from_sheet if separator else _as_drawn)(rows, text.source)
    try:
        return Pattern.on_grid(grid, shapes, name)
    except UsageError as error:
        raise FormatError(str(error), text.source) from None


def _as_drawn(rows: list[_Row], source: str) -> tuple[Grid, list[Shape]]:
    width = len(rows[0].marks)
    for number, marks in rows:
        if len(marks) != width or width not in _GRIDS:
            expected = width if width in _GRIDS else "3, 4, 5 or 9"
            raise FormatError(f"a row has {expected} cells, not {len(marks)}", source, number)
    grid, shapes = _GRIDS[width], []
    for drawing in _drawings(rows, grid.rows):
        if len(drawing) != grid.rows:
            cause = f"a shape has {grid.rows} rows, not {len(drawing)}"
            raise FormatError(cause, source, drawing[0].line)
        shape = frozenset(
            (row, column) for row, column in grid.positions if drawing[row].marks[column]
        )
        if not shape:
            raise FormatError("the shape has no X", source, drawing[0].line)
        shapes.append(shape)
    return grid, shapes


def _from_sheet(rows: list[_Row], source: str) -> tuple[Grid, list[Shape]]:
    """A spreadsheet pads a drawing with empty cells, which may also be how it draws a blank."""
    used = [(r, c) for r, row in enumerate(rows) for c, m in enumerate(row.marks) if m is not None]
    if not used:
        return _as_drawn(rows, source)
    (top, bottom), (left, right) = ((min(line), max(line) + 1) for line in zip(*used, strict=True))
    if any(False in row.marks for row in rows) and (
        found := _tried([_Row(n, m[left:right]) for n, m in rows if any(c is not None for c in m)])
    ):
        return found
    if found := _tried(rows):
        return found
    width = min(len(row.marks) for row in rows[top:bottom])
    readings = {
        ((grid.area, last - first), grid, tuple(found[1]))
        for grid in BALLS_BY_GRID
        for start in range(max(0, right - grid.columns), min(left, width - grid.columns) + 1)
        for first in range(max(0, top - grid.rows + 1), top + 1)
        for last in range(bottom, min(len(rows), bottom + grid.rows - 1) + 1)
        if (last - first) % grid.rows == 0 or (last - first + 1) % (grid.rows + 1) == 0
        if (
            found := _tried([_Row(n, m[start : start + grid.columns]) for n, m in rows[first:last]])
        )
    }
    if len(rows) - 1 == (grid := _GRIDS.get(width, Grid(0, 0))).rows:
        readings |= {
            ((grid.area, grid.rows), grid, tuple(found[1]))
            for stray, row in enumerate(rows)
            if not any(row.marks) and (found := _tried(rows[:stray] + rows[stray + 1 :]))
        }
    least_padded = max((kept for kept, _, _ in readings), default=None)
    best = [(grid, list(shapes)) for kept, grid, shapes in readings if kept == least_padded]
    if best[1:]:
        cause = "its empty cells may be blanks or padding: put a dot in each blank"
        raise FormatError(cause, source)
    return best[0] if best else _as_drawn(rows, source)


def _tried(rows: list[_Row]) -> tuple[Grid, list[Shape]] | None:
    grid = _GRIDS.get(len(rows[0].marks))
    try:
        return grid and _as_drawn(_without_spacers(rows, grid.rows), "")
    except FormatError:
        return None


def _marks(line: Line, separator: str | None, source: str) -> list[bool | None]:
    number, text = line
    cells = [c.strip('" ') for c in text.split(separator)] if separator else "".join(text.split())
    for column, cell in enumerate(cells, 1):
        if cell not in _MARKS and cell not in _BLANKS:
            raise FormatError(f"{quoted(cell)} is neither X nor .", source, number, column)
    return [cell in _MARKS if cell else None for cell in cells]


def _drawings(rows: list[_Row], size: int) -> list[list[_Row]]:
    """A drawing ends when it is full, or at a wider gap than the file's rows usually have."""
    if len(rows) == size:
        return [rows]
    usual_gap = min((b.line - a.line for a, b in itertools.pairwise(rows)), default=1)
    drawings = [[rows[0]]]
    for above, row in itertools.pairwise(rows):
        if len(drawings[-1]) == size or row.line - above.line > usual_gap:
            drawings.append([])
        drawings[-1].append(row)
    return drawings


def _without_spacers(rows: list[_Row], size: int) -> list[_Row]:
    """In a spreadsheet, the gap between two drawings is saved as a row of empty cells."""
    spacers = rows[size :: size + 1]
    if len(rows) % (size + 1) == size and not any(any(row.marks) for row in spacers):
        return [row for index, row in enumerate(rows) if index % (size + 1) < size]
    return rows
