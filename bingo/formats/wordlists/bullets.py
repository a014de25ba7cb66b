"""The bullets and numbers that set a list's items apart."""

import itertools
import re

from bingo.formats.cells import Row
from bingo.formats.textfile import Line
from bingo.formats.wordlists.intake import (
    FEWEST_ENTRIES,
    MAX_LINES,
    TITLE,
    Choice,
    Found,
    Intake,
    Reading,
    whole_lines,
)
from bingo.language import tr, tr_later

MARKER = re.compile(
    r"\s*(?:(?:[-*+•◦▪●‣–☐\uf0b7]|o(?=\t)|\(?([0-9]{1,9})[.)]|[a-z][.)])\s+(?:\[[ xX]\]\s+)?(?=\S)"
    r"|(?:[-*•◦▪●]|([0-9]{1,9})[.)])(?=[^\W\d_]|[\"']))"
)
_BEFORE_NUMBER = re.compile(r"(?<!\S)(?=[0-9]{1,4}[.)]\s+\S)")
_BARE_NUMBER = re.compile(r"#?([0-9]{1,5})(?: ?[-–—:] ?| )\s*([^\W\d_].*)")
_PLURAL = re.compile(r"[0-9]+ \w.*[^\W\dsS][sS]\b")
_UNMARKED = tr_later("{text} has no bullet or number, so it was left out")
_MOST_TITLES = 2


def items(lines: list[Line], intake: Intake, has_prose: bool) -> list[Line]:
    """The items without their markers, or none if this is not such a list."""
    is_literal = intake.choice.split == "lines"
    if intake.choice == Choice():
        lines = _one_number_a_line(lines)
    markers = [MARKER.match(text) for _, text in lines]
    numbers = [int(digits) for marker in markers if marker and (digits := marker[1] or marker[2])]
    may_be_dates = any(marker and marker.lastindex and ")" not in marker[0] for marker in markers)
    if (may_be_dates and not _is_numbering(numbers)) or (is_literal and len(numbers) == len(lines)):
        markers = [None if marker and marker.lastindex else marker for marker in markers]
    marks = [marker[0].lstrip() for marker in markers if marker]
    unmarked = sum(not text.rstrip().endswith(":") for _, text in lines) - len(marks)
    is_outline = len(marks) >= FEWEST_ENTRIES and has_prose
    # Dashes with no space after them may be suffixes, as in "-ing".
    if not is_outline and (len(marks) <= max(1, unmarked) or set(marks) == {"-"}):
        return []
    found: list[tuple[int, list[str]]] = []
    next_line = indent = 0
    for (number, text), marker in zip(lines, markers, strict=True):
        if is_literal:
            found.append((number, [text[marker.end() if marker else 0 :]]))
        elif text.rstrip().endswith(":"):
            intake.leave_out(number, text, TITLE)
        elif marker:
            found.append((number, [text[marker.end() :]]))
            next_line, indent = number + 1, len(text) - len(text.lstrip())
        elif number == next_line and text[: indent + 1].isspace():
            found[-1][1].append(text.strip())
            next_line += 1
        else:
            intake.leave_out(number, text, _UNMARKED, may_keep=True)
    return [(number, " ".join(parts).strip()) for number, parts in found]


def _is_numbering(numbers: list[int]) -> bool:
    """They rise, or mostly go on by one or start again, or are a run in some other order."""
    steps = [after in (before + 1, 1) for before, after in itertools.pairwise(numbers)]
    distinct = sorted(set(numbers))
    is_run = len(distinct) == len(numbers) > 0 and distinct[-1] - distinct[0] == len(steps)
    return numbers == distinct or is_run or sum(steps) > len(steps) / 2


def _one_number_a_line(lines: list[Line]) -> list[Line]:
    """Parts "1. cat  2. dog", as a worksheet's columns are copied, if no number is then missing."""
    if sum(len(_BEFORE_NUMBER.findall(text)) for _, text in lines) > MAX_LINES:
        return lines
    parted = [
        (number, part.strip(" \t,;"))
        for number, text in lines
        for part in (_BEFORE_NUMBER.split(text) if _BEFORE_NUMBER.match(text.lstrip()) else [text])
        if part.strip()
    ]
    numbers = sorted(int(re.split("[.)]", t)[0]) for _, t in parted if _BEFORE_NUMBER.match(t))
    return parted if _count_from_one(numbers) and len(parted) > len(lines) else lines


def _count_from_one(numbers: list[int]) -> bool:
    return len(numbers) >= FEWEST_ENTRIES and numbers == [*range(1, len(numbers) + 1)]


def without_bare_numbers(found: Found, intake: Intake) -> Found:
    """As in "1 apple", but not "1 x 7", "2 x 7" or "1 partridge", "2 turtle doves"."""
    matches = [(line, cells[0], _BARE_NUMBER.fullmatch(cells[0])) for line, cells in found.rows]
    numbered = [(line, match) for line, _, match in matches if match]
    plurals = [bool(_PLURAL.match(match[0])) for _, match in numbered]
    if (
        not _count_from_one([int(match[1]) for _, match in numbered])
        or len(numbered) < len(matches) - _MOST_TITLES
        or len({match[2].split()[0] for _, match in numbered}) <= 2
        or (not plurals[0] and sum(plurals) > len(plurals[1:]) * 2 / 3)
    ):
        return found
    for line, text, match in matches:
        if not match:
            intake.leave_out(line, text, _UNMARKED)
    intake.note(tr("the number that begins each line was left out"), [whole_lines()])
    whole = Reading.of(Choice(split="lines"), tr("Keep the numbers"), (m[0] for _, m in numbered))
    rows = [Row(line, [match[2]]) for line, match in numbered]
    return Found(rows, tr("one entry a line, without its number"), other=whole)
