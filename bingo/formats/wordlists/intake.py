"""What the readers share: the user's choice, the limits, and the account of what was left out."""

import itertools
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Self, TypeVar

from bingo.errors import FormatError, Message, Remedy
from bingo.formats.cells import Row
from bingo.formats.files import MIB
from bingo.language import tr, tr_in, tr_later
from bingo.text import listed, quoted, tidy_spaces

MAX_BYTES = 4 * MIB
MAX_LINES = 50_000
MAX_CELLS = 500_000
SPLITS = ("lines", "commas")

# No card can be made of fewer, so a line with this many cells is a list in itself.
FEWEST_ENTRIES = 8

TITLE = tr_later("{text} was taken for a title")
HEADING = tr_later("{text} was taken for a heading")
NO_ENTRY = tr_later("{text} is not an entry")


_MOST_READINGS_SHOWN = 40
_MOST_LINES_QUOTED = 12
_M = TypeVar("_M", bound=Message)


class Unit(NamedTuple):
    """What a row's number counts, in each sentence that names it."""

    place: Callable[[int], str]
    likewise: str
    too_many: str


LINE = Unit(
    lambda number: tr("line {number}", number=number),
    tr_later("{note}. The same goes for lines {numbers}"),
    tr_later("the list is over the limit of {limit:,} lines"),
)
ROW = Unit(
    lambda number: tr("row {number}", number=number),
    tr_later("{note}. The same goes for rows {numbers}"),
    tr_later("the list is over the limit of {limit:,} rows"),
)
ITEM = Unit(
    lambda number: tr("item {number}", number=number),
    tr_later("{note}. The same goes for items {numbers}"),
    tr_later("the list is over the limit of {limit:,} items"),
)
CARD = Unit(
    lambda number: tr_in("a flashcard in an imported list", "card {number}", number=number),
    tr_later("{note}. The same goes for cards {numbers}"),
    tr_later("the list is over the limit of {limit:,} cards"),
)


def whole_lines() -> Remedy:
    return Remedy(tr("Take every line whole"), "split", "lines")


class Choice(NamedTuple):
    """How to split the list, and which columns to take."""

    column: str | None = None  # a heading, or a number from 1
    split: str | None = None  # one of SPLITS
    clues: str | None = None  # another column
    sheet: str | None = None  # of a workbook: its name, or a number from 1


class Reading(NamedTuple):
    """One way to understand a list."""

    choice: Choice
    name: str  # short enough for a button
    examples: list[str]  # its first entries

    @classmethod
    def of(cls, choice: Choice, name: str, cells: Iterable[str]) -> Self:
        return cls(choice, name, list(itertools.islice(filter(None, map(tidy_spaces, cells)), 3)))

    @property
    def remedy(self) -> Remedy:
        examples = ", ".join(quoted(example, 24) for example in self.examples[:2])
        option = "column" if self.choice.split is None else "split"
        return Remedy(f"{self.name} ({examples})", option, self.choice.split or self.choice.column)


class AmbiguousError(FormatError):
    """The list has several plausible `readings`. Read it again with the choice of one."""

    def __init__(
        self, readings: Sequence[Reading], source: str, sheets: Sequence[Remedy] = ()
    ) -> None:
        remedies = [*(reading.remedy for reading in readings[:_MOST_READINGS_SHOWN]), *sheets]
        super().__init__(tr("this can be read in more than one way"), source, remedies=remedies)
        self.readings = list(readings)


class Table(NamedTuple):
    """The rows may differ in length. Columns are counted from 0."""

    headings: list[str]  # empty if it has none
    rows: list[Row]
    column: int = 0  # of the entries
    clues: int | None = None


class Found(NamedTuple):
    """What a reader returns. Every cell of `rows` is an entry."""

    rows: list[Row]
    layout: str
    table: Table | None = None
    other: Reading | None = None  # less likely, but worth offering


@dataclass
class Intake:
    """The reading of one list."""

    source: str
    choice: Choice = field(default_factory=Choice)
    pairing: str | None = None  # one of SPLITS: whether a clue and its answer are parted by a comma
    unit: Unit = LINE
    for_songs: bool = False  # A table is then left whole, for its titles and artists to be found.
    sheets: Sequence[Remedy] = ()  # a workbook's others, any of which may be the one that is meant
    _cells: int = 0
    _left_out: dict[tuple[str, bool, str], list[tuple[int, str]]] = field(default_factory=dict)
    _notes: list[Message] = field(default_factory=list)

    def settle(self, readings: Sequence[Reading]) -> Choice:
        """Takes the only reading, or asks."""
        if len(readings) > 1:
            raise AmbiguousError(readings, self.source, self.sheets)
        return readings[0].choice._replace(sheet=self.choice.sheet)

    def leave_out(
        self, number: int, text: str, reason: str, *, may_keep: bool = False, column: str = ""
    ) -> None:
        """`reason`, from `tr_later`, is a sentence about "{text}" and perhaps "{column}"."""
        alike = self._left_out.setdefault((reason, may_keep, column), [])
        alike.append((number, tidy_spaces(text)))

    def note(self, cause: str, remedies: Sequence[Remedy] = (), number: int = 0) -> None:
        self._notes.append(self._placed(Message, cause, "", number, remedies))

    def notes(self) -> list[Message]:
        notes = []
        for (reason, may_keep, column), lines in self._left_out.items():
            lines.sort()
            remedies = [whole_lines()] if may_keep else []
            is_long = len(lines) > _MOST_LINES_QUOTED
            for number, text in lines[:1] if is_long else lines:
                cause = tr(reason, text=quoted(text), column=column)
                if is_long:
                    others = listed([other for other, _ in lines[1:]], 200)
                    cause = tr(self.unit.likewise, note=cause, numbers=others)
                notes.append((number, self._placed(Message, cause, "", number, remedies)))
        return [note for _, note in sorted(notes, key=lambda each: each[0])] + self._notes

    def fault(self, cause: str, number: int = 0, remedies: Sequence[Remedy] = ()) -> FormatError:
        return self._placed(FormatError, cause, self.source, number, [*remedies, *self.sheets])

    def _placed(
        self, kind: type[_M], cause: str, source: str, number: int, remedies: Sequence[Remedy]
    ) -> _M:
        if number and self.unit != LINE:
            cause, number = f"{self.unit.place(number)}: {cause}", 0
        return kind(cause, source, number, remedies=list(remedies))

    def spend(self, cells: int) -> None:
        """Counts the cells of all the sheets that are looked at. A long one counts as several."""
        self._cells += cells
        self.check_size(cells=self._cells)

    def check_size(self, lines: int = 0, cells: int = 0) -> None:
        if lines > MAX_LINES:
            raise self.fault(tr(self.unit.too_many, limit=MAX_LINES))
        if cells > MAX_CELLS:
            raise self.fault(tr("the list is over the limit of {limit:,} cells", limit=MAX_CELLS))
