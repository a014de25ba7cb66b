"""The three kinds of workbook: their sheets, their cells as shown, and their limits."""

import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
import xlwt

from bingo.app.lists import read_list
from bingo.errors import FormatError
from bingo.formats.wordlists import Choice, read_word_list

from helpers.support import assert_refused, bingo

TREES = ["oak", "ash", "elm", "yew", "fir", "box", "bay", "fig"]
SHEETS = {"About": [["Read me"]], "Trees": [[tree] for tree in TREES]}


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part, zipfile.ZIP_DEFLATED * (name != "mimetype"))
    return file.getvalue()


def xlsx(sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return saved(book)


def xls(sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for down, row in enumerate(rows):
            for across, value in enumerate(row):
                if value:
                    sheet.write(down, across, value)
    return saved(book)


def ods_cell(text, attributes='office:value-type="string"'):
    return f"<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>"


def ods_row(cells, attributes=""):
    return f"<table:table-row {attributes}>{cells}</table:table-row>"


def ods_of(**sheets):
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    tables = "".join(f'<table:table table:name="{n}">{r}</table:table>' for n, r in sheets.items())
    body = f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": f"<office:document-content {names}>{body}</office:document-content>",
        }
    )


def ods(sheets):
    rows = {n: [ods_row("".join(map(ods_cell, row))) for row in r] for n, r in sheets.items()}
    return ods_of(**{name: "".join(each) for name, each in rows.items()})


def read(data, **choice):
    return read_word_list(io.BytesIO(data), "list", None, Choice(**choice))


def notes_of(found):
    return " ".join(map(str, found.notes))


@pytest.mark.parametrize("make", [xlsx, xls, ods])
def test_a_sheet_is_chosen_by_name_or_number(make):
    with pytest.raises(FormatError, match='"About" is too short') as asked:
        read(data := make(SHEETS))
    assert [remedy.value for remedy in asked.value.remedies] == ["About", "Trees"]
    first = read(data, sheet="About")
    assert first.entries == ["Read me"]
    assert [(r.option, r.value) for r in first.notes[0].remedies] == [("sheet", "Trees")]
    assert read(data, sheet="trees").entries == read(data, sheet="2").entries == TREES
    with pytest.raises(FormatError, match='no sheet "3", only "About" and "Trees"'):
        read(data, sheet="3")
    with pytest.raises(FormatError, match="damaged"):
        read(data[:-30] if make is not xls else data[:600] + data[1200:])


def test_clues_and_grids_are_read_from_the_chosen_sheet():
    quiz = [["Pergunta", "Categoria", "Resposta"], ["Cor do céu", "cores", "azul"]]
    data = xlsx(SHEETS | {"Quiz": quiz, "Grid": [list("abc"), list("def"), list("ghi")]})
    assert read(data, sheet="Quiz", clues="pergunta").clues == {"Cor do céu": "azul"}
    assert read(data, sheet="Grid").entries == list("abcdefghi")


def test_the_other_sheets_are_offered_when_the_first_cannot_be_dealt(tmp_path):
    (tmp_path / "list").write_bytes(xlsx(SHEETS | {"About": [["long " * 40]]}))
    deal = ("deal", 1, "-o", "deck", "--words", "list", "--size", 3)
    assert_refused(bingo(*deal, cwd=tmp_path), 4, 'Read "Trees": --sheet Trees')
    assert '8 entries, from "oak"' in bingo(*deal, "--sheet", "Trees", cwd=tmp_path).stdout
    asked = read_list(
        xlsx(SHEETS | {"About": [[tree, tree.upper()] for tree in TREES]}), "list", Choice()
    )
    assert asked["readings"] and asked["notes"][0]["remedies"][0]["value"] == "Trees"


