"""A pattern's file: grids of X and dots, one under another."""

import itertools
import os
import re
from typing import NamedTuple

from bingo.errors import FormatError, UsageError
from bingo.formats.files import FilePath
from bingo.formats.textfile import KIB, Line, find_separator, read_all_lines
from bingo.model.grid import Grid, Shape
from bingo.model.pattern import Pattern, fitted
from bingo.model.shapes import NAMES
from bingo.model.variant import BALLS_BY_GRID, Variant
from bingo.text import printable, quoted

MAX_BYTES = 256 * KIB
_GRIDS = {grid.columns: grid for grid in BALLS_BY_GRID}
_MARKS = set("Xx#*1●■")
_BLANKS = {*"._-0Oo·○□", ""}
_TITLE = re.compile(r"(?i).*[^\W\d_xo]{2}.*")


class _Row(NamedTuple):
    line: int
    marks: list[bool]


def find(text: str, variant: Variant, folder: str = "") -> Pattern:
    """The built-in pattern or the file, in `folder`, that `text` names."""
    return fitted(load(os.path.join(folder, text)) if is_file(text, folder) else text, variant)


def is_file(text: str, folder: str = "") -> bool:
    """A built-in name comes first; ./line names a file called line."""
    is_path = os.path.exists(os.path.join(folder, text)) or "/" in text or "." in text
    return text.lower() not in NAMES and is_path


def load(path: FilePath) -> Pattern:
    """The pattern is named after its file."""
    name = printable(os.path.splitext(os.path.basename(path))[0])
    try:
        return Pattern.on_grid(*_read_shapes(path), name)
    except UsageError as error:
        raise FormatError(str(error), os.fspath(path)) from None


def _read_shapes(path: FilePath) -> tuple[Grid, list[Shape]]:
    """The grid that the file draws, and its shapes."""
    source = os.fspath(path)
    lines = list(enumerate((line.strip(" ") for line in read_all_lines(path, MAX_BYTES)), 1))
    lines = [line for line in lines if line[1]]
    lines = list(itertools.dropwhile(lambda line: _TITLE.fullmatch(line[1]), lines))
    if not lines:
        raise FormatError("no shape is drawn: use X for its cells and . for the others", source)
    separator = find_separator(lines)
    rows = [_Row(line[0], _marks(line, separator, source)) for line in lines]
    width = len(rows[0].marks)
    for number, marks in rows:
        if len(marks) != width or width not in _GRIDS:
            expected = width if width in _GRIDS else "3, 4, 5 or 9"
            raise FormatError(f"a row has {expected} cells, not {len(marks)}", source, number)

    size = _GRIDS[width].rows
    shapes = []
    for drawing in _drawings(_without_spacers(rows, size) if separator else rows, size):
        shape = frozenset(
            (row, column)
            for row, (_, marks) in enumerate(drawing)
            for column in range(width)
            if marks[column]
        )
        if len(drawing) != size:
            raise FormatError(
                f"a shape has {size} rows, not {len(drawing)}", source, drawing[0].line
            )
        if not shape:
            raise FormatError("the shape has no X", source, drawing[0].line)
        shapes.append(shape)
    return _GRIDS[width], shapes


def _marks(line: Line, separator: str | None, source: str) -> list[bool]:
    number, text = line
    cells = [c.strip('" ') for c in text.split(separator)] if separator else "".join(text.split())
    for column, cell in enumerate(cells, 1):
        if cell not in _MARKS and cell not in _BLANKS:
            raise FormatError(f"{quoted(cell)} is neither X nor .", source, number, column)
    return [cell in _MARKS for cell in cells]


def _drawings(rows: list[_Row], size: int) -> list[list[_Row]]:
    """A drawing ends when it is full, or at a wider gap than the file's rows usually have."""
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
