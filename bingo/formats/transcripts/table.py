"""A table with a row for each turn, as TSV or CSV. Whisper saves one."""

import csv
import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from bingo.errors import FormatError
from bingo.formats.transcripts.export import Export, Opening, Source
from bingo.formats.transcripts.markup import CLOCK
from bingo.formats.transcripts.names import could_be_name, is_name
from bingo.formats.transcripts.speech import Speech, Turns, clock
from bingo.text import listed, quoted

_SEPARATORS = "\t,;|"
_TOP_LINES = 6
_SAMPLE_LINES = 200
# The words of a column's heading, the most telling first.
_SPEECH = (
    *("text", "transcript", "transcription", "utterance", "speech", "dialogue", "dialog"),
    *("content", "message", "sentence", "caption", "subtitle", "said", "words", "line"),
)
_SPEAKER = ("speaker", "name", "who", "character", "participant", "person", "author", "role")
_START = ("start", "starttime", "begin", "timestamp", "time", "timecode")
_END = ("end", "endtime", "stop")
_HEADING_WORDS = {
    *(*_SPEECH, *_SPEAKER, *_START, *_END),
    *("id", "label", "ms", "s", "sec", "seconds", "spoken", "raw", "original", "clean", "full"),
}
_NUMBER = re.compile(r"[0-9]{1,12}(?:[.,][0-9]+)?")
_CLOCK = re.compile(CLOCK)
_QUOTED_CELL = re.compile(r'(?:^|\t)"(?:[^"\t]|"")*+"(?:\t|$)', re.MULTILINE)


class _Columns(NamedTuple):
    headings: list[str]  # empty if it has none
    width: int
    speech: int
    speaker: int | None
    start: int | None
    in_milliseconds: bool = False


class _Layout(NamedTuple):
    title: int  # the lines above the table
    separator: str
    is_quoted: bool
    columns: _Columns


