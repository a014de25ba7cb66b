"""Small tables, whatever separates their cells."""

import csv
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bingo.formats.textfile import Line, Text

SEPARATORS = "\t;,|，、،"


class Row(NamedTuple):
    line: int
    cells: list[str]


def read_rows(text: Text) -> list[Row]:
    lines = list(text.filled_lines())
    return split_rows(lines, find_separator(lines))


def find_separator(lines: Sequence[Line]) -> str | None:
    """The separator that most lines have outside quotes, or None if no line has one."""
    bare = [re.sub(r'"[^"]*"|(?<=[,;])\t+', "", text) for _, text in lines]

    def uses(separator: str) -> tuple[int, int]:
        counts = [text.count(separator) for text in bare]
        return sum(map(bool, counts)), sum(counts)

    best = max(SEPARATORS, key=uses)
    return best if uses(best)[0] else None


def split_rows(lines: Iterable[Line], separator: str | None) -> list[Row]:
    """Split at `separator`, or at spaces, dropping the empty rows and edges of a spreadsheet."""
    rows = [
        Row(number, split_cells(text, separator))
        for number, text in lines
        if not re.fullmatch("(?i)sep=.?", text)
    ]
    rows = [row for row in rows if row.cells]
    margin = min((next(i for i, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return [Row(row.line, row.cells[margin:]) for row in rows]


def split_cells(text: str, separator: str | None) -> list[str]:
    if separator != "\t":
        text = text.replace("\t", " ")
    if '"' in text and len(text) < csv.field_size_limit():
        cells = next(csv.reader([text], delimiter=separator or " ", skipinitialspace=True))
    else:
        cells = text.split(separator)
    cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def unquoted(text: str) -> str:
    """The content of `text` if it is one quoted cell, or else `text`."""
    return text[1:-1].replace('""', '"') if re.fullmatch('"(?:[^"]|"")*+"', text) else text