def test_the_other_sheets_are_offered_when_the_first_is_short_for_the_size(tmp_path):
    (tmp_path / "list").write_bytes(xlsx({"Few": SHEETS["Trees"], "More": [["elder"]]}))
    refusal = bingo("deal", 1, "-o", "deck", "--words", "list", cwd=tmp_path)
    assert_refused(refusal, 4, "--sheet More")
    refusal = bingo("deal", 1, "-o", "deck", "--words", "list", "--sheet", 2, cwd=tmp_path)
    assert_refused(refusal, 4, "and there is 1:")


def test_only_a_workbook_has_sheets():
    with pytest.raises(FormatError, match="only a workbook"):
        read(b"oak\nash\n", sheet="1")


def test_an_xls_is_dealt_as_it_is_shown():
    book = xlwt.Workbook()
    book.add_sheet("Secret").write(0, 0, "no")
    book.get_sheet(0).visibility = 1
    sheet = book.add_sheet("List")
    cells = [(0.5, "0%"), ("hidden", ""), (datetime(2026, 1, 4), "d mmmm"), (True, ""), (7, "")]
    for index, (value, style) in enumerate(cells):
        sheet.write(index, 0, value, xlwt.easyxf(num_format_str=style or "General"))
    sheet.row(1).hidden = True
    sheet.row(5).set_cell_error(0, "#DIV/0!")
    sheet.write(65535, 255, "")
    found = read(saved(book))
    assert found.entries == ["50%", "4 January", "TRUE", "7"]
    assert "left out: 2" in notes_of(found) and "left out: A6" in notes_of(found)


def test_an_ods_is_dealt_as_it_is_shown():
    margin = '<table:table-cell table:number-columns-repeated="16383"/>'
    rows = [
        ods_row(ods_cell("50 %", 'office:value-type="percentage" office:value="0.5"') + margin),
        ods_row(margin, 'table:number-rows-repeated="2"'),
        ods_row(ods_cell("hidden"), 'table:visibility="collapse"'),
        ods_row(ods_cell("4 mai", 'office:value-type="date" office:date-value="2026-05-04"')),
        ods_row(ods_cell("#DIV/0!", 'office:value-type="string" office:string-value=""')),
        ods_row(ods_cell('far<text:s text:c="2000000000"/>apart')),
        ods_row(margin, 'table:number-rows-repeated="1048000"'),
    ]
    found = read(ods_of(List="".join(rows)))
    assert found.entries == ["50 %", "4 mai", "far apart"]
    assert "left out: 4" in notes_of(found) and "left out: A6" in notes_of(found)


def swollen(part, tag, filling):
    with zipfile.ZipFile(io.BytesIO(xlsx({"List": [["oak"]]}))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    return zipped(parts | {part: parts[part].replace(tag, filling + tag)})


ACROSS = 'office:value-type="string" table:number-columns-repeated="16000"'
DOWN = 'table:number-rows-repeated="1000000"'
HUGE = {
    "empty cells": lambda: swollen("xl/worksheets/sheet1.xml", b"</row>", b"<c/>" * 3_900_000),
    "styles": lambda: swollen("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 3_000_000),
    "fewer styles": lambda: swollen("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 200_000),
    "a far row": lambda: swollen(
        "xl/worksheets/sheet1.xml", b"</sheetData>", b'<row r="99999999"/>'
    ),
    "repeats": lambda: ods_of(List=ods_row(ods_cell("oak", ACROSS), DOWN)),
    "long repeats": lambda: ods_of(List=ods_row(ods_cell("oak" * 100_000, ACROSS))),
    "a far cell": lambda: ods_of(List=ods_row("", DOWN) + ods_row(ods_cell("oak", ACROSS))),
    "no text": lambda: ods_of(List=ods_row(f"<table:table-cell {ACROSS}/>", DOWN)),
    "a far column": lambda: xls({"List": [[None] * 255 + ["oak"]] * 2000}),
}


@pytest.mark.parametrize("kind", HUGE)
def test_a_small_file_of_a_huge_workbook_is_refused(kind):
    with pytest.raises(FormatError, match=r"too large|over the limit"):
        read(HUGE[kind]())
