"""An .xlsx workbook's first sheet, through openpyxl."""

import warnings
from typing import Any

from bingo.errors import BingoError
from bingo.extras import needing
from bingo.formats import archive
from bingo.formats.cells import Row
from bingo.formats.files import MIB
from bingo.formats.wordlists import tables
from bingo.formats.wordlists.job import Found, Job
from bingo.formats.wordlists.numberformats import shown
from bingo.text import listed, quoted

MAX_UNPACKED_BYTES = 16 * MIB


def recognises(data: bytes) -> bool:
    return data.startswith(archive.SIGNATURE) and b"xl/workbook.xml" in data


def read(data: bytes, job: Job) -> Found:
    job.unit = "row"
    with needing("office"):
        import openpyxl
    try:
        file = archive.unpacked(data, job.source, MAX_UNPACKED_BYTES)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
            rows = _first_filled_sheet(book.worksheets, job)
    except (BingoError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets out whatever its parsers raise.
        raise job.fault("the workbook is damaged: save it again, or as CSV") from error
    return tables.read(rows, job, "a spreadsheet column")


def _first_filled_sheet(sheets: list[Any], job: Job) -> list[Row]:
    cells_read = 0
    for sheet in sheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Some programs state them wrongly.
        rows = []
        for number, cells in enumerate(sheet.iter_rows(), 1):
            cells_read += len(cells) or 1
            if any(cell.value is not None for cell in cells):
                rows.append(Row(number, [shown(c.value, c.number_format) for c in cells]))
            job.check_size(lines=len(rows), cells=cells_read)
        if rows:
            if others := [quoted(other.title) for other in sheets if other is not sheet]:
                job.note(f"only the sheet {quoted(sheet.title)} was read, not {listed(others)}")
            return rows
    return []
