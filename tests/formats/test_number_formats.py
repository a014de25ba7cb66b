"""Cells as a spreadsheet shows them."""

import io
from datetime import datetime, time

import openpyxl
import pytest

from bingo.formats.wordlists import read_word_list

CELLS = [
    (0.5, "General", "0.5"),
    (-3, "0", "-3"),
    (7, "000", "007"),
    (1.5, "0.00", "1.50"),
    (1.5, "0.0#", "1.5"),
    (0.125, "0%", "13%"),
    (0.125, "0.0%", "12.5%"),
    (12000, "#,##0", "12,000"),
    (1 / 3, "# ?/?", "1/3"),
    (2.75, r"#\ ??/??", "2 3/4"),
    (2, "# ?/?", "2"),
    (1.5, "?/?", "3/2"),
    (0.5, "# ?/8", "4/8"),
    (0.5, '"£"#,##0.00', "£0.50"),
    (0.5, "[$£-809]#,##0.00;[RED]-[$£-809]#,##0.00", "£0.50"),
    (4, r'_("$"* #,##0.00_);_("$"* \(#,##0.00\)', "$4.00"),
    (5, '0" cm"', "5 cm"),
    (time(1, 30), "h:mm", "1:30"),
    (time(13, 5), "h:mm AM/PM", "1:05 PM"),
    (datetime(2026, 1, 4), r"d\ mmmm", "4 January"),
    (datetime(2026, 1, 4), "dd/mm/yy", "04/01/26"),
    (datetime(2026, 1, 4), "mm-dd-yy", "2026-01-04"),
]


@pytest.mark.parametrize(("value", "style", "expected"), CELLS)
def test_a_cell_is_dealt_as_it_is_shown(value, style, expected):
    book = openpyxl.Workbook()
    book.active.cell(1, 1, value).number_format = style
    book.save(file := io.BytesIO())
    assert read_word_list(io.BytesIO(file.getvalue()), "list.xlsx").entries == [expected]
