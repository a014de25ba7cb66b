"""A game: cards, a pattern and the calls so far. Every way of playing feeds one of these."""

from array import array
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bingo._core import checker
from bingo.errors import UsageError
from bingo.model.calls import Calls
from bingo.model.card import Card
from bingo.model.grid import Position, Shape
from bingo.model.pattern import Pattern, fitted
from bingo.model.table import tabulate
from bingo.model.variant import Label


@dataclass(frozen=True, kw_only=True)
class Win:
    """Card number `card` won on call number `call`, by completing each of `shapes`."""

    card: int
    call: int
    shapes: tuple[frozenset[tuple[int, int]], ...]

    @property
    def cells(self) -> frozenset[tuple[int, int]]:
        return frozenset().union(*self.shapes)


class Game:
    """Cards are numbered from 1, or by the keys of a mapping. Calls are counted from 1."""

    def __init__(
        self, cards: Mapping[int, Card] | Iterable[Card], pattern: Pattern | str = "line"
    ) -> None:
        self._cards = tabulate(cards)
        self._variant = self._cards.variant
        self._pattern = fitted(pattern, self._variant)
        self._shapes = dict(zip(self._pattern.masks, self._pattern.shapes, strict=True))
        self._batch = self._cards.batch(self._pattern.goal)
        self._positions = self._variant.grid.positions
        self._calls = Calls(self._variant)
        self._called_at = array("h", [0] + [checker.NEVER] * len(self._variant.labels))
        self._cached_win_times: tuple[int, Sequence[int]] | None = None
        self._winners: tuple[Win, ...] = ()  # Once found, only an undo can change them.

    @property
    def pattern(self) -> Pattern:
        return self._pattern

    @property
    def calls(self) -> tuple[tuple[int | str, ...], ...]:
        """The labels of each call so far."""
        return tuple(self._calls)

    def call(self, label: int | str) -> None:
        """Call a ball, a word or a clue, in any case. A word need not be on any card."""
        self.call_together([label])

    def call_together(self, labels: Iterable[int | str]) -> None:
        """Make one call of any number of labels, so that all the cards it completes tie."""
        if isinstance(labels, str):
            raise TypeError("labels must be a collection, not one string")
        keys = self._calls.add(labels)
        self._set_time(keys, len(self._calls))

    def undo(self) -> None:
        """Take back the last call."""
        self._set_time(self._calls.pop(), checker.NEVER)
        self._winners = ()

    def winners(self) -> tuple[Win, ...]:
        """The first card to win, and any that won on the same call; empty until then."""
        if not self._winners:
            first, times = self._earliest_and_win_times()
            if first != checker.NEVER:
                numbers = (n for n, time in zip(self._cards, times, strict=True) if time == first)
                self._winners = tuple(self._win(number, first) for number in numbers)
        return self._winners

    def win(self, card: int) -> Win | None:
        """When and how this card first completed the pattern, whoever won before it."""
        _, times = self._earliest_and_win_times()
        time = times[self._cards.indexes[self._checked(card)]]
        return None if time == checker.NEVER else self._win(card, time)

    def marked(self, card: int) -> frozenset[tuple[int, int]]:
        """The (row, column) of each marked cell, free cells and blanks included."""
        return self._marked_by(card, len(self._calls))

    def needs(self, card: int) -> tuple[int | str, ...]:
        """The fewest further labels that would win for this card; empty once it has won."""
        lacking = {
            position: label_id
            for position, label_id in self._cells(card)
            if self._called_at[label_id] == checker.NEVER
        }
        shapes = self._shapes_on(card).values()
        fewest = min(
            ({lacking[cell] for cell in shape & lacking.keys()} for shape in shapes),
            key=len,
        )
        return tuple(self._variant.labels[label_id - 1] for label_id in sorted(fewest))

    def _set_time(self, keys: Iterable[Label], time: int) -> None:
        for label_id in filter(None, map(self._variant.ids.get, keys)):
            self._called_at[label_id] = time
        self._cached_win_times = None

    def _earliest_and_win_times(self) -> tuple[int, Sequence[int]]:
        if self._cached_win_times is None:
            first, times = self._batch.earliest_and_win_times(self._called_at)
            # Nobody wins before the first call, even with a shape made of free cells.
            if first == 0:
                first = 1 if self._calls else checker.NEVER
                times = array("h", [time or first for time in times])
            self._cached_win_times = first, times
        return self._cached_win_times

    def _checked(self, card: int) -> int:
        if card not in self._cards:
            raise UsageError(f"card {card} is not in this game")
        return card

    def _cells(self, card: int) -> Iterable[tuple[Position, int]]:
        return zip(self._positions, self._cards.ids(self._checked(card)), strict=True)

    def _marked_by(self, card: int, call: int) -> Shape:
        return frozenset(cell for cell, i in self._cells(card) if self._called_at[i] <= call)

    def _shapes_on(self, card: int) -> Mapping[int, Shape]:
        """What wins on this card, by mask."""
        if not self._pattern.rule:
            return self._shapes
        times = {cell: self._called_at[i] for cell, i in enumerate(self._cards.ids(card)) if i}
        return {
            mask: self._variant.grid.shape(cell for cell in times if mask >> cell & 1)
            for mask in self._pattern.masks_on(times)
        }

    def _win(self, card: int, call: int) -> Win:
        marked = self._variant.grid.mask(self._marked_by(card, call))
        shapes = self._shapes_on(card)
        completed = checker.completed_shapes(marked, list(shapes))
        return Win(card=card, call=call, shapes=tuple(shapes[mask] for mask in completed))


def replayed(cards: Mapping[int, Card], pattern: Pattern, calls: Iterable[Label]) -> Game:
    game = Game(cards, pattern)
    for label in calls:
        game.call(label)
    return game
