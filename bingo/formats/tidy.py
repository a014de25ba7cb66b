"""Reading a number card that was typed loosely or saved from a spreadsheet."""

import re

from bingo.errors import FormatError
from bingo.formats import linuxcard
from bingo.formats.cells import SEPARATORS
from bingo.formats.files import KIB
from bingo.formats.textfile import Text
from bingo.model.card import Card
from bingo.text import fold, quoted

SIDE = linuxcard.VARIANT.grid.rows
MAX_BYTES = 64 * KIB
_CELL = re.compile(f"[^\\s\"'{SEPARATORS}]+")
_NUMBER = re.compile(r"[a-z]?0*([0-9]{1,2})(?:\.0+)?")
_FREE_WORDS = {"free", "space", "*", "x", "xx", "f", "-", "--", "★"}


def read_loose_card(text: Text) -> Card:
    source = text.source
    rows = [(number, _CELL.findall(fold(line))) for number, line in text.filled_lines()]
    rows = [(number, cells) for number, cells in rows if any(map(str.isalnum, "".join(cells)))]
    while rows and _is_heading(rows[0][1]):
        del rows[0]
    if len(rows) != SIDE:
        line = rows[SIDE][0] if len(rows) > SIDE else 0
        raise FormatError(f"a card has {SIDE} rows of numbers, not {len(rows)}", source, line)

    strict = []
    for index, (line, cells) in enumerate(rows):
        if index == SIDE // 2 and _FREE_WORDS.issuperset(cells[2:-2]) and len(cells) >= SIDE - 1:
            cells = [*cells[:2], "0", *cells[-2:]]
        if len(cells) != SIDE:
            raise FormatError(f"a row has {SIDE} numbers, not {len(cells)}", source, line)
        strict.append(" ".join(_two_digits(cell, source, line) for cell in cells))
    try:
        return linuxcard.parse("\n".join(strict))
    except FormatError as error:
        raise FormatError(error.cause, source, rows[error.line - 1][0], error.column) from None


def _is_heading(cells: list[str]) -> bool:
    """A title, such as "Card 7", or the column letters."""
    numbers = [cell for cell in cells if cell[0].isdigit() or _NUMBER.fullmatch(cell)]
    return len(numbers) < min(len(cells), SIDE - 2)


def _two_digits(cell: str, source: str, line: int) -> str:
    number = _NUMBER.fullmatch(cell)
    if number is None:
        raise FormatError(f"{quoted(cell)} is not a number from 1 to 75", source, line)
    return number[1].zfill(2)
