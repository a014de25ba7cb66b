"""Numbered cards as one flat array of label ids, the form that the C core works on."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from bingo._core import checker
from bingo.errors import UsageError
from bingo.model.card import Card
from bingo.model.variant import EMPTY, Variant, Words, distinct, label_key

MAX_LABELS = checker.NEVER - 1


class CardTable(Mapping[int, Card]):
    """Cards by number, kept so that a game can take 100,000 of them at once."""

    def __init__(self, variant: Variant, cells: "array[int]", numbers: Iterable[int]) -> None:
        self.variant = variant
        self.cells = cells
        self.indexes = {number: index for index, number in enumerate(numbers)}

    def ids(self, number: int) -> "array[int]":
        area, index = self.variant.grid.area, self.indexes[number]
        return self.cells[index * area : (index + 1) * area]

    def select(self, numbers: Sequence[int]) -> "CardTable":
        cells = array("H")
        for number in numbers:
            cells += self.ids(number)
        return CardTable(self.variant, cells, numbers)

    def batch(self, goal: Sequence[int] | checker.Rule) -> checker.Batch:
        return checker.Batch(self.cells, *self.variant.grid, len(self.variant.labels), goal)

    def __getitem__(self, number: int) -> Card:
        return Card.dealt(self.variant, self.ids(number))

    def __contains__(self, number: object) -> bool:
        return number in self.indexes

    def __iter__(self) -> Iterator[int]:
        return iter(self.indexes)

    def __len__(self) -> int:
        return len(self.indexes)


def tabulate(cards: Mapping[int, Card] | Iterable[Card]) -> CardTable:
    if isinstance(cards, CardTable) and cards:
        return cards
    numbered = cards if isinstance(cards, Mapping) else dict(enumerate(cards, 1))
    variants = [card.variant for card in numbered.values()]
    if not variants:
        raise UsageError("a game needs at least one card")
    if len({variant.kind for variant in variants}) > 1:
        raise UsageError("the cards of one game must be the same size and kind")
    cells = [cell for card in numbered.values() for cell in card.cells]
    variant = variants[0]
    if not variant.balls:  # Loose word cards are played with just the words that they hold.
        held = Words.of(variant.grid.rows, distinct(map(str, filter(None, cells))))
        variant = replace(held, clues=_clues_of(variants))
    return CardTable(variant, ids_of(variant, cells), numbered)


def _clues_of(variants: Iterable[Variant]) -> dict[str, str]:
    """Without those spelt like an entry of their deck, which these cards may not hold."""
    return {
        clue: answer
        for variant in {id(variant): variant for variant in variants}.values()
        for clue, answer in variant.clues.items()
        if label_key(clue) not in variant.ids
    }


def ids_of(variant: Variant, cells: Sequence[int | str | None]) -> "array[int]":
    if len(variant.labels) > MAX_LABELS:
        raise UsageError(f"a game can have at most {MAX_LABELS:,} different words")
    ids = {cell: EMPTY if cell is None else variant.ids[label_key(cell)] for cell in set(cells)}
    return array("H", map(ids.__getitem__, cells))
