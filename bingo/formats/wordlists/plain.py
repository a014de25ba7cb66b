"""Text with no markup: one entry a line, entries run together with commas, or a table."""

import re
import statistics

from bingo.formats.cells import SEPARATORS, Row, find_separator, split_cells, unquoted
from bingo.formats.textfile import Line
from bingo.formats.wordlists import headings, numbering, pairs, tables
from bingo.formats.wordlists.delimited import Record, read_records
from bingo.formats.wordlists.job import (
    FEWEST_ENTRIES,
    AmbiguousError,
    Choice,
    Found,
    Job,
    Reading,
)

_GROUP_NAME = re.compile(r'[^,;:"]{1,40}:\s+')
_SECTION = re.compile(r"(?i)(?:week|unit|lesson|list|set) [0-9]+")
_SPACED_MARKS = "•·/-–*"
_SINGLE_QUOTED = re.compile(r"""(?:\s*+'[^'"]++'\s*+(?:,|$))++\s*+""")
_QUOTED = re.compile('"[^"]*"')


def read(lines: list[Line], job: Job) -> Found:
    if paired := pairs.read(lines, job):
        return paired
    lines = _double_quoted(lines)
    if job.choice.split == "lines":
        records = [Record(number, text.strip(), [text.strip()]) for number, text in lines]
        return _read_lines(_without_titles(records, job), job)
    separator = find_separator([(number, text.strip(" ")) for number, text in lines]) or ","
    if separator == "\t" and not any("\t" in text.strip() for _, text in lines):
        separator = find_separator([(number, text.strip()) for number, text in lines]) or ","
    records = _without_titles(read_records(lines, separator, job), job)
    filled = [record for record in records if record.width]
    split = [record for record in filled if len(record.cells) > 1]
    layout = "a spreadsheet column"

    if job.choice.split == "commas" or (len(filled) == len(split) == 1):
        if not _has_headings(filled):
            return _read_runs(records, separator, job)
    elif len(filled) == 1:
        return _read_spaced(filled[0])
    elif not split or (job.choice.column is None and _are_phrases(filled, split, separator)):
        return _read_lines(records, job)

    whole = Reading.of(Choice(split="lines"), "Whole lines", (record.text for record in split))
    rows = [record.row for record in filled]
    if job.choice != Choice() or not _is_typed(split, separator) or _is_table(filled):
        if job.choice == Choice() and _is_ragged_run(filled):
            return _read_runs(records, separator, job)
        return tables.read(rows, job, layout, [whole] if separator != "\t" else [])
    if _are_runs(filled, separator):
        return _read_runs(records, separator, job)
    pieces = (cell for record in split for cell in record.cells)
    readings = [
        whole,
        Reading.of(Choice(split="commas"), f"Split at {SEPARATORS[separator]}", pieces),
    ]
    if len({record.width for record in filled}) == 1:
        readings.append(Reading.of(Choice(column="1"), "Column 1", (row.cells[0] for row in rows)))
    raise AmbiguousError(readings, job.source)


def _double_quoted(lines: list[Line]) -> list[Line]:
    """A list copied out of a program may have every entry in single quotes."""
    if not all(_SINGLE_QUOTED.fullmatch(text) for _, text in lines):
        return lines
    return [(number, text.replace("'", '"')) for number, text in lines]


def _read_lines(records: list[Record], job: Job) -> Found:
    rows = [Row(record.line, [unquoted(record.text)]) for record in records]
    found = tables.read_single(rows, job, "one entry a line")
    if job.choice != Choice():
        return found
    pairs.note_if_paired(found.rows, job)
    return numbering.without_numbers(found, job)


def _read_spaced(record: Record) -> Found:
    """A line with no separator, unless one stands between spaces, as in "red car / blue bus"."""
    for mark in _SPACED_MARKS:
        if len(cells := record.text.strip(mark).split(f" {mark} ")) >= FEWEST_ENTRIES:
            return Found([Row(record.line, cells)], f'one line split by "{mark}"')
    return Found([Row(record.line, split_cells(record.text, None))], "one line split by spaces")


