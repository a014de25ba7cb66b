"""The cards that have been dealt to phones, held so that one pass of the C checks them all."""

from array import array
from collections.abc import Iterable, Mapping, Sequence

from bingo._core.checker import NEVER, Batch
from bingo.model.card import Card
from bingo.model.ranges import Ranges
from bingo.model.table import ids_of
from bingo.model.variant import Label, Variant
from bingo.session.calls import CallLog, Respelling
from bingo.session.claims import HostedPrize


class Hands:
    """A guest's cards are never given to another, so none is ever taken out."""

    def __init__(self, variant: Variant) -> None:
        self.cards: dict[int, Card] = {}
        self.numbers = Ranges()
        self.faces: set[Card] = set()
        self._variant = variant
        self._cells = array("H")
        self._indexes: dict[int, int] = {}
        self._calls: CallLog | None = None
        self._win_times: dict[HostedPrize, Sequence[int]] = {}

    def add(self, cards: Mapping[int, Card]) -> None:
        for number, card in cards.items():
            self._indexes[number] = len(self._cells) // len(card.cells)
            self._cells += ids_of(self._variant, card.cells)
        self.cards |= cards
        self.numbers |= Ranges.of(cards)
        self.faces.update(cards.values())
        self._calls = None

    def respell(self, spelling: Respelling) -> None:
        self.cards = {number: spelling.card(card) for number, card in self.cards.items()}
        self.faces, self._variant = set(self.cards.values()), spelling.new

    def complete(self, numbers: Iterable[int], prize: HostedPrize, calls: CallLog) -> list[int]:
        """Those of these cards that have the prize."""
        if calls is not self._calls:
            self._calls, self._win_times = calls, {}
        if prize not in self._win_times:
            variant = self._variant
            batch = Batch(self._cells[:], *variant.grid, len(variant.labels), prize.pattern.masks)
            self._win_times[prize] = batch.win_times(calls.called_at)
        times = self._win_times[prize]
        return [n for n in numbers if times[self._indexes[n]] != NEVER] if calls else []

    def has_shape_with(
        self, number: int, label: Label | None, prize: HostedPrize, calls: CallLog
    ) -> bool:
        """Whether that label is in a shape which the card has completed."""
        cells = self.cards[number].cells
        if label is None or label not in cells:
            return False
        bit, places = 1 << cells.index(label), calls.places
        lacking = sum([1 << cell for cell, x in enumerate(cells) if x and x not in places])
        return any(mask & bit and not mask & lacking for mask in prize.pattern.masks)