def _layout(opening: Opening) -> _Layout | None:
    lines = [line[: csv.field_size_limit() // 2] for line in opening.lines]
    top = [index for index, line in enumerate(lines) if line.strip()][:_TOP_LINES]
    for title, separator in itertools.product(top, _SEPARATORS):
        sample = lines[title : title + _SAMPLE_LINES]
        # Tabs are often written with no quoting, and then speech may open with a lone quote mark.
        is_quoted = separator != "\t" or bool(_QUOTED_CELL.search("\n".join(sample)))
        try:
            rows = list(filter(any, _rows(sample, separator, is_quoted)))
        except csv.Error:
            continue
        if separator in sample[0] and rows:
            is_first = title == top[0]
            if columns := _headed(rows, separator) or (is_first and _headless(rows, separator)):
                is_whispers = sample[0] == "start\tend\ttext"
                return _Layout(title, separator, is_quoted and not is_whispers, columns)
    return None


def _rows(lines: Iterable[str], separator: str, is_quoted: bool) -> Iterator[list[str]]:
    rows = csv.reader(
        (f"{line}\n" for line in lines),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
    )
    return ([cell.strip() for cell in row] for row in rows)


def _headed(rows: list[list[str]], separator: str) -> _Columns | None:
    headings, *body = rows
    words = [{*map(str.lower, re.findall("[A-Z]?[a-z]+|[A-Z]+", name))} for name in headings]

    def named(names: Sequence[str]) -> list[int]:
        return [
            i for name in names for i, w in enumerate(words) if name in w and w <= _HEADING_WORDS
        ]

    speaker, start, end = (next(iter(named(names)), None) for names in (_SPEAKER, _START, _END))
    is_regular = bool(body) and all(len(row) == len(headings) for row in body)
    if len(headings) < 2 or (speaker is None and start is None and not is_regular):
        return None
    candidates = named(_SPEECH)
    if is_regular and speaker is not None and (start is not None or separator != ","):
        others = (i for i in range(len(headings)) if i != end)
        candidates += sorted(others, key=lambda i: -sum(row[i].count(" ") for row in body))
    for speech in candidates:
        cells = [_cell(row, speech) for row in body]
        if speech not in (speaker, start) and not (any(cells) and all(map(_is_figure, cells))):
            spans = [(_cell(row, start), _cell(row, end)) for row in body]
            lengths = [int(b) - int(a) for a, b in spans if _is_whole(a) and _is_whole(b)]
            # Whisper counts in milliseconds, and no turn of its lasts minutes.
            in_milliseconds = not body or max(lengths, default=0) >= 200
            return _Columns(headings, len(headings), speech, speaker, start, in_milliseconds)
    return None


def _headless(rows: list[list[str]], separator: str) -> _Columns | None:
    """Figures and names, and then the speech. Prose has commas too, so those need a time."""
    width = min(map(len, rows))
    columns = [[row[index] for row in rows] for index in range(width - 1)]
    figures = [i for i, cells in enumerate(columns) if all(map(_is_figure, cells))]
    short = (i for i, cells in enumerate(columns) if all(map(could_be_name, cells)))
    names = [i for i in short if i not in figures and any(is_name(c, True) for c in columns[i])]
    speech = next(i for i in range(width) if i not in figures and i not in names[:1])
    start = next((i for i in figures[:speech] if not all(map(_is_whole, columns[i]))), None)
    if separator == "\t":
        is_table = all(len(row) == speech + 1 for row in rows) and any(rows[0][:speech])
    else:
        is_table = start is not None and speech > 1 and bool(rows[0][start])
    speaker = names[0] if names and names[0] < speech else None
    return _Columns([], speech + 1, speech, speaker, start) if is_table else None


def _is_figure(cell: str) -> bool:
    return not cell or bool(_NUMBER.fullmatch(cell) or _CLOCK.fullmatch(cell))


def _is_whole(cell: str) -> bool:
    return cell.isdigit() and _NUMBER.fullmatch(cell) is not None


def _cell(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""


def _time(cell: str, in_milliseconds: bool) -> str:
    if _NUMBER.fullmatch(cell):
        scale = 1000 if in_milliseconds and cell.isdigit() else 1
        return clock(float(cell.replace(",", ".")) / scale)
    found = _CLOCK.search(cell)
    return found[0] if found else ""


def _read(source: Source) -> Iterator[Speech]:
    if not (layout := _layout(source.opening)):
        raise source.misfit('no column of speech was found: head it "text"')
    columns, turns, number = layout.columns, Turns(), 0
    names = [quoted(heading) for heading in columns.headings] or [
        str(index + 1) for index in range(columns.width)
    ]
    speech = names.pop(columns.speech)
    source.text.note(f"heard column {speech}, and left out {listed(names, 10)}")

    def lines() -> Iterator[str]:
        nonlocal number
        for number, line in source.lines:  # noqa: B007
            yield line

    try:
        for row in _rows(lines(), layout.separator, layout.is_quoted):
            if row == columns.headings or not any(row):
                continue
            if len(row) == 1:  # The rest of a turn whose line break was not quoted.
                yield from turns.said(row[0], number)
                continue
            turns.time = _time(_cell(row, columns.start), columns.in_milliseconds)
            # Separators that were not quoted spill the last column into further cells.
            end = None if columns.speech == columns.width - 1 else columns.speech + 1
            text = f"{layout.separator} ".join(filter(None, row[columns.speech : end]))
            if name := _cell(row, columns.speaker):
                turns.change_to(name)
            hear = turns.labelled if columns.speaker is None else turns.said
            yield from hear(text.replace("\n", " "), number)
    except csv.Error:
        cause = "a cell is too long: look for a quote mark that is never closed"
        raise FormatError(cause, source.text.source, number) from None


def _title_length(opening: Opening) -> int:
    layout = _layout(opening)
    return layout.title if layout and any(map(str.strip, opening.lines[: layout.title])) else 0


TABLE = Export("a table", lambda opening: _layout(opening) is not None, _read, _title_length)
