"""Cells as a spreadsheet shows them."""

import io
from datetime import datetime, time, timedelta

import openpyxl
import pytest

from bingo.errors import FormatError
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
    (time(9, 45), "h.mm", "9.45"),
    (time(9, 45), 'h"h"mm', "9h45"),
    (time(0, 45, 7), "mm.ss", "45.07"),
    (datetime(2026, 1, 4, 9, 45), "d.mm.yyyy hh.mm", "4.01.2026 09.45"),
    (datetime(2026, 1, 4), "[$-409]mmmm d;@", "January 4"),
    (-3, "0;(0)", "(3)"),
    (5, '0"%"', "5%"),
    ("five", '@" cm"', "five cm"),
    (time(13, 5), "h:mm AM/PM", "1:05 PM"),
    (datetime(2026, 1, 4), r"d\ mmmm", "4 January"),
    (datetime(2026, 1, 4), "dd/mm/yy", "04/01/26"),
    (datetime(2026, 1, 4), "mm-dd-yy", "2026-01-04"),
]


def sheet_of(*values):
    sheet = openpyxl.Workbook().active
    for value in values:
        sheet.append([value])
    return sheet


def read(sheet):
    sheet.parent.save(file := io.BytesIO())
    found = read_word_list(io.BytesIO(file.getvalue()), "list.xlsx")
    return found.entries, " ".join(map(str, found.notes))


@pytest.mark.parametrize(("value", "style", "expected"), CELLS)
def test_a_cell_is_dealt_as_it_is_shown(value, style, expected):
    sheet = sheet_of(value)
    sheet["A1"].number_format = style
    assert read(sheet) == ([expected], "")


@pytest.mark.parametrize(
    ("value", "style", "expected"),
    [
        (1200, "0.00E+00", "1200"),
        (5551234, "000-0000", "5551234"),
        (12000, "#,##0,", "12000"),
        (5, "[<10]0.0;0", "5"),
        (timedelta(hours=3), "[h]:mm", "3:00:00"),
        (time(0, 1, 2), "mm:ss.0", "00:01:02"),
        (datetime(2026, 1, 4), "[$-407]d. mmmm", "2026-01-04"),
    ],
)
def test_a_format_that_cannot_be_applied_gets_a_note(value, style, expected):
    sheet = sheet_of(value)
    sheet["A1"].number_format = style
    entries, notes = read(sheet)
    assert entries == [expected] and "could not be applied" in notes and "A1" in notes


@pytest.mark.parametrize(("value", "cause"), [("=1+1", "no saved value"), ("#N/A", "an error")])
def test_a_cell_with_no_value_is_left_out_and_named(value, cause):
    entries, notes = read(sheet_of("oak", "ash", value, "elm"))
    assert entries == ["oak", "ash", "elm"] and cause in notes and "A3" in notes
    with pytest.raises(FormatError, match=cause):
        read(sheet_of(value))


def test_a_hidden_row_is_left_out_and_named():
    sheet = sheet_of("oak", "ash", "yew", "elm")
    sheet.row_dimensions[3].hidden = True
    entries, notes = read(sheet)
    assert entries == ["oak", "ash", "elm"] and "hidden rows were left out: 3" in notes
