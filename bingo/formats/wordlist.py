"""Word lists as people keep them: one entry a line, all on one line, or a spreadsheet column."""

import re
from typing import NamedTuple

from bingo.errors import FormatError
from bingo.formats.cells import SEPARATORS, Row, find_separator, split_rows, unquoted
from bingo.formats.files import MIB
from bingo.formats.textfile import Line, Text
from bingo.model.variant import MAX_WORDS, Label, find_word_fault, label_key
from bingo.text import quoted, tidy_spaces

MAX_BYTES = 4 * MIB

# No card can be made of fewer, so a line with this many cells is a list in itself.
_FEWEST_ENTRIES = 8
_HEADING = re.compile(
    r"(?i)(?:(?:sight|spelling|vocabulary|bingo|buzz|key) ?)?"
    r"(?:words?|terms?|phrases?|entry|entries|items?|vocabulary|text|wort|wörter|begriffe?)"
    r"(?: ?list)?"
)
_FILLER = re.compile(r"[-=|:,;\s]+|```\w*|sep=.?")
_OPEN_QUOTE = re.compile(r'(?:^|[,;\t])"[^"]*$')
_TITLE = re.compile(
    r"(?i)(?=.* )[^,;\t]{0,40}"
    r"\b(?:(?:buzz)?words|word list|bingo|vocabulary|spelling"
    r"|(?:week|unit|lesson|grade|year) [0-9]+)"
    r"\b[^,;\t]{0,40}"
)
_GROUP_NAME = re.compile(r'[^,;:"]{1,40}:\s+')
_BULLET = re.compile(r"(?:[-*] \[[ x]\]|[-*•◦▪\uf0b7]|o(?=\t)|(?:[0-9]+|[a-z])[.)])\s+(?=\S)")
_NUMBER = re.compile(r"[-+]?[0-9.,]*%?")


class WordList(NamedTuple):
    entries: list[str]
    layout: str  # how the file was understood, to follow "read as"
    notes: list[str]


def read_word_list(text: Text) -> WordList:
    source = text.source
    lines = [line for line in text.filled_lines() if not _FILLER.fullmatch(line[1])]
    for number, row in lines:
        if row.count('"') % 2 and _OPEN_QUOTE.search(row):
            raise FormatError("a quoted cell runs on past the end of the line", source, number)
    titles = dict(line for line in lines if line[1].endswith(":") or line[1].startswith("# "))
    lines = [line for line in lines if line[0] not in titles]
    titles.update(lines[: 0 if titles else _count_titles(lines)])
    lines = [line for line in lines if line[0] not in titles]
    if not lines:
        raise FormatError("the list is empty", source)
    notes = [
        f"line {number}, {quoted(text)}, was taken for a title" for number, text in titles.items()
    ]
    rows, layout = _split(lines, source, notes)

    entries: dict[Label, str] = {}
    repeats = []
    for line, cells in rows:
        for entry in filter(label_key, map(tidy_spaces, cells)):
            if fault := find_word_fault(entry):
                raise FormatError(fault, source, line)
            if label_key(entry) in entries:
                repeats.append(entry)
            entries.setdefault(label_key(entry), entry)
            if len(entries) > MAX_WORDS:
                raise FormatError(f"a list has at most {MAX_WORDS:,} entries", source, line)
    if not entries:
        raise FormatError("the list is empty", source)
    if repeats:
        examples = ", ".join(map(quoted, repeats[:5])) + (", ..." if len(repeats) > 5 else "")
        notes.append(f"duplicates dropped ({len(repeats):,}): {examples}")
    return WordList(list(entries.values()), layout, notes)


def _count_titles(lines: list[Line]) -> int:
    """How many of the first lines plainly stand apart from the list under them."""
    for count in range(min(3, len(lines) - 1), 0, -1):
        head, rest = lines[:count], lines[count:]
        is_dense = rest[-1][0] - rest[0][0] == len(rest) - 1 and len(rest) >= _FEWEST_ENTRIES
        separator = find_separator(rest[:1]) or " "
        if (
            (count == 1 and is_dense and rest[0][0] > head[0][0] + 1 and "|" not in head[0][1])
            or (count == 1 and _TITLE.fullmatch(head[0][1]))
            or (_are_bulleted(rest) and not any(_BULLET.match(text) for _, text in head))
            or (
                len(rest) == 1
                and all(_width(text, separator) < _FEWEST_ENTRIES for _, text in head)
                and _width(rest[0][1], separator) >= _FEWEST_ENTRIES
            )
        ):
            return count
    return 0


