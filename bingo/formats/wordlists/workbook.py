"""An .xlsx workbook's first sheet, through openpyxl."""

import warnings
from collections import defaultdict
from typing import IO, Any
from xml.etree.ElementTree import iterparse

from bingo.errors import BingoError
from bingo.extras import needing
from bingo.formats import archive
from bingo.formats.cells import Row
from bingo.formats.files import MIB
from bingo.formats.wordlists import tables
from bingo.formats.wordlists.intake import ROW, Found, Intake
from bingo.formats.wordlists.numberformats import shown, unformatted
from bingo.language import tr, tr_later
from bingo.text import listed, quoted

MAX_UNPACKED_BYTES = 16 * MIB

_HIDDEN = tr_later("hidden rows were left out: {places}")
_UNSAVED = tr_later(
    "formulas with no saved value were left out: {places}."
    " Open the workbook in a spreadsheet program and save it again"
)
_ERRORS = tr_later("cells that show an error, such as #N/A, were left out: {places}")
_UNFORMATTED = tr_later("cells whose format could not be applied may look different here: {places}")


def recognises(data: bytes) -> bool:
    return data.startswith(archive.SIGNATURE) and b"xl/workbook.xml" in data


def read(data: bytes, intake: Intake) -> Found:
    intake.unit = ROW
    with needing("office"):
        import openpyxl.reader.excel
    try:
        file = archive.unpacked(data, intake.source, MAX_UNPACKED_BYTES)
        with warnings.catch_warnings(action="ignore"):
            reader = openpyxl.reader.excel.ExcelReader(
                file, read_only=True, data_only=True, keep_links=False
            )
            reader.read()
            rows = _first_filled_sheet(reader, intake)
    except (BingoError, MemoryError):
        raise
    except Exception as error:  # openpyxl lets out whatever its parsers raise.
        raise intake.fault(tr("the workbook is damaged: save it again, or as CSV")) from error
    return tables.read(rows, intake, tr("a spreadsheet column"))


def _first_filled_sheet(reader: Any, intake: Intake) -> list[Row]:
    sheets, cells_read = reader.wb.worksheets, 0
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    for sheet in sheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # Some programs state them wrongly.
        hidden, unsaved = _hidden_rows_and_unsaved_formulas(reader.archive.open(parts[sheet.title]))
        doubts: dict[str, list[object]] = defaultdict(list, {_UNSAVED: unsaved} if unsaved else {})
        rows = []
        for number, cells in enumerate(sheet.iter_rows(), 1):
            cells_read += len(cells) or 1
            if any(cell.value is not None for cell in cells):
                if number in hidden:
                    doubts[_HIDDEN].append(number)
                elif any(texts := [_text(cell, doubts) for cell in cells]):
                    rows.append(Row(number, texts))
            intake.check_size(lines=len(rows), cells=cells_read)
        for sentence, places in doubts.items():
            if not rows:
                raise intake.fault(tr(sentence, places=listed(places)))
            intake.note(tr(sentence, places=listed(places)))
        if rows:
            if others := [quoted(other.title) for other in sheets if other is not sheet]:
                intake.note(
                    tr(
                        "only the sheet {sheet} was read, not {others}",
                        sheet=quoted(sheet.title),
                        others=listed(others),
                    )
                )
            return rows
    return []


def _text(cell: Any, doubts: dict[str, list[object]]) -> str:
    if cell.data_type == "e":
        doubts[_ERRORS].append(cell.coordinate)
        return ""
    if (text := shown(cell.value, cell.number_format)) is None:
        doubts[_UNFORMATTED].append(cell.coordinate)
        return unformatted(cell.value)
    return text


def _hidden_rows_and_unsaved_formulas(source: IO[bytes]) -> tuple[set[int], list[object]]:
    """openpyxl tells neither of a sheet that it streams, and loading one whole has no bound."""
    hidden: set[int] = set()
    unsaved: list[object] = []
    number = 0
    with source:
        for _, row in iterparse(source):
            if not row.tag.endswith("}row"):
                continue
            number = int(float(row.get("r", number + 1)))
            if row.get("hidden") in ("1", "true"):
                hidden.add(number)
            else:
                # A formula that gave empty text is saved with the type "str".
                formulas = (c for c in row if c.find("{*}f") is not None and c.get("t") != "str")
                unsaved += [c.get("r", number) for c in formulas if not c.findtext("{*}v")]
            row.clear()
    return hidden, unsaved