def _read_runs(records: list[Record], separator: str, job: Job) -> Found:
    rows = []
    for line, text, cells in records:
        if name := _GROUP_NAME.match(text):  # as in "Week 1: the, and, see"
            job.leave_out(line, name[0], "was taken for a title")
            cells = split_cells(text[name.end() :].replace("\n", " "), separator)
        rows.append(Row(line, cells))
    return Found(rows, f"{'lines' if rows[1:] else 'one line'} split by {SEPARATORS[separator]}")


def _are_phrases(records: list[Record], split: list[Record], separator: str) -> bool:
    """Commas belong to phrases, as in "Yes, and", if they are few or under one heading."""
    if max(record.width for record in split) >= FEWEST_ENTRIES:
        return False
    if separator == "\t":  # Only a stray one.
        return len(split) <= len(records) / 10
    if _has_headings(split) and not _is_typed(split, separator):
        return False
    return len(split) <= len(records) / 2 or headings.entry_rank(records[0].text) > 0


def _is_typed(records: list[Record], separator: str) -> bool:
    """People put a space after a comma, or use a wide one; programs do neither."""
    spaced = sum(f"{separator} " in _QUOTED.sub("", record.text) for record in records)
    return separator not in "\t|" and (spaced * 2 >= len(records) or not separator.isascii())


def _has_headings(records: list[Record]) -> bool:
    return len(records) > 1 and (
        tables.is_heading_row(records[0].cells, [record.row for record in records[1:]])
        or headings.are_column_letters(records[0].cells)
    )


def _is_table(records: list[Record]) -> bool:
    """Even though it was typed."""
    if records[0].width > 1 and _has_headings(records):
        return True
    return (
        len(records) >= FEWEST_ENTRIES
        and len({record.width for record in records}) == 1
        and tables.has_column_of_numbers([record.row for record in records[1:]])
    )


def _are_runs(records: list[Record], separator: str) -> bool:
    """Lines with more pieces than a phrase has clauses, or that end in a comma."""
    widths = [record.width for record in records]
    if all(record.text.endswith(separator) for record in records[:-1]):
        return True
    phrases = sum(" " in cell for record in records for cell in record.cells)
    if len(records) < FEWEST_ENTRIES:
        return not phrases or statistics.mean(widths) >= 3
    return statistics.median(widths) >= (3 if phrases <= sum(widths) / 10 else 4) or (
        min(widths[:-1]) >= 3 and len(set(widths)) > 1
    )


def _is_ragged_run(records: list[Record]) -> bool:
    """A few long lines of differing lengths, which no spreadsheet would write."""
    lengths = {len(record.cells) for record in records}
    return (
        len(records) < FEWEST_ENTRIES
        and len(lengths) > 1
        and min(record.width for record in records[:-1] or records) > 2
        and not _has_headings(records)
    )


def _without_titles(records: list[Record], job: Job) -> list[Record]:
    titles = [
        record
        for record in records
        if record.text.endswith(":")
        and record.text != ":"
        and (record.width == 1 or ", " in record.text)
    ]
    sections = [record for record in records if _SECTION.fullmatch(record.text)]
    if sections[:1] == records[:1] and len(sections) <= len(records) / 4:
        titles += sections
    titles = titles or records[: _count_titles(records)]
    for title in titles:
        job.leave_out(title.line, title.text, "was taken for a title")
    lines = {title.line for title in titles}
    return [record for record in records if record.line not in lines]


def _count_titles(records: list[Record]) -> int:
    """How many of the first lines plainly stand apart from the list under them."""
    if len(records) < 2:
        return 0
    *above, last = records
    if len(above) <= 3 and max(r.width for r in above) < 3 and last.width >= FEWEST_ENTRIES:
        return len(above)
    first, *rest = records
    is_dense = last.line - rest[0].line == len(rest) - 1 and len(rest) >= FEWEST_ENTRIES
    stands_apart = is_dense and rest[0].line > first.line + 1 and not _has_headings(records)
    return int(
        (stands_apart and (first.width == 1 or first.width != rest[0].width))
        or headings.is_title(first.text)
        or headings.are_column_letters(first.text.split(" "))
    )