def _width(text: str, separator: str) -> int:
    return sum(bool(cell.strip()) for cell in text.split(separator))


def _are_bulleted(lines: list[Line]) -> bool:
    return len(lines) > 1 and all(_BULLET.match(text) for _, text in lines)


def _split(lines: list[Line], source: str, notes: list[str]) -> tuple[list[Row], str]:
    if _are_bulleted(lines):
        rows = [Row(number, [_BULLET.sub("", text, count=1)]) for number, text in lines]
        return rows, "one entry a line, without its bullet or number"
    separator = find_separator(lines)
    if len(lines) == 1 and separator is None:
        return split_rows(lines, None), "one line split by spaces"

    rows = split_rows(lines, separator or ",")
    widths = [_width(re.sub('"[^"]*"', "x", text) + " x", separator or ",") for _, text in lines]
    has_one_heading = _HEADING.fullmatch(lines[0][1]) and max(widths) < _FEWEST_ENTRIES
    if (
        separator is None
        or has_one_heading
        or (sum(width > 1 for width in widths) <= len(lines) / 2 and max(widths) < _FEWEST_ENTRIES)
    ):
        # A separator on only a few lines is part of a phrase, as in "Yes, and".
        rows = [Row(number, [unquoted(text)]) for number, text in lines]
        return _column(rows, source, notes), "one entry a line"
    if len(lines) == 1 or _is_running_list(lines, rows, separator):
        rows = split_rows((_without_group_name(line, notes) for line in lines), separator)
        return rows, f"{'lines' if lines[1:] else 'one line'} split by {SEPARATORS[separator]}"
    return _column(rows, source, notes), "a spreadsheet column"


def _without_group_name(line: Line, notes: list[str]) -> Line:
    """Takes "Week 1:" off "Week 1: the, and, see"."""
    number, text = line
    if name := _GROUP_NAME.match(text):
        notes.append(f"line {number}, {quoted(name[0].strip())}, was taken for a title")
        return number, text[name.end() :]
    return line


def _is_running_list(lines: list[Line], rows: list[Row], separator: str) -> bool:
    """Entries typed one after another over several lines, rather than a table."""
    if any(_HEADING.fullmatch(cell) for cell in rows[0].cells) and len(rows) > _FEWEST_ENTRIES:
        return False
    widest = max(len(row.cells) for row in rows)
    is_typed = any(f"{separator} " in re.sub('"[^"]*"', "", text) for _, text in lines)
    return (is_typed and widest > 2) or (widest > 1 and len(rows) < _FEWEST_ENTRIES)


def _column(rows: list[Row], source: str, notes: list[str]) -> list[Row]:
    """The one column that holds the entries: the one headed so, or the only one of text."""
    width = max((len(row.cells) for row in rows), default=0)
    if width > 1 and rows[-1].cells[0].lower() == "total":
        notes.append(f"line {rows[-1].line} was taken for a total")
        rows = rows[:-1]
    for index, row in enumerate(rows[:4]):
        headed = [column for column, cell in enumerate(row.cells) if _HEADING.fullmatch(cell)]
        # In a plain list "word" may be an entry, so only the first line can be a heading.
        if headed and (index == 0 or len(row.cells) > 1):
            notes.append(
                f"line {row.line}, {quoted(row.cells[headed[0]])}, was taken for a heading"
            )
            return [Row(line, cells[headed[0] :][:1]) for line, cells in rows[index + 1 :]]
    if width <= 1:
        return rows
    wordy = {
        c for row in rows[1:] for c, cell in enumerate(row.cells) if not _NUMBER.fullmatch(cell)
    }
    if len(wordy) != 1:
        raise FormatError(
            f'there are {width} columns: keep only the entries, or head their column "word"',
            source,
            next((row.line for row in rows if len(row.cells) == width), 0),
        )
    (column,) = wordy
    if any(not _NUMBER.fullmatch(cell) for c, cell in enumerate(rows[0].cells) if c != column):
        notes.append(f"line {rows[0].line} was taken for a heading")
        rows = rows[1:]
    return [Row(line, cells[column:][:1]) for line, cells in rows]
