"""What the readers share: the user's choice, the limits, and the account of what was left out."""

import itertools
import shlex
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self

from bingo.errors import FormatError
from bingo.formats.cells import Row
from bingo.formats.files import MIB
from bingo.text import listed, printable, quoted, tidy_spaces

MAX_BYTES = 4 * MIB
MAX_LINES = 50_000
MAX_CELLS = 500_000
SPLITS = ("lines", "commas")

# No card can be made of fewer, so a line with this many cells is a list in itself.
FEWEST_ENTRIES = 8

_MOST_READINGS_SHOWN = 6
_MOST_LINES_QUOTED = 12


class Choice(NamedTuple):
    """How to split the list, and which columns to take."""

    column: str | None = None  # a heading, or a number from 1
    split: str | None = None  # one of SPLITS
    clues: str | None = None  # another column

    @property
    def option(self) -> str:
        if self.split is not None:
            return f"--split {self.split}"
        if self.column is None:
            return "--clues"
        return f"--column {shlex.quote(printable(self.column))}"


class Reading(NamedTuple):
    """One way to understand a list."""

    choice: Choice
    name: str  # short enough for a button
    examples: list[str]  # its first entries

    @classmethod
    def of(cls, choice: Choice, name: str, cells: Iterable[str]) -> Self:
        return cls(choice, name, list(itertools.islice(filter(None, map(tidy_spaces, cells)), 3)))

    def __str__(self) -> str:
        examples = ", ".join(quoted(example, 24) for example in self.examples[:2])
        return f"{self.choice.option} for {examples}"


class AmbiguousError(FormatError):
    """The list has several plausible `readings`. Read it again with the choice of one."""

    def __init__(self, readings: Sequence[Reading], source: str) -> None:
        shown = list(map(str, readings[:_MOST_READINGS_SHOWN]))
        if rest := readings[_MOST_READINGS_SHOWN:]:
            shown.append(listed([reading.choice.option for reading in rest]))
        super().__init__(
            f"this can be read in more than one way. Add {'; or '.join(shown)}", source
        )
        self.readings = list(readings)


class Table(NamedTuple):
    """The rows may differ in length. Columns are counted from 0."""

    headings: list[str]  # empty if it has none
    rows: list[Row]
    column: int = 0  # of the entries


class Found(NamedTuple):
    """What a reader returns. Every cell of `rows` is an entry."""

    rows: list[Row]
    layout: str
    table: Table | None = None
    other: Reading | None = None  # less likely, but worth offering


@dataclass
class Job:
    """The reading of one list."""

    source: str
    choice: Choice
    pairing: str | None = None  # one of SPLITS: whether a clue and its answer are parted by a comma
    unit: str = "line"  # what a row's number counts
    _left_out: dict[str, list[tuple[int, str]]] = field(default_factory=dict)
    _notes: list[str] = field(default_factory=list)

    def leave_out(self, number: int, text: str, reason: str) -> None:
        self._left_out.setdefault(reason, []).append((number, tidy_spaces(text)))

    def note(self, note: str) -> None:
        self._notes.append(note)

    def notes(self) -> list[str]:
        notes = []
        for reason, lines in self._left_out.items():
            lines = sorted(lines)
            if len(lines) <= _MOST_LINES_QUOTED:
                notes += [(n, f"{self.unit} {n}, {quoted(text)}, {reason}") for n, text in lines]
            else:
                numbers = listed([number for number, _ in lines], 200)
                notes.append((lines[0][0], f"each of {self.unit}s {numbers} {reason}"))
        return [note for _, note in sorted(notes)] + self._notes

    def fault(self, cause: str, number: int = 0) -> FormatError:
        if number and self.unit != "line":
            return FormatError(f"{self.unit} {number}: {cause}", self.source)
        return FormatError(cause, self.source, number)

    def check_size(self, lines: int = 0, cells: int = 0) -> None:
        if lines > MAX_LINES:
            raise self.fault(f"the list is over the limit of {MAX_LINES:,} {self.unit}s")
        if cells > MAX_CELLS:
            raise self.fault(f"the list is over the limit of {MAX_CELLS:,} cells")
