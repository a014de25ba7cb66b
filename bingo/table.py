"""Many cards as one flat array of label ids, the form the C core works on."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

from bingo._core import checker
from bingo.card import BALLS, Card, Label, cells_of, has_balls, in_rows, label_key
from bingo.errors import UsageError

FREE = 0
MAX_LABELS = checker.NEVER - 1


class CardTable:
    """A cell holds FREE or a label's place in `labels`, from 1; so a ball's id is the ball."""

    def __init__(self, size: int, labels: Sequence[Label], cells: "array[int]") -> None:
        self.size = size
        self.labels = labels
        self.cells = cells

    @classmethod
    def from_cards(cls, cards: Sequence[Card]) -> Self:
        if not cards:
            raise UsageError("a game needs at least one card")
        if len({(card.size, has_balls(card)) for card in cards}) > 1:
            raise UsageError("the cards of one game must be the same size and kind")
        cells = [cell for card in cards for cell in cells_of(card)]
        keys = {cell: label_key(cell) for cell in dict.fromkeys(cells) if cell is not None}
        labels: dict[Label, Label] = {ball: ball for ball in BALLS} if has_balls(cards[0]) else {}
        for label, key in keys.items():
            labels.setdefault(key, label)
        if len(labels) > MAX_LABELS:
            raise UsageError(f"a game can have at most {MAX_LABELS:,} different words")
        ids = {key: label_id for label_id, key in enumerate(labels, 1)}
        flat = array("H", [FREE if cell is None else ids[keys[cell]] for cell in cells])
        return cls(cards[0].size, tuple(labels.values()), flat)

    @property
    def has_balls(self) -> bool:
        return bool(self.labels) and isinstance(self.labels[0], int)

    def __len__(self) -> int:
        return len(self.cells) // self.size**2

    def ids(self, index: int) -> "array[int]":
        area = self.size**2
        return self.cells[index * area : (index + 1) * area]

    def card(self, index: int) -> Card:
        return Card(in_rows([self.labels[i - 1] if i != FREE else None for i in self.ids(index)]))

    def batch(self, masks: Sequence[int]) -> checker.Batch:
        return checker.Batch(self.cells, self.size, self.size, len(self.labels), masks)


class NumberedCards(Mapping[int, Card]):
    """Cards by number, kept as a table so that a game can take 100,000 of them at once."""

    def __init__(self, table: CardTable, numbers: Iterable[int]) -> None:
        self._table = table
        self._indexes = {number: index for index, number in enumerate(numbers)}

    def __getitem__(self, number: int) -> Card:
        return self._table.card(self._indexes[number])

    def __contains__(self, number: object) -> bool:
        return number in self._indexes

    def __iter__(self) -> Iterator[int]:
        return iter(self._indexes)

    def __len__(self) -> int:
        return len(self._indexes)


def tabulate(cards: Mapping[int, Card] | Iterable[Card]) -> tuple[CardTable, Mapping[int, int]]:
    """The cards as a table, and each card number's index in it."""
    if isinstance(cards, NumberedCards):
        return cards._table, cards._indexes
    numbered = cards if isinstance(cards, Mapping) else dict(enumerate(cards, 1))
    return tabulate(NumberedCards(CardTable.from_cards(list(numbered.values())), numbered))


def select(cards: NumberedCards, numbers: Sequence[int]) -> NumberedCards:
    table, indexes = tabulate(cards)
    cells = array("H")
    for number in numbers:
        cells += table.ids(indexes[number])
    return NumberedCards(CardTable(table.size, table.labels, cells), numbers)
