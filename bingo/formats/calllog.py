"""Telling a numbered log of calls from a plain list, since a call's number looks like a ball."""

import itertools
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from bingo.errors import FormatError
from bingo.formats.textfile import Line
from bingo.model.table import MAX_LABELS

_GAP = r"""[\s,;|"]"""
_NUMBER_FIRST = re.compile(
    rf"(?i){_GAP}*(?:(?:call|draw|ball|no\.?)\s*)?#?\(?(?P<number>[0-9]{{1,5}})(?:st|nd|rd|th)?"
    rf"(?:(?:{_GAP}|[.):=\u2013-])+(?P<call>.*))?"
)
_NUMBER_LAST = re.compile(
    rf"""(?P<call>.*[^\s,;|"]"?){_GAP}+#?\(?(?P<number>[0-9]{{1,5}})\)?{_GAP}*"""
)
_CLOCK = re.compile(r"(?i)\b(?:[0-9-]{10}[ T])?[0-9]{1,2}(?::[0-9]{2}){1,2}(?: ?[ap]m)?\b")
_LONGEST_ROW = 400


class _Row(NamedTuple):
    line: int
    number: int | None
    call: str


def without_numbering(
    lines: Sequence[Line], is_one_call: Callable[[str], bool], source: str
) -> list[Line] | None:
    """The calls of a numbered log, oldest first; None if these lines are not one."""
    if not 2 <= len(lines) <= MAX_LABELS:
        return None
    readings = [
        _read(lines, layout, is_one_call, source) for layout in (_NUMBER_FIRST, _NUMBER_LAST)
    ]
    found = [calls for calls in readings if calls]
    if found[1:]:
        raise FormatError(
            "either column could be numbering the calls: give just the calls", source, lines[0][0]
        )
    return found[0] if found else None


def refuse_bare_numbering(lines: Sequence[tuple[int, list[str]]], source: str) -> None:
    """A log that runs across the page, or has lost its rows, shows only by its counting."""
    cells = [cell for _, row in lines for cell in row]
    readings = [(cells[::2], cells[1::2])] if len(cells) % 2 == 0 else []
    if len(lines) == 2 and len(lines[0][1]) >= len(lines[1][1]):
        readings.append((lines[0][1], lines[1][1]))
    for numbers, calls in readings:
        if len(calls) > 2 and numbers[0] == "1" and _count_up(numbers) and not _count_up(calls):
            raise FormatError(
                "1, 2 and 3 may be numbering the calls: give just the calls or, if every number"
                " is one, write the first as 01",
                source,
                lines[0][0],
            )


def _count_up(cells: list[str]) -> bool:
    numbers = [int(cell) for cell in cells if cell.isdecimal() and len(cell) < 6]
    return len(numbers) == len(cells) and all(b == a + 1 for a, b in itertools.pairwise(numbers))


def _read(
    lines: Sequence[Line], layout: re.Pattern[str], is_one_call: Callable[[str], bool], source: str
) -> list[Line] | None:
    rows = [_row(line, layout, is_one_call) for line in lines]
    numbers = [row.number for row in rows if row.number is not None and row.call]
    steps = [later - earlier for earlier, later in itertools.pairwise(numbers)]
    step = max((1, -1), key=steps.count)
    is_counting = len(steps) > 1 and steps.count(step) > len(steps) / 2
    if not (is_counting or numbers[::step][:2] in ([0, 1], [1, 2])):
        return None

    first = min(1, *numbers)
    rows = rows[::step]
    # A sheet may have numbers ready for calls that were never made.
    while not rows[-1].call and rows[-1].number == first + len(rows) - 1:
        rows.pop()
    for expected, (line, number, call) in enumerate(rows, first):
        if number != expected or not is_one_call(call):
            raise FormatError(
                f"this looks like a numbered log, so here should be {expected} and then one call."
                " Mend that or, if every number is a call, put one on each line",
                source,
                line,
            )
    return [(row.line, row.call) for row in rows]


def _row(line: Line, layout: re.Pattern[str], is_one_call: Callable[[str], bool]) -> _Row:
    match = layout.fullmatch(line[1]) if len(line[1]) <= _LONGEST_ROW else None
    if match is None:
        return _Row(line[0], None, "")
    call = "" if is_one_call(line[1]) else (match["call"] or "").strip(" \t,;|")
    if not is_one_call(call):
        call = _CLOCK.sub("", call).strip(' \t,;|"')
    return _Row(line[0], int(match["number"]), call)
