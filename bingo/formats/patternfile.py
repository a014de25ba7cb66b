"""A pattern's file: grids of X and dots, one under another."""

import itertools
import os
import re
from collections.abc import Iterator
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

_Drawn = tuple[Grid, tuple[Shape, ...]]


class _Row(NamedTuple):
    line: int
    marks: list[bool | None]  # None for an empty cell


def find(text: str, variant: Variant, opener: Opener, folder: str = "") -> Pattern:
    """The built-in pattern or the file, in `folder`, that `text` names."""
    pattern = load(os.path.join(folder, text), opener) if is_file(text, folder) else text
    return fitted(pattern, variant)


def is_file(text: str, folder: str = "") -> bool:
    """A built-in name comes first; ./line names a file called line."""
    is_there = os.path.exists(os.path.join(folder, text))
    return is_path(text) or (is_there and text.lower() not in NAMES)


def is_path(text: str) -> bool:
    return "/" in text or "." in text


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


def _as_drawn(rows: list[_Row], source: str) -> _Drawn:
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
    return grid, tuple(shapes)


def _from_sheet(rows: list[_Row], source: str) -> _Drawn:
    """A spreadsheet pads a drawing with empty cells, which may also be how it draws a blank."""
    used = [(r, c) for r, row in enumerate(rows) for c, m in enumerate(row.marks) if m is not None]
    if not used:
        return _as_drawn(rows, source)
    down, across = (range(min(line), max(line) + 1) for line in zip(*used, strict=True))
    if any(False in row.marks for row in rows):  # Blanks are typed, so empty cells are padding.
        typed = [row for row in rows if any(mark is not None for mark in row.marks)]
        if found := _tried(_cropped(typed, across.start, across.stop)):
            return found
    if found := _tried(rows):
        return found
    readings: dict[tuple[int, int], set[_Drawn]] = {}  # by how much of the sheet they keep
    for grid, kept in _croppings(rows, down, across):
        if found := _tried(kept):
            readings.setdefault((grid.area, len(kept)), set()).add(found)
    if not readings:
        return _as_drawn(rows, source)
    best, *rivals = readings[max(readings)]
    if rivals:
        cause = "its empty cells may be blanks or padding: put a dot in each blank"
        raise FormatError(cause, source)
    return best


def _croppings(rows: list[_Row], down: range, across: range) -> Iterator[tuple[Grid, list[_Row]]]:
    """Each way to cut whole drawings from a sheet whose typed cells span `down` and `across`."""
    width = min(len(rows[index].marks) for index in down)
    for grid in BALLS_BY_GRID:
        lefts = range(max(0, across.stop - grid.columns), min(across[0], width - grid.columns) + 1)
        tops = range(max(0, down[0] - grid.rows + 1), down[0] + 1)
        bottoms = range(down.stop, min(len(rows), down[-1] + grid.rows) + 1)
        for left, top, bottom in itertools.product(lefts, tops, bottoms):
            height = bottom - top
            if height % grid.rows == 0 or (height + 1) % (grid.rows + 1) == 0:
                yield grid, _cropped(rows[top:bottom], left, left + grid.columns)
    if width in _GRIDS and len(rows) == _GRIDS[width].rows + 1:
        for stray, row in enumerate(rows):
            if not any(row.marks):
                yield _GRIDS[width], rows[:stray] + rows[stray + 1 :]


def _cropped(rows: list[_Row], left: int, right: int) -> list[_Row]:
    return [_Row(line, marks[left:right]) for line, marks in rows]


def _tried(rows: list[_Row]) -> _Drawn | None:
    grid = _GRIDS.get(len(rows[0].marks))
    try:
        return _as_drawn(_without_spacers(rows, grid.rows), "") if grid else None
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
