"""CSV and its kin, where a quoted cell may run over several lines."""

import csv
from typing import NamedTuple

from bingo.formats.cells import Row
from bingo.formats.textfile import Line
from bingo.formats.wordlists.intake import Intake, whole_lines
from bingo.language import tr


class Record(NamedTuple):
    """A row both as it was typed and as cells."""

    line: int
    text: str
    cells: list[str]

    @property
    def row(self) -> Row:
        return Row(self.line, self.cells)

    @property
    def width(self) -> int:
        return sum(map(bool, self.cells))


def read_records(lines: list[Line], separator: str, intake: Intake) -> list[Record]:
    intake.check_size(cells=sum(text.count(separator) + 1 for _, text in lines))
    texts = [(text if separator == "\t" else text.replace("\t", " ")) + "\n" for _, text in lines]
    # The last line is there for a quote that is never closed to run into.
    reader = csv.reader([*texts, "\n"], delimiter=separator, skipinitialspace=True)
    records, start = [], 0
    try:
        for cells in reader:
            typed = texts[start : reader.line_num]
            if reader.line_num > start + 1:
                # Only a well-formed cell may take in other lines. A stray quote must not.
                strict = csv.reader(typed, reader.dialect, strict=True)
                next(strict)
            if typed:
                cells = list(map(str.strip, cells))
                records.append(Record(lines[start][0], "".join(typed).strip(), cells))
            start = reader.line_num
    except csv.Error:
        cause = tr("a quote is never closed")
        if len(texts[start]) > (limit := csv.field_size_limit()):
            cause = tr("a cell is over the limit of {limit:,} characters", limit=limit)
        raise intake.fault(cause, lines[start][0], [whole_lines()]) from None
    return records
