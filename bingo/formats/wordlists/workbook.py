"""One sheet of an .xlsx, .ods or .xls workbook, as its cells are shown."""

import functools
import io
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any
from xml.etree.ElementTree import Element, fromstring

from bingo.errors import BingoError, Remedy
from bingo.extras import needing
from bingo.formats import archive
from bingo.formats.cells import Row
from bingo.formats.files import MIB
from bingo.formats.wordlists import tables
from bingo.formats.wordlists.intake import FEWEST_ENTRIES, ROW, Found, Intake
from bingo.formats.wordlists.numberformats import shown, unformatted
from bingo.language import tr, tr_later
from bingo.text import fold, listed, quoted

MAX_UNPACKED_BYTES = 16 * MIB
MAX_TAGS = 300_000
# A style, or anything else that is no part of a cell, takes ten times as long to read.
_COSTLY_TAG = re.compile(rb"<(?!/|(?:\w+:)?(?:[cvftp]|is|si|row|table-\w+)\b)")
_YES = ("1", "true")
_ODS = b"application/vnd.oasis.opendocument.spreadsheet"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_VALUE = re.compile(rb' (?:office:(?:date-|time-|boolean-|string-)?value|text:c)="[^"]*"')
_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|VALUE)!)|Err:[0-9]{3}")

_HIDDEN = tr_later("hidden rows were left out: {places}")
_UNSAVED = tr_later(
    "formulas with no saved value were left out: {places}."
    " Open the workbook in a spreadsheet program and save it again"
)
_ERRORS = tr_later("cells that show an error, such as #N/A, were left out: {places}")
_UNFORMATTED = tr_later("cells whose format could not be applied may look different here: {places}")
_TOO_BIG = tr_later("the workbook is too large: copy the list into a new one, or save it as CSV")

# From the first row on: whether it is hidden, and each cell's value and format, or why it has none.
_Sheet = Iterator[tuple[bool, list[tuple[object, str]]]]


def recognises(data: bytes) -> bool:
    if data.startswith(archive.SIGNATURE):
        return b"xl/workbook.xml" in data or _ODS in data
    return data.startswith(b"\xd0\xcf\x11\xe0") and "Workbook".encode("utf-16-le") in data


def read(data: bytes, intake: Intake) -> Found:
    intake.unit = ROW
    title, others, rows, doubts = _load(data, intake.source, intake.choice.sheet)
    intake.sheets = _offers(others)
    for sentence, places in doubts.items():
        if not rows:
            raise intake.fault(tr(sentence, places=listed(places)))
        intake.note(tr(sentence, places=listed(places)))
    if others:
        sentence = tr_later("only the sheet {sheet} was read, not {others}")
        names = listed(list(map(quoted, others)))
        intake.note(tr(sentence, sheet=quoted(title), others=names), intake.sheets)
    return tables.read(rows, intake, tr("a spreadsheet column"))


def _offers(names: list[str]) -> list[Remedy]:
    return [Remedy(tr("Read {sheet}", sheet=quoted(name)), "sheet", name) for name in names[:40]]


def _fills_a_card(rows: list[Row]) -> bool:
    return sum(bool(cell) for row in rows for cell in row.cells) >= FEWEST_ENTRIES


@functools.lru_cache(1)  # Clues, and each choice of a column, read the same sheet again.
def _load(
    data: bytes, source: str, wanted: str | None
) -> tuple[str, list[str], list[Row], dict[str, list[object]]]:
    """The sheet that is `wanted`, or else the first with anything in it."""
    intake = Intake(source, unit=ROW)
    reader = _xls if not data.startswith(archive.SIGNATURE) else _ods if _ODS in data else _xlsx
    try:
        with needing("office"), warnings.catch_warnings(action="ignore"):
            names = list(sheets := reader(data, intake))
            tried = [n for n in names if wanted is None or fold(n) == fold(wanted)]
            for name in tried or [n for i, n in enumerate(names, 1) if str(i) == wanted]:
                rows, doubts = _rows(sheets[name], intake)
                if rows and wanted is None and not _fills_a_card(rows):
                    intake.sheets = _offers(names)
                    if any(_fills_a_card(_rows(sheets[n], intake)[0]) for n in names if n != name):
                        cause = tr_later(
                            "the sheet {sheet} is too short for a card: choose a sheet"
                        )
                        raise intake.fault(tr(cause, sheet=quoted(name)))
                if rows or doubts or wanted is not None or name == names[-1]:
                    return name, [other for other in names if other != name], rows, doubts
        shown_names = listed(list(map(quoted, names)))
        cause = tr_later("there is no sheet {sheet}, only {sheets}")
        raise intake.fault(tr(cause, sheet=quoted(wanted or ""), sheets=shown_names))
    except (BingoError, MemoryError):
        raise
    except Exception as error:  # The libraries let out whatever their parsers raise.
        raise intake.fault(tr("the workbook is damaged: save it again, or as CSV")) from error


