"""A clue and its answer typed on one line, as in "7 x 8 = 56" or "chat - cat"."""

import re
from typing import NamedTuple

from bingo.errors import Remedy
from bingo.formats.cells import Row
from bingo.formats.textfile import Line
from bingo.formats.wordlists import tables
from bingo.formats.wordlists.intake import Choice, Found, Intake, Reading
from bingo.language import tr, tr_later
from bingo.text import tidy_spaces


class _Mark(NamedTuple):
    sides: re.Pattern[str]
    button: str
    layout: str


_EQUALS = _Mark(
    re.compile(r"(.+)=(.*)"),
    tr_later('Split at "="'),
    tr_later('clues and answers with "=" between them'),
)
# Each parts a line in two. Of those that fit equally many lines, the earliest is taken.
_MARKS = (
    _Mark(
        re.compile(r"(.+?)(?:(?<!-)--?>|=>|→)(.*)"),
        tr_later("Split at an arrow"),
        tr_later("clues and answers with an arrow between them"),
    ),
    _EQUALS,
    _Mark(
        re.compile(r"(.+\?) (?:[-–—] |(?i:answer|a): )?(.+)"),
        tr_later("Split at a question mark"),
        tr_later("clues and answers with a question mark between them"),
    ),
    # A dash, but not a subtraction.
    _Mark(
        re.compile(r"(?![\d. ]+[-–—][\d. ]+$)(.+?) [-–—] (.+)"),
        tr_later("Split at a dash"),
        tr_later("clues and answers with a dash between them"),
    ),
    _Mark(
        re.compile(r"(.+?): (.+)"),
        tr_later("Split at a colon"),
        tr_later("clues and answers with a colon between them"),
    ),
)
_BETWEEN_CELLS = re.compile(r"[\t;|]|(?<!\d),|,(?!\d{3}\b)")  # not the comma of 1,000
_DECIMAL_SUM = re.compile(r"[^\t;,=]*\d,\d(?:[^\t;,]|(?<=\d),(?=\d))*+")  # 0,5 + 1 = 1,5
_SUM = re.compile(r"([^=,;\d]*+\d[^=,;]*+= ?-?\d[\d./]*)(?:[,;] ?| |$)")
_LONGEST_LINE = 500


def read(lines: list[Line], intake: Intake) -> Found | None:
    """None unless clues are wanted, and a mark parts more lines than a table's separator would."""
    if intake.choice.clues is None or intake.pairing == "commas":
        return None
    lines = [(number, part) for number, text in lines for part in _one_sum_a_line(text)]
    if not (mark := _find_mark(lines, intake)):
        return None
    rows = []
    for number, text in lines:
        if len(cells := _parted(text, mark)) == 2:
            rows.append(Row(number, cells))
        else:
            intake.leave_out(
                number, text, tr_later("{text} is not a clue with an answer, so it was left out")
            )
    if not rows:
        raise intake.fault(tr("the clues have no answers: write each as in 7 x 8 = 56"))
    layout = tr(mark.layout)
    return tables.read(rows, intake, layout)._replace(layout=layout)


def note_if_paired(rows: list[Row], intake: Intake) -> None:
    """Whole sums on the cards give their answers away."""
    if rows and all(len(_parted(cells[0], _EQUALS)) == 2 for _, cells in rows):
        cause = tr("these look like clues with their answers, and the cards will show both")
        intake.note(cause, [Remedy(tr("Call the clues"), "clues", "1")])


def _one_sum_a_line(text: str) -> list[str]:
    """A worksheet has several to a line, and a spreadsheet may have a cell for each sign."""
    tidy = tidy_spaces(text)
    if tidy.count("=") > 1 and len(tidy) <= _LONGEST_LINE:
        sums, start = [], 0
        while found := _SUM.match(tidy, start):
            sums.append(found[1])
            start = found.end()
        if start == len(tidy):
            return sums
    return [(tidy if "\t=\t" in text else text.replace(",=,", " = ")).strip().rstrip(",;")]


def _find_mark(lines: list[Line], intake: Intake) -> _Mark | None:
    sample = lines[:: len(lines) // 500 + 1]
    best = max(_MARKS, key=lambda mark: sum(bool(_parted(text, mark)) for _, text in sample))
    if (count := sum(bool(_parted(text, best)) for _, text in lines)) <= len(lines) / 2:
        return None
    with_cells = [text for _, text in lines if _has_cells(text)]
    is_tied = count == len(with_cells) and all(map(_has_commas_of_prose, with_cells))
    if is_tied and intake.pairing is None:
        text, clues = with_cells[0], intake.choice.clues
        at_mark = Reading.of(Choice(None, "lines", clues), tr(best.button), _parted(text, best))
        at_commas = Reading.of(
            Choice(None, "commas", clues), tr("Split at commas"), text.split(",")
        )
        intake.settle([at_mark, at_commas])
    return best if count > len(with_cells) or intake.pairing == "lines" else None


def _has_commas_of_prose(text: str) -> bool:
    """As in "go - went, gone", and not "7 x 8 = ?, 56"."""
    return ", " in text and not re.search(r'[\t"|;]|[=?_] ?,|,\S', text)


def _has_cells(text: str) -> bool:
    return bool(_BETWEEN_CELLS.search(text)) and not (
        " = " in text and _DECIMAL_SUM.fullmatch(text)
    )


def _parted(text: str, mark: _Mark) -> list[str]:
    """The sides that have anything on them, or none if the mark is not there."""
    found = mark.sides.fullmatch(text) if len(text) <= _LONGEST_LINE else None
    return [side.strip() for side in found.groups() if side.strip(" ?_")] if found else []