def _rows(sheet: _Sheet, intake: Intake) -> tuple[list[Row], dict[str, list[object]]]:
    from openpyxl.utils import get_column_letter

    rows: list[Row] = []
    doubts: dict[str, list[object]] = defaultdict(list)
    for number, (is_hidden, cells) in enumerate(sheet, 1):
        texts = [""] * len(cells)
        if is_hidden and any(value not in (None, "") for value, _ in cells):
            doubts[_HIDDEN].append(number)
        for index, (value, style) in enumerate([] if is_hidden else cells):
            if style in (_ERRORS, _UNSAVED):
                doubts[style].append(f"{get_column_letter(index + 1)}{number}")
            elif value is not None and value != "":
                if (text := shown(value, style)) is None:
                    doubts[_UNFORMATTED].append(f"{get_column_letter(index + 1)}{number}")
                texts[index] = unformatted(value) if text is None else text
        rows += [Row(number, texts)] if any(texts) else []
        intake.spend(len(cells) + 1 + sum(map(len, texts)) // 32)
        intake.check_size(lines=len(rows))
    return rows, doubts


def _unpacked(data: bytes, intake: Intake) -> io.BytesIO:
    file = archive.unpacked(data, intake.source, MAX_UNPACKED_BYTES)
    with zipfile.ZipFile(file) as parts:
        xml = b"".join(parts.read(n) for n in parts.namelist() if n.endswith((".xml", ".rels")))
    tags = xml.count(b"<") - xml.count(b"</")
    if tags > MAX_TAGS or tags + 9 * len(_COSTLY_TAG.findall(xml)) > MAX_TAGS:
        raise intake.fault(tr(_TOO_BIG))
    return file


def _xlsx(data: bytes, intake: Intake) -> dict[str, _Sheet]:
    from openpyxl.reader.excel import ExcelReader

    def rows(sheet: Any) -> _Sheet:
        # openpyxl tells of neither hidden rows nor unsaved formulas in a sheet that it streams.
        xml = fromstring(reader.archive.read(parts[sheet.title])).findall("{*}sheetData/*")
        hidden = {row.get("r", str(n)) for n, row in enumerate(xml, 1) if row.get("hidden") in _YES}
        # A formula that gave empty text is saved with the type "str".
        formulas = (c for r in xml for c in r if len(c) and c[0].tag.endswith("}f"))
        lost = {c.get("r") for c in formulas if c.get("t") != "str" and not c.findtext("{*}v")}

        def style(cell: Any) -> str:
            if cell.value is None:
                return _UNSAVED if getattr(cell, "coordinate", "") in lost else ""
            return _ERRORS if cell.data_type == "e" else str(cell.number_format)

        sheet.reset_dimensions()  # Some programs state them wrongly.
        for number, cells in enumerate(sheet.iter_rows(), 1):
            yield str(number) in hidden, [(cell.value, style(cell)) for cell in cells]

    reader: Any = ExcelReader(_unpacked(data, intake), True, data_only=True, keep_links=False)
    reader.read()
    parts = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    return {s.title: rows(s) for s in reader.wb.worksheets if s.sheet_state == "visible"}


def _xls(data: bytes, intake: Intake) -> dict[str, _Sheet]:
    import xlrd  # calamine would lose the formats, and take 1 GB for a cell in the far corner.
    from openpyxl.styles.numbers import BUILTIN_FORMATS

    def value(cell: Any) -> tuple[object, str]:
        if cell.ctype == xlrd.XL_CELL_DATE:
            cell.value = xlrd.xldate_as_datetime(cell.value, book.datemode)
        key = book.xf_list[cell.xf_index].format_key
        style = BUILTIN_FORMATS.get(key) or book.format_map[key].format_str
        content = bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value
        return content, _ERRORS if cell.ctype == xlrd.XL_CELL_ERROR else style

    def rows(name: str) -> _Sheet:
        sheet = book.sheet_by_name(name)
        intake.check_size(cells=sum(map(sheet.row_len, range(sheet.nrows))))
        for index, cells in enumerate(sheet.get_rows()):
            yield getattr(sheet.rowinfo_map.get(index), "hidden", False), list(map(value, cells))

    options = dict.fromkeys(("formatting_info", "on_demand", "ragged_rows"), True)
    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **options)
    states = zip(book.sheet_names(), book._sheet_visibility, strict=True)
    return {name: rows(name) for name, is_hidden in states if not is_hidden}


def _ods(data: bytes, intake: Intake) -> dict[str, _Sheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    def spans(items: Iterable[Element], kind: str) -> Iterator[tuple[Element, range]]:
        end = 0
        for item in items:
            start, end = end, end + int(item.get(f"{_TABLE}number-{kind}-repeated", 1))
            if any(
                key.endswith(("value-type", "formula")) for e in item.iter() for key in e.attrib
            ):
                yield item, range(start, end)

    def rows(name: str, hidden: set[int]) -> _Sheet:
        for index, row in enumerate(book.get_sheet_by_name(name).to_python(skip_empty_area=False)):
            yield index in hidden, [(c, _ERRORS if _ERROR.fullmatch(str(c)) else "") for c in row]

    parts = zipfile.ZipFile(_unpacked(data, intake))
    # Without its value, calamine takes the text that a cell shows.
    xml = _ODS_VALUE.sub(b"", parts.read("content.xml"))
    with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
        copy.writestr("content.xml", re.sub(rb'(office:value-type=")\w+', rb"\1string", xml))
        for name in ("mimetype", "META-INF/manifest.xml"):
            copy.writestr(name, parts.read(name))
    hidden = {}
    for table in fromstring(xml).iter(f"{_TABLE}table"):
        filled = list(spans(table.iter(f"{_TABLE}table-row"), "rows"))
        cells = [(c, down, at) for row, down in filled for c, at in spans(row, "columns")]
        # calamine lays out every sheet whole, up to its last cell, and copies what is repeated.
        intake.spend(max((c[2].stop * filled[-1][1].stop for c in cells), default=0) // 2)
        intake.spend(sum(len("".join(c.itertext())) * len(d) * len(a) for c, d, a in cells) // 32)
        unseen = (at for r, at in filled if r.get(f"{_TABLE}visibility") in ("collapse", "filter"))
        hidden[table.get(f"{_TABLE}name")] = set().union(*unseen)
    book = CalamineWorkbook.from_filelike(io.BytesIO(file.getvalue()))
    names = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
    return {name: rows(name, hidden[name]) for name in names}
